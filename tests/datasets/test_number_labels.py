"""Tables whose label holds numbers."""

import numpy as np
import pytest

from boostviz import InputError
from boostviz.datasets.label_kind import LabelKind
from boostviz.datasets.tables.assembly import with_test_table
from boostviz.datasets.tables.loading import open_table, table_dataset
from boostviz.datasets.tables.values import Reading

AMOUNTS = [5.56, 5.7, 5.91, 6.4, 6.8, 7.05, 8.9, 8.7, 9, 9.05]


def text(labels, header="x;y"):
    return f"{header}\n" + "".join(f"{x};{label}\n" for x, label in enumerate(labels, 1))


@pytest.fixture
def read(write):
    return lambda content, **reading: table_dataset(open_table(write(content)), reading=Reading(**reading))


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (AMOUNTS, 0),
        ([0.5, 1.5] * 5, 2),
        ([k / 2 for k in range(1, 11)] * 3, 10),  # half stars
        ([3, 4, 5, 6, 7, 8] * 2, 6),
        (list(range(1, 27)) * 3, 26),
        (list(range(100)) * 3, 100),
        (list(range(25, 325, 3)) * 3, 0),
        (list(range(1000, 21_000, 1000)), 0),
        ([*range(400, 440), "V1", "V2", "E8", "E9"] * 5, 44),
    ],
)
def test_the_guess(write, labels, classes):
    dataset = table_dataset(open_table(write(text(labels))), "y")
    assert len(dataset.classes) == classes
    if not classes:
        assert dataset.train.labels.tolist() == labels and "of “y” for numbers" in dataset.notes[0]


@pytest.mark.parametrize(
    ("header", "label"),
    [("x,z,y", "y"), ("rooms,z,price", "price"), ("rooms,z,depth", "rooms"), ("class,z,price", "class")],
)
def test_which_column_is_the_label(read, header, label):
    rows = "".join(f"{i % 4},{i * 0.7:.1f},{i * 1.37:.2f}\n" for i in range(30))
    assert read(f"{header}\n{rows}").label == label


def test_what_is_said_overrides_the_guess(read):
    assert read(text(AMOUNTS)).label == "y"
    assert len(read(text(AMOUNTS), labels=LabelKind.CLASSES).classes) == 10
    assert read(text([1, 2, 2, 1]), labels=LabelKind.NUMBERS).train.labels.tolist() == [1, 2, 2, 1]
    with pytest.raises(InputError, match="words such as “a”"):
        read(text("abab"), labels=LabelKind.NUMBERS)


@pytest.mark.parametrize("form", ["1.20{},5", '"$1,20{}.50"', "120{}.5%", "1 20{},50 €"])
def test_labels_are_written_as_features_are(read, form):
    assert read(text(map(form.format, range(8)))).train.labels.tolist() == [1200.5 + k for k in range(8)]


def test_gaps_and_slips(read):
    dataset = read(text([*AMOUNTS, "", "NA", "-"]))
    assert len(dataset.train) == 10 and "3 rows have no label" in dataset.notes[-1]
    for slip in ("inf", "1e999", "seven"):
        with pytest.raises(InputError, match=f"Line 12: “{slip}” in column “y”"):
            read(text([*AMOUNTS, slip]))
        assert len(read(text([*AMOUNTS, slip]), strays_missing=True).train) == 10
    with pytest.raises(InputError, match=r"Line 12: the label 1e\+200 is too large"):
        read(text([*AMOUNTS, 1e200]))
    with pytest.raises(InputError, match="Line 12 starts with “Total”"):
        read(text(AMOUNTS) + "Total;73.07\n")


def test_test_rows(read, write):
    dataset = read(text(AMOUNTS))

    def tested(labels):
        return with_test_table(dataset, open_table(write(text(labels), "test.csv")), Reading())

    assert tested([6, "", 7]).test.labels.tolist() == [6, 7]
    for labels, cause in ((["6%", "7%"], "% sign"), ([6, 7, "x"], "Line 4"), (["?", "?"], "No row")):
        with pytest.raises(InputError, match=cause):
            tested(labels)
    held = dataset.with_holdout(0.3)
    assert len(held.test) == 3 and np.sort(held.source_labels).tolist() == sorted(AMOUNTS)


def test_weights(read):
    rows = "".join(f"{x},{x % 3},{y}\n" for x, y in enumerate(AMOUNTS))
    train = read(f"x,sample_weight,y\n{rows}").train
    assert (train.labels.tolist(), train.weights.tolist()) == (AMOUNTS, [x % 3 for x in range(10)])
