"""Choose the rows to test on."""

import numpy as np

from boostviz.errors import InputError


def held_rows(labels: np.ndarray, has_weight: np.ndarray, fraction: float, seed: int) -> np.ndarray:
    """A flag per row, set for that share of each class.

    Each class keeps a training row of weight above 0, and at least one test row has weight too.
    """
    # RandomState's stream is frozen, so a seed gives the same split under every numpy.
    shuffled = np.random.RandomState(seed).permutation(len(labels))
    shuffled_labels = labels[shuffled]
    held = np.zeros(len(labels), bool)
    offered = []  # per class, the rows that may be held out, in the order in which they are drawn
    for k in np.flatnonzero(np.bincount(labels)):
        members = shuffled[shuffled_labels == k]
        weighty = np.flatnonzero(has_weight[members])
        offered.append(np.delete(members, weighty[-1] if len(weighty) else -1))
        held[offered[-1][: int(fraction * len(members) + 0.5)]] = True
    if not held.any():
        raise InputError(f"A hold-out of {fraction:g} leaves no test row among these {len(labels)}.")
    if not has_weight[held].any():
        _hold_a_row_with_weight(held, offered, has_weight)
    return held


def _hold_a_row_with_weight(held: np.ndarray, offered: list[np.ndarray], has_weight: np.ndarray) -> None:
    for rows in offered:
        if has_weight[rows].any():
            held[rows[0]] = False  # In exchange, so that the class keeps its share.
            held[rows[has_weight[rows].argmax()]] = True
            return
    raise InputError(
        "A hold-out needs a class with two rows of weight above 0: one to train and one to test."
    )
