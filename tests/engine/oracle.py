"""Boosting as the textbooks state it: every candidate is tried on every row.

It shares no code with the engine.
"""

import itertools
import math

import numpy as np

TIE = 1e-12


def candidates(X, categorical, thresholds, rows):
    """(feature, threshold, which rows are above), in tie order."""
    for f, column in enumerate(X.T):
        missing = np.isnan(column)
        values = np.unique(column[rows & ~missing])
        if f in categorical:
            cuts = values
        elif thresholds == "midpoints":
            cuts = [-np.inf] * bool(missing.any()) + list((values[:-1] + values[1:]) / 2)
        elif thresholds.startswith("steps"):
            steps, present = int(thresholds[6:]), column[~missing]
            low, high = (present.min(), present.max()) if len(present) else (0, 0)
            cuts = [low + k * ((high - low) / steps) for k in range(-1, steps + 1)]
        else:
            cuts = np.arange(*map(float, thresholds.split(":")[1:]))
            present = column[~missing]
            if missing.any() and len(present) and present.min() <= cuts[0] and cuts[-1] < present.max():
                yield f, -np.inf, ~missing
        for cut in cuts:
            above = column == cut if f in categorical else column > cut
            for side in (True, False) if missing.any() else (False,):
                yield f, cut, above | (missing & side)
        if f in categorical and missing.any() and len(values):
            yield f, -np.inf, ~missing


def first_least(losses):
    return int(np.argmax(np.array(losses) <= min(losses) + TIE))


def discrete_stumps(X, y, rounds, thresholds="midpoints", categorical=(), rate=1.0):
    """Each round's (feature, threshold, ε, α, votes), for labels ±1."""
    w, everyone = np.full(len(y), 1 / len(y)), np.ones(len(y), bool)
    cuts = [(None, None, everyone)] * (thresholds == "midpoints")
    cuts += list(candidates(X, categorical, thresholds, everyone))
    stumps = [(f, cut, np.where(above, sign, -sign)) for f, cut, above in cuts for sign in (1, -1)]
    for _ in range(rounds if stumps else 0):
        f, cut, votes = stumps[first_least([w[votes != y].sum() for *_, votes in stumps])]
        error = w[votes != y].sum()
        if error >= 0.5 - TIE:
            return
        alpha = rate * 0.5 * np.log((1 - error) / error) if error else None
        yield f, cut, error, alpha, votes
        if not error:
            return
        w = w * np.exp(-alpha * y * votes)
        w /= w.sum()


def leaves(X, categorical, loss, depth, rows):
    """The rows of each leaf of a greedy tree."""
    splits = [above for *_, above in candidates(X, categorical, "midpoints", rows)] if depth else []
    losses = [loss(rows)] + [loss(rows & above) + loss(rows & ~above) for above in splits]
    best = first_least(losses)
    if not best:
        return [rows]
    sides = rows & ~splits[best - 1], rows & splits[best - 1]
    return [leaf for side in sides for leaf in leaves(X, categorical, loss, depth - 1, side)]


def confidence_rated(X, y, rounds, algorithm, depth=1, categorical=(), rate=1.0):
    """The scores after each round of Real, Gentle or LogitBoost."""
    F = np.zeros(len(y))
    for _ in range(rounds):
        if algorithm == "logit":
            p = 1 / (1 + np.exp(-2 * F))
            w = p * (1 - p)
            z = np.clip(((y > 0) - p) / w, -4, 4)
        else:
            w, z = np.exp(-y * F), y
        w = w / w.sum()

        def squared_error(rows, w=w, z=z):
            return (
                (w[rows] * (z[rows] - np.average(z[rows], weights=w[rows])) ** 2).sum() if rows.any() else 0
            )

        for leaf in leaves(X, categorical, squared_error, depth, np.ones(len(y), bool)):
            if algorithm == "real":
                plus, minus = (w[leaf & (y == sign)].sum() + 1 / (2 * len(y)) for sign in (1, -1))
                value = 0.5 * np.log(plus / minus)
            else:
                value = np.average(z[leaf], weights=w[leaf]) / (2 if algorithm == "logit" else 1)
            F = F + rate * value * leaf
        yield F


def samme_errors(X, y, rounds, categorical=()):
    """Each round's (ε, α) with stumps of least error."""
    classes, w = np.unique(y), np.full(len(y), 1 / len(y))
    for _ in range(rounds):

        def masses(rows, w=w):
            return np.array([w[rows & (y == k)].sum() for k in classes])

        votes = np.empty_like(y)
        for leaf in leaves(
            X, categorical, lambda rows: masses(rows).sum() - masses(rows).max(), 1, np.ones(len(y), bool)
        ):
            votes[leaf] = classes[first_least(list(-masses(leaf)))]
        error = w[votes != y].sum()
        alpha = np.log((1 - error) / error) + np.log(len(classes) - 1)
        yield error, alpha
        w = w * np.exp(alpha * (votes != y))
        w /= w.sum()


def importance(report, X):
    """From a run's JSON and its training rows: mean absolute Shapley values as shares, by their definition.

    Features are named f0, f1, …, and categories are written as their codes.
    """

    def above(node):
        column = X[:, int(node["feature"][1:])]
        if "category" in node:
            passes = column == float(node["category"])
        else:
            passes = column > (-np.inf if node["threshold"] is None else node["threshold"])
        return np.where(np.isnan(column), node["missing"] == "above", passes)

    def expected(node, known, rows, output):
        """Each row's mean leaf value if only some of its features are known."""
        if "value" in node:
            return np.full(len(X), node["value"] * (node.get("class", output) == output))
        side = above(node)
        share = side if node["feature"] in known else (rows & side).sum() / max(rows.sum(), 1)
        high, low = (
            expected(node["above"], known, rows & side, output),
            expected(node["below"], known, rows & ~side, output),
        )
        return share * high + (1 - share) * low

    names, everyone = report["features"], np.ones(len(X), bool)
    outputs = list(report["classes"]) if len(report["classes"]) > 2 else [None]
    sizes = np.zeros(len(names))
    for output in outputs:
        learners = [each for round in report["rounds"] for each in round["learners"]]
        trees = [each["tree"] for each in learners if each["tree"] and each.get("class", output) == output]
        worth = {
            frozenset(known): sum(expected(tree, known, everyone, output) for tree in trees)
            for size in range(len(names) + 1)
            for known in itertools.combinations(names, size)
        }
        for f, name in enumerate(names):
            shapley = sum(
                (worth[known | {name}] - worth[known]) / (len(names) * math.comb(len(names) - 1, len(known)))
                for known in worth
                if name not in known
            )
            sizes[f] += np.abs(shapley).mean()
    return sizes / sizes.sum()
