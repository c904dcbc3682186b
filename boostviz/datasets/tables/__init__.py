"""The one table reader: source → layout → table of cells → roles → dataset."""
