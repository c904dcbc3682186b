import numpy as np

from boostviz.explain.dominance import dominated


def test_only_misses_that_strictly_contain_anothers_are_dominated():
    for seed in range(20):
        misses = np.random.default_rng(seed).random((12, 4)) < 0.6
        sets = [set(np.flatnonzero(row)) for row in misses]
        assert dominated(misses).tolist() == [any(own > other for other in sets) for own in sets]
