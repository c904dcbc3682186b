import numpy as np
import scipy.io
from PySide6.QtWidgets import QPushButton

from tests.datasets.test_image_formats import DIGITS, FLAT, LABELS, bitmaps, check, table, zipped


def shown(user):
    return user.window.workspace.tab.session.document.dataset


def test_a_table_of_images_is_offered_to_the_digits_tab(user, tmp_path):
    user.open(table(tmp_path / "usps.txt", LABELS, 2 * FLAT - 1))
    user.click("Open as images")
    assert "took -1 as black and 1 as white" in user.dialog.notes.text()
    user.click("Open")
    check(shown(user))


def test_measurements_are_not_offered(user, tmp_path):
    user.open(table(tmp_path / "flowers.txt", np.random.default_rng(0).random((30, 4)), LABELS))
    assert "Open as images" not in [
        each.text() for each in user.dialog.findChildren(QPushButton) if each.isVisible()
    ]


def test_a_zip_brings_its_own_test_images(user, tmp_path):
    bitmaps(tmp_path / "digits/train")
    bitmaps(tmp_path / "digits/test", step=3)
    user.open(zipped(tmp_path / "digits"))
    assert user.dialog.summary.text().startswith("30 to train, 10 to test. 10 classes")


def test_images_on_their_side_can_be_stood_up(user, tmp_path):
    scipy.io.savemat(tmp_path / "a.mat", {"images": DIGITS.swapaxes(1, 2), "labels": LABELS})
    user.open(tmp_path / "a.mat")
    user.pick("Pixel order", "Column by column")
    user.click("Open")
    check(shown(user))
