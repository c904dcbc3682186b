"""Which class wins in each cell of a grid, and by how much."""

from itertools import product

import numpy as np

from boostviz.engine.learners.grid import EVERY, TILE, Grid
from boostviz.engine.rounding import SCORE_TIE
from boostviz.engine.target import winners

_FEW_OUTPUTS, _FEW_SCORES = 4, 500_000  # Up to either, tiles cost more than they save.


def decide(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    flat = scores.reshape(len(scores), -1)
    winner = winners(flat)
    if len(flat) == 1:
        lead = np.abs(flat[0])
    else:
        places = winner.astype(int) * len(winner) + np.arange(len(winner))
        best = flat.take(places)
        flat.put(places, -np.inf)
        lead = (best - flat.max(axis=0)) / 2
    lead[lead < SCORE_TIE] = 0  # Votes that cancel must do so in any order of addition.
    return winner.reshape(scores.shape[1:]), lead.reshape(scores.shape[1:])


def winners_and_leads(scores: Grid) -> tuple[np.ndarray, np.ndarray]:
    """Each cell's class, and how far its score is from a tie."""
    outputs, height, width = scores.shape
    if outputs <= _FEW_OUTPUTS or outputs * height * width <= _FEW_SCORES:
        winner, lead = decide(scores.block(np.arange(outputs), EVERY, EVERY))
        return winner.astype(int), lead
    low, high = scores.bounds()
    # A class that stays below two others all through a tile is neither first nor second there.
    contends = high >= np.partition(low, -2, axis=0)[-2] - SCORE_TIE
    winner = np.empty((height, width), int)
    lead = np.empty((height, width))
    for r, c in product(*map(range, low.shape[1:])):
        tile = slice(r * TILE, (r + 1) * TILE), slice(c * TILE, (c + 1) * TILE)
        contenders = np.flatnonzero(contends[:, r, c])
        first, lead[tile] = decide(scores.block(contenders, *tile))
        winner[tile] = contenders[first]
    return winner, lead
