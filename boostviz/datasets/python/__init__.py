"""Read what a Python user passes as X, y and weights: lists, arrays, sparse matrices and data frames."""
