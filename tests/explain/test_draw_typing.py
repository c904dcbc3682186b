from dataclasses import replace

import numpy as np
import pytest

from boostviz.datasets.examples import written_out
from boostviz.engine.resampling import TypedDraws
from boostviz.errors import InputError
from boostviz.explain.draw_typing import draws_text, parse_draws


def rows(*names, weights=None):
    dataset = written_out({"x": [1, 2, 3]}, "+-+")
    names = np.array([name.encode() for name in names]) if names else None
    return replace(dataset, train=replace(dataset.train, names=names, weights=weights))


@pytest.mark.parametrize(
    ("text", "dataset", "typed"),
    [
        ("3 1,1", rows(), TypedDraws((2, 0, 0))),
        ("B\nC\t1\n", rows("A", "B", "C"), TypedDraws((1, 2, 0))),
        ("Ann Lee, Bo, Ann Lee", rows("Ann Lee", "Bo", "Cy"), TypedDraws((0, 1, 0))),
        ("Lee, Ann; Bo; Bo", rows("Lee, Ann", "Bo", "Cy"), TypedDraws((0, 1, 1))),
        ("3 3 2", rows("3", "2", "1"), TypedDraws((0, 0, 1))),
        ("2 B 1", rows("A", "A", "B"), TypedDraws((1, 2, 0))),
        ("0.72, .4, 1", rows(), TypedDraws(numbers=(0.72, 0.4, 1))),
        ("0,72; 0,4; 0,1", rows(), TypedDraws(numbers=(0.72, 0.4, 0.1))),
        ("0,72 0,4 0,1", rows(), TypedDraws(numbers=(0.72, 0.4, 0.1))),
        ("3 3", rows(weights=np.array([1.0, 0, 2])), TypedDraws((2, 2))),
    ],
)
def test_draws_are_read_and_written_back(text, dataset, typed):
    assert parse_draws(text, dataset) == typed == parse_draws(draws_text(typed, dataset), dataset)


@pytest.mark.parametrize(
    ("text", "dataset", "reason"),
    [
        ("1 2", rows(), "takes 3 draws, one for each row, and these are 2"),
        ("1 2 4", rows(), "“4” is no training row"),
        ("0.5 nan 0.2", rows(), "“nan” is no training row"),
        ("0 1 2", rows(), "“2” is a row, but “0” is not"),
        ("A A B", rows("A", "A", "B"), "2 rows are called “A”"),
        ("1 2", rows(weights=np.array([1.0, 0, 2])), "“2” has weight 0"),
    ],
)
def test_wrong_draws_are_explained(text, dataset, reason):
    with pytest.raises(InputError, match=reason):
        parse_draws(text, dataset)
