"""One small reader for each format that says what it is."""
