import numpy as np
import pytest
from PIL import Image

from boostviz import InputError
from boostviz.datasets.images.sources import ImageSource, load_images
from tests.datasets.test_images import IMAGES, idx


def labels_of(dataset):
    return [dataset.classes[k] for k in dataset.train.labels]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("id,label\n1,7\n2,3\n3,7\n4,3\n", "7|3|7|3"),
        ("file;class\na.png;cat\nb.png;dog\nc.png;cat\nd.png;dog\n", "cat|dog|cat|dog"),
        (",0\n0,7\n1,3\n2,7\n3,3\n", "7|3|7|3"),
        ("0,1\n1,0\n0,1\n1,0\n", "1|0|1|0"),
        ("y\n7\n3\n7\n3\n", "7|3|7|3"),
        ("digit\n7,\n\n3,\n7,\n3,\n", "7|3|7|3"),
        ("7 3 7 3\n", "7|3|7|3"),
        ("7\n" * 3 + "3", "7|7|7|3"),
        ("y\nx\nz\nx\n", "y|x|z|x"),
        ("#\nNA\nnone\n?\n", "#|NA|none|?"),
        ("ankle boot\nbag\nankle boot\nbag\n", "ankle boot|bag|ankle boot|bag"),
        ("shirt, blue\nshirt, red\nshirt, red\nhat, red\n", "shirt, blue|shirt, red|shirt, red|hat, red"),
    ],
)
def test_forms_of_a_label_file(write, text, expected):
    write(text, "y_train.csv")
    assert labels_of(load_images(ImageSource(write(idx(IMAGES[:4]), "X_train.idx")))) == expected.split("|")


def test_ids_that_name_the_files_are_matched_by_name(write, tmp_path):
    (tmp_path / "scans").mkdir()
    for number in (1, 2, 10):
        Image.fromarray(np.full((8, 8), number, np.uint8)).save(tmp_path / f"scans/{number}.png")
    write("id,label\n1,one\n2,two\n10,ten\n", "scans_labels.csv")
    assert labels_of(load_images(ImageSource(tmp_path / "scans"))) == ["one", "ten", "two"]
    write("id,label\n1,one\n2,two\n11,ten\n", "scans_labels.csv")
    with pytest.raises(InputError, match=r"not “10\.png”"):
        load_images(ImageSource(tmp_path / "scans"))
