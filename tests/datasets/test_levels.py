"""Classes and categories that are written as numbers."""

import numpy as np
import pytest

from boostviz import InputError
from boostviz.cli.main import main
from boostviz.datasets.dataset import UNSEEN
from boostviz.datasets.images.pixels import image_dataset, with_test_images
from boostviz.datasets.tables.assembly import with_test_table
from boostviz.datasets.tables.loading import load_table, open_table
from boostviz.datasets.tables.values import Reading

LONG = ["1234567890123456781", "1234567890123456782", "1234567890123456783"]
VERSIONS = ["3.1", "3.10", "3.2"]
TWINS = [LONG, VERSIONS, ["0.1", "0.10000000000000000001"]]


def labelled(names, each=10):
    return "x;label\n" + "".join(f"{i};{names[i // each]}\n" for i in range(each * len(names)))


@pytest.mark.parametrize("names", TWINS)
@pytest.mark.parametrize("each", [10, 12_000])
def test_labels_that_round_to_one_float_stay_apart(write, names, each):
    dataset = load_table(write(labelled(names, each)))
    assert dataset.classes == tuple(names)
    assert dataset.train.labels.tolist() == [k for k in range(len(names)) for _ in range(each)]


def test_equal_numbers_that_stay_apart_are_noted(write):
    dataset = load_table(write(labelled(["3,1", "3,10", "3,2"])))
    assert dataset.classes == tuple(VERSIONS)
    assert dataset.notes == ("In “label”, “3.1” and “3.10” are equal as numbers, but are counted apart.",)


def test_spellings_of_one_number_are_still_one_class(write):
    dataset = load_table(write(labelled(["1", "1.0", "+1", "0.5", "5.000e-01"])))
    assert dataset.class_counts() == {"0.5": 20, "1": 30}


def test_long_codes_are_categories_and_a_new_one_is_unseen(write):
    rows = "".join(f"{LONG[i % 2]},{'ab'[i % 2]}\n" for i in range(20))
    dataset = load_table(write("shop,label\n" + rows))
    assert dataset.features[0].categories == tuple(LONG[:2])
    other = open_table(write(f"shop,label\n{LONG[1]},b\n{LONG[2]},a\n"))
    assert with_test_table(dataset, other, Reading()).test.columns.tolist() == [[1, UNSEEN]]


def test_too_many_long_labels_are_refused(write):
    with pytest.raises(InputError, match="too many for classes"):
        load_table(write(labelled([10**22 + k for k in range(300)], 2)))


@pytest.mark.parametrize("names", TWINS)
def test_test_files_and_predict_tell_them_apart(write, tmp_path, capsys, names):
    train = write(labelled(names))
    other = write(f"x;label\n15;{names[1]}\n16;{names[1]}\n", "other.csv")
    assert with_test_table(load_table(train), open_table(other), Reading()).test.labels.tolist() == [1, 1]
    main(["fit", str(train), "--save", str(tmp_path / "a.boostviz")])
    main(["predict", str(tmp_path / "a.boostviz"), str(other)])
    output = capsys.readouterr()
    assert f"15;{names[1]};{names[1]};" in output.out
    assert "The error is 0% on the 2 rows" in output.err


def test_a_test_file_may_have_lost_its_trailing_zeros(write):
    train = load_table(write(labelled(["0.25", "0.50"])))
    dataset = with_test_table(train, open_table(write(labelled(["0.5"], 2))), Reading())
    assert dataset.test.labels.tolist() == [1, 1]
    assert dataset.notes == ("Test file: In “label”, took “0.5” for “0.50”.",)


def test_a_version_that_training_lacks_is_not_taken_for_its_twin(write):
    train = load_table(write(labelled(["3.1", "3.2"])))
    with pytest.raises(InputError, match=r"the class “3\.10”"):
        with_test_table(train, open_table(write(labelled(VERSIONS))), Reading())


@pytest.mark.parametrize("names", TWINS)
def test_image_labels_stay_apart(names):
    dataset = image_dataset("train", np.zeros((len(names), 2, 2)), names)
    assert dataset.classes == tuple(names)
    other = image_dataset("test", np.zeros((1, 2, 2)), [names[1]])
    assert with_test_images(dataset, other).test.labels.tolist() == [1]
