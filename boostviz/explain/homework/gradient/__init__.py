"""Gradient boosting by hand: the start, and each round's residuals, cut, leaves, predictions and loss."""
