import numpy as np

from boostviz.cli.main import main
from tests.datasets.test_image_formats import DIGITS, FLAT, LABELS, bitmaps, table, zipped


def output(capsys, *arguments):
    assert main(list(map(str, arguments))) == 0
    return "".join(capsys.readouterr())


def test_a_table_of_images_says_how_to_read_it_as_images(capsys, tmp_path):
    path = table(tmp_path / "usps.txt", LABELS, 2 * FLAT - 1)
    assert "13×13 image" in output(capsys, "fit", path, "--label", 1, "--rounds", 1)


def test_label_chooses_among_arrays(capsys, tmp_path):
    np.savez(tmp_path / "a.npz", x=DIGITS, y=LABELS, parity=np.where(LABELS % 2, "odd", "even"))
    assert "odd" in output(capsys, "fit", tmp_path / "a.npz", "--label", "parity", "--rounds", 1, "--json")


def test_predicted_images_are_named_by_their_files(capsys, tmp_path):
    path = zipped(bitmaps(tmp_path / "digits"))
    output(capsys, "fit", path, "--preset", "pixels", "--rounds", 5, "--save", tmp_path / "a.boostviz")
    assert "digits/7_21.txt,7," in output(capsys, "predict", tmp_path / "a.boostviz", path)
