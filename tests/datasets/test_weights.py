import json
from dataclasses import replace

import numpy as np
import pytest

from boostviz import InputError
from boostviz.cli.main import main
from boostviz.datasets import edits
from boostviz.datasets.python.labels import weight_array
from boostviz.datasets.tables.assembly import with_test_table
from boostviz.datasets.tables.loading import open_table, table_dataset
from boostviz.datasets.tables.values import Reading
from boostviz.datasets.typed import set_cells
from boostviz.document import storage
from boostviz.document.document import Document
from boostviz.document.work import Page, Work


def text(weights, labels="abababab", name="sample_weight"):
    """x is the row's position, so a row can be recognised wherever it goes."""
    rows = (f"{x},{label},{weight}\n" for x, (label, weight) in enumerate(zip(labels, weights, strict=False)))
    return f"x,kind,{name}\n" + "".join(rows)


@pytest.fixture
def read(write):
    return lambda content, **options: table_dataset(open_table(write(content)), **options)


@pytest.mark.parametrize("name", ["sample_weight", "Sample weight", "sampleweight"])
def test_the_usual_name_is_taken_for_weights_and_never_for_the_label(read, name):
    dataset = read(text([1, 0, 0, 1], name=name))
    assert (dataset.weight_column, dataset.label, len(dataset.features)) == (name, "kind", 1)
    assert dataset.train.weights.tolist() == [1, 0, 0, 1]
    assert dataset.class_counts() == {"a": 2, "b": 2} and "starting weights" in dataset.notes[0]


def test_a_column_called_weight_is_a_feature_until_it_is_named(read):
    content = text([1.5, 2, 3, 4], name="weight")
    assert read(content).train.weights is None and len(read(content).features) == 2
    assert read(content, weights="weight").train.weights.tolist() == [1.5, 2, 3, 4]
    with pytest.raises(InputError, match="another role"):
        read(content, weights="kind", label="kind")


def test_named_weights_replace_the_guessed_ones(read):
    dataset = read(text([5, 6, 7, 8]), weights="x", label="kind")
    assert (dataset.weight_column, dataset.features[0].name) == ("x", "sample_weight")


def test_fractions_and_decimal_commas(read):
    assert read(text(["1/8", "3 / 8", 0.25, 2])).train.weights.tolist() == [0.125, 0.375, 0.25, 2]
    dataset = read("x;sample_weight;class\n1,5;0,5;a\n2,5;1,5/2;b\n")
    assert dataset.train.weights.tolist() == [0.5, 0.75]


@pytest.mark.parametrize("cell", ["-1", "-1/8", "", "NA", "inf", "1e999", "heavy", "1/0", "1/2/3", "5%"])
def test_a_bad_weight_is_refused_with_its_line(read, cell):
    with pytest.raises(InputError, match=f"Line 4 has “{cell}” in column “sample_weight”"):
        read(text([1, 2, cell, 1]), reading=Reading(strays_missing=True))


@pytest.mark.parametrize(
    ("weights", "cause"),
    [([0, 0, 0, 0], "Every weight"), ([1, 0, 1, 0], "Only the class “a”"), ([1e308] * 4, "too large")],
)
def test_weights_that_leave_nothing_to_learn(read, weights, cause):
    with pytest.raises(InputError, match=cause):
        read(text(weights))


def test_a_row_without_a_label_needs_no_weight(read):
    assert read(text([1, "", 3, 4], ["a", "", "b", "a"]), label="kind").train.weights.tolist() == [1, 3, 4]


def test_a_class_of_weight_0_is_left_out(read):
    dataset = read(text([1, 0, 2, 0, 0, 3], "abcabc"))
    assert dataset.class_counts() == {"a": 2, "c": 2} and dataset.train.lines.tolist() == [2, 4, 5, 7]
    assert "“b” is left out" in dataset.notes[-1]


@pytest.mark.parametrize("fraction", [0.25, 0.5, 0.9])
def test_a_holdout_leaves_weight_on_both_sides(read, fraction):
    weights = np.array([0, 0, 2, 0, 0, 3, 0, 4])
    whole = read(text(weights))
    for seed in range(20):
        dataset = whole.with_holdout(fraction, seed)
        assert set(dataset.train.labels[dataset.train.weights > 0]) == {0, 1} and dataset.test.weights.any()
        assert np.bincount(dataset.test.labels).tolist() == [min(round(4 * fraction), 3)] * 2
        assert (dataset.test.weights == weights[dataset.test.columns[0].astype(int)]).all()
        assert (dataset.with_holdout(0).train.weights == weights).all()
    with pytest.raises(InputError, match="two rows of weight above 0"):
        read(text([1, 1, 0, 0])).with_holdout(fraction)


def test_a_test_file_is_weighted_by_the_column_of_the_same_name(read, write):
    def tested(content):
        return with_test_table(read(text([1, 2, 3, 4])), open_table(write(content, "test.csv")), Reading())

    assert tested(text([7, 0, 8, 9], "acba", "Sample Weight")).test.weights.tolist() == [7, 8, 9]
    plain = tested(text([7, 8], name="other"))
    assert plain.test.weights is None and "count equally" in plain.notes[-1]
    with pytest.raises(InputError, match="In the test file: Line 3"):
        tested(text([1, -1]))


def test_edits_keep_weights_and_a_new_row_gets_a_typical_one(read):
    counts = read(text([2, 4, 0, 6]))
    assert edits.add(counts, np.zeros((1, 1)), 0).train.weights.tolist() == [2, 4, 0, 6, 1]
    typed = set_cells(read(text([0.5, 1.5, 2, 4])), 3, 0, [["8", "a"], ["9", "b"]])
    assert typed.train.weights.tolist() == [0.5, 1.5, 2, 4, 2]
    erased = edits.erase(counts, np.array([0]))
    assert erased.train.weights.tolist() == [4, 0, 6]
    assert counts.trainable and not erased.trainable


def reopened(dataset, tmp_path):
    storage.save(tmp_path / "a.boostviz", Work.of(Page(Document(dataset))))
    return storage.load(tmp_path / "a.boostviz").front.document.dataset


def test_a_document_keeps_weights(read, tmp_path):
    dataset = read(text(range(8))).with_holdout(0.5)
    back = reopened(dataset, tmp_path)
    assert back.weight_column == "sample_weight"
    np.testing.assert_equal(
        (back.train.weights, back.test.weights), (dataset.train.weights, dataset.test.weights)
    )


@pytest.mark.parametrize(
    ("part", "weights"),
    [
        ("train", None),
        ("train", [1]),
        ("train", [1, -1]),
        ("train", [1, np.nan]),
        ("test", [1, np.inf]),
        ("test", [0, 0]),
    ],
)
def test_a_document_with_impossible_weights_is_damaged(read, tmp_path, part, weights):
    dataset = read(text([1, 2, 3, 4])).with_holdout(0.5)
    rows = replace(getattr(dataset, part), weights=weights and np.array(weights, float))
    with pytest.raises(InputError, match=r"damaged.*weights"):
        reopened(replace(dataset, **{part: rows}), tmp_path)


def test_the_command_line_names_the_column(write, tmp_path, capsys):
    saved = tmp_path / "a.boostviz"
    table = write(text([1, 2, 3, 4], name="n"))
    assert main(["fit", str(table), "--weights", "n", "--json", "--save", str(saved)]) == 0
    assert json.loads(capsys.readouterr().out)["rounds"]
    assert storage.load(saved).front.document.dataset.train.weights.tolist() == [1, 2, 3, 4]
    for source in ("iris", str(saved)):
        assert main(["fit", source, "--weights", "n"]) == 2
        assert "--weights names a column of a table file" in capsys.readouterr().err


def test_an_array_of_weights_is_copied_as_given():
    given = np.array([2.0, 0.0, 1.0])
    weights = weight_array(given, 3)
    given[0] = 9
    assert weights.tolist() == [2, 0, 1] and weight_array(None, 3) is None


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([1, 2, 3], "each of the 2 rows"),
        (2.0, "each of the 2 rows"),
        ([1, -1], "Row 1 of sample_weight is -1"),
        ([None, 1], "Row 0"),
        (np.ma.array([1, 2], mask=[0, 1]), "Row 1"),
        ([1, np.inf], "Row 1"),
        (["a", "b"], "must hold numbers"),
        ([0, 0], "Every weight"),
    ],
)
def test_a_bad_array_of_weights_is_refused(weights, cause):
    with pytest.raises(InputError, match=cause):
        weight_array(weights, 2)
