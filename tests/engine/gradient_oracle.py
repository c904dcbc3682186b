"""Gradient boosting by trying every cut. It shares no code with the engine."""

import numpy as np


def lower_quantile(values, weights, share):
    order = np.argsort(values)
    return values[order][np.argmax(np.cumsum(weights[order]) >= share * weights.sum())]


def derivatives(loss, y, F, w):
    """The negative gradient, the curvature, and Huber's δ."""
    if loss == "logistic":
        p = 1 / (1 + np.exp(-F))
        return y - p, p * (1 - p), None
    if loss == "exponential":
        sign = 2 * y - 1
        return sign * np.exp(-sign * F), np.exp(-sign * F), None
    r = y - F
    delta = lower_quantile(abs(r), w, 0.9)
    gradients = {"squared": r, "absolute": np.where(r >= 0, 1.0, -1.0), "huber": np.clip(r, -delta, delta)}
    return gradients[loss], np.ones(len(y)), delta


def first_score(loss, y, w):
    mean = np.average(y, weights=w)
    if loss in ("logistic", "exponential"):
        return np.log(mean / (1 - mean)) / (2 if loss == "exponential" else 1)
    return mean if loss == "squared" else lower_quantile(y, w, 0.5)


def splits(X, categorical):
    for f, column in enumerate(X.T):
        missing = np.isnan(column)
        yield ~missing
        for value in np.unique(column[~missing]):
            above = column == value if f in categorical else column > value
            yield above | missing
            yield above


def leaves(X, rows, g, h, l2, categorical, depth):
    def merit(part):
        return g[part].sum() ** 2 / (h[part].sum() + l2)

    parts = [(rows & above, rows & ~above) for above in splits(X, categorical)] if depth else []
    parts = [pair for pair in parts if all(map(np.any, pair))]
    best = max(parts, key=lambda pair: sum(map(merit, pair)), default=None)
    if best is None or sum(map(merit, best)) <= merit(rows) + 1e-12:
        return [rows]
    return [leaf for part in best for leaf in leaves(X, part, g, h, l2, categorical, depth - 1)]


def boost_by_gradient(
    X, y, w, categorical, algorithm, loss, depth, learning_rate, rounds, start="best", l2=0
):
    """The scores after each round from 0."""
    scores = [np.full(len(y), first_score(loss, y, w) if start == "best" else 0.0)]
    for _ in range(rounds):
        F = scores[-1].copy()
        g, h, delta = derivatives(loss, y, F, w)
        everyone = np.ones(len(y), bool)
        for leaf in leaves(X, everyone, w * g, w * h if algorithm == "newton" else w, l2, categorical, depth):
            r = (y - F)[leaf]
            if loss in ("absolute", "huber"):
                value = lower_quantile(r, w[leaf], 0.5)
                if loss == "huber":
                    value += np.average(np.clip(r - value, -delta, delta), weights=w[leaf])
            else:
                value = (w * g)[leaf].sum() / ((w * h)[leaf].sum() + l2)
            F[leaf] += learning_rate * value
        scores.append(F)
    return np.array(scores)
