"""From a run and a round to what is shown: regions, sentences, fractions and tables. No Qt."""
