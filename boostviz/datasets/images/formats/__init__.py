"""One reader for each kind of image set. Each gives a `Stack` of the values as they are stored."""
