"""Exercises pasted as books and spreadsheets lay them out."""

import pytest

from boostviz.datasets.examples import example
from boostviz.datasets.pasted import paste
from boostviz.errors import InputError


def described(dataset):
    rows = dataset.train
    return (
        {
            feature.name: values
            for feature, values in zip(dataset.features, rows.columns.tolist(), strict=True)
        },
        [dataset.classes[k] for k in rows.labels],
        b"".join(rows.names_or_blanks).decode(),
        rows.weights_or_ones.tolist(),
    )


PLANE = {"x": [1, 3], "y": [2, 4]}
SIGNS = ["1", "-1"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 2 +\n3 4 −", (PLANE, SIGNS, "", [1, 1])),
        ("A\t1\t2\t+1\nB\t3\t4\t-1", (PLANE, SIGNS, "AB", [1, 1])),
        ("A,1,2,+,1/4\nB,3,4,-,3/4", (PLANE, SIGNS, "AB", [0.25, 0.75])),
        ("1\t2\t+\tA\t2\n3\t4\t-\tB\t1", (PLANE, SIGNS, "AB", [2, 1])),
        ("1\t+\n3\t-", ({"x": [1, 3]}, SIGNS, "", [1, 1])),
        ("x\ty\n1\t1\n3\t-1", ({"x": [1, 3]}, SIGNS, "", [1, 1])),
        (
            "i,x1,x2,y,w\n7,1,2,1,1/4\n8,3,4,0,3/4",
            ({"x1": [1, 3], "x2": [2, 4]}, ["1", "0"], "78", [0.25, 0.75]),
        ),
        ("age,weight,sick\n1,2,yes\n3,4,no", ({"age": [1, 3], "weight": [2, 4]}, ["yes", "no"], "", [1, 1])),
    ],
)
def test_an_empty_table_takes_the_shape_of_the_block(text, expected):
    assert described(paste(example("typed"), 0, 0, text)) == expected


@pytest.mark.parametrize("more", ["B\t3\t4\t-", "class,name,y,x\n-,B,4,3", "3\t4\t-\tB"])
def test_further_rows_find_their_columns(more):
    first = paste(example("typed"), 0, 0, "A\t1\t2\t+")
    assert described(paste(first, 1, 0, more)) == (PLANE, SIGNS, "AB", [1, 1])


def test_a_bad_cell_is_named():
    with pytest.raises(InputError, match="Row 2: “-1” is not a weight"):
        paste(example("typed"), 0, 0, "x,y,class,weight\n1,2,+,1\n3,4,-,-1")
