from dataclasses import replace

import numpy as np
import pytest

from boostviz import InputError
from boostviz.datasets import edits, typed
from boostviz.datasets.examples import example
from boostviz.datasets.pasted import paste
from boostviz.datasets.tables.loading import load_table
from boostviz.document.catalogue import built_in
from boostviz.document.document import Document
from boostviz.engine.learners.family import Stump


@pytest.fixture
def mistyped(write):
    return load_table(write("x,label\n1,no\n2,noo\n3,yes\n4,yes\n"))


def test_a_class_goes_with_its_last_row(mistyped):
    for dataset in (edits.relabel(mistyped, 1, 0), typed.set_cells(mistyped, 1, 1, [["No"]])):
        assert (dataset.classes, dataset.train.labels.tolist()) == (("no", "yes"), [0, 0, 1, 1])
    assert edits.erase(mistyped, np.array([1])).class_counts() == {"no": 1, "yes": 2}


def test_test_rows_keep_their_class_when_another_goes(mistyped):
    dataset = edits.erase(replace(mistyped, test=mistyped.train.take(np.array([3]))), np.array([1]))
    assert dataset.classes[dataset.test.labels[0]] == "yes"


@pytest.mark.parametrize("name", ["five-points", "moons", "blobs", "iris"])
def test_a_built_in_keeps_its_classes_when_wiped(name):
    dataset = built_in(name).dataset
    assert edits.erase(dataset, np.arange(len(dataset.train))).classes == dataset.classes


def test_own_stumps_follow_their_class(write):
    dataset = load_table(write("x,label\n1,a\n2,b\n3,c\n4,d\n"))
    document = Document(dataset, choices={(1, 1): Stump(0, 1.5), (1, 3): Stump(0, 3.5)})
    document = document.with_rows(edits.erase(dataset, np.array([1])))
    assert document.choices == {(1, 2): Stump(0, 3.5)}
    assert document.with_rows(edits.erase(document.dataset, np.array([0]))).choices == {(1, 0): Stump(0, 3.5)}


def test_of_two_classes_the_negative_one_gives_its_stumps_to_no_other(write):
    dataset = load_table(write("x,label\n1,a\n2,b\n3,c\n"))
    document = Document(dataset, choices={(1, 0): Stump(0, 1.5)})
    assert document.with_rows(edits.erase(dataset, np.array([1]))).choices == {}


def pasted(text, column=0):
    canvas = example("empty")
    dataset = paste(canvas, 0, column, text)
    rows = zip(dataset.train.columns.T.tolist(), dataset.train.labels, strict=True)
    return [(*values, dataset.classes[label]) for values, label in rows]


@pytest.mark.parametrize(
    "text",
    [
        "1200,0.5,a\n45000,2,b",
        "1200 0.5 a\n45000 2 b",
        '"1,200",0.5,a\n"45,000",2,b',
        "pay\tshare\tkind\r\n$1,200\t0.5\ta\r\n$45,000\t2\tb\r\n",
        "1.200;0,5;a\n45.000;2;b",
    ],
)
def test_pasted_rows_are_read_like_a_file(text):
    assert pasted(text) == [(1200, 0.5, "a"), (45000, 2, "b")]


@pytest.mark.parametrize(
    ("text", "column", "expected"),
    [
        ("1,5", 0, [(1.5, 0, "-1")]),
        ("1,5\n2", 0, [(1.5, 0, "-1"), (2, 0, "-1")]),
        ("1,5\n2,6", 0, [(1, 5, "-1"), (2, 6, "-1")]),
        ("0 1 +", 0, [(0, 1, "1")]),
        ("class\nbig cat\ndog", 2, [(0, 0, "big cat"), (0, 0, "dog")]),
        ("3.1\n3.10", 2, [(0, 0, "3.1"), (0, 0, "3.10")]),
    ],
)
def test_parts_of_a_table_can_be_pasted(text, column, expected):
    assert pasted(text, column) == expected


@pytest.mark.parametrize("text", ["1,200", "1,200\n45,000", "950\n1,200", "1,200\t1\ta", "1.200;1;a"])
def test_an_unclear_mark_is_named(text):
    with pytest.raises(InputError, match="decimal mark or a thousands separator"):
        pasted(text)


def test_probe_coordinates():
    def place(text):
        return typed.parse_place(example("empty"), text, [0, 1], np.zeros(2))

    assert place("1.234; 0,5") == (1.234, 0.5)
    assert place("1,200,000; 1,200.5") == (1_200_000, 1200.5)
    with pytest.raises(InputError, match="“45,000” could have"):
        place("1; 45,000")
