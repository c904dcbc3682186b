import numpy as np
from PySide6.QtCore import QPointF

from boostviz.datasets.images.pixels import image_dataset
from boostviz.document.document import Document
from tests.cli.test_pictures import enlarged
from tests.datasets.photos import photo
from tests.ui.careless import CARELESS, dragged


def test_the_default_reads_careless_digits(user):
    user.click("Digits")
    user.click("Draw")
    rng = np.random.default_rng(0)
    right = 0
    for name, *drawing in CARELESS:
        user.click("Clear")
        for path in dragged(*drawing, rng):
            user.stroke(user.detail.pad, [QPointF(*point) for point in path])
        right += user.detail.verdict.verdict == f"Read as {name}"
    assert right >= 18


def labels_shown(user):
    wall = user.dialog.wall
    return [wall.item(i).text().split(": ") for i in range(wall.count())]


def test_a_picture_in_another_class_s_folder_is_shown_as_a_mistake(user, tmp_path):
    rng = np.random.default_rng(0)
    for name in ("0", "5"):
        (tmp_path / "photos" / name).mkdir(parents=True)
        photo(dragged(*CARELESS[0][1:], rng), rng).save(tmp_path / "photos" / name / "a&b.jpg")
    user.click("Digits")
    user.click("Label pictures…")
    user.drop(tmp_path / "photos")
    assert labels_shown(user) == [["0/a&b.jpg", "0"], ["5/a&b.jpg", "0 ≠ 5"]]


def test_the_pad_and_apply_agree_on_photos(user, tmp_path):
    folder = tmp_path / "photos"
    folder.mkdir()
    rng = np.random.default_rng(0)
    user.click("Digits")
    user.click("Draw")
    on_pad = []
    for i in (0, 6, 12):
        photo(dragged(*CARELESS[i][1:], rng), rng).save(folder / f"IMG_{i}.jpg")
        user.click("Open a picture…")
        user.choose_file(folder / f"IMG_{i}.jpg")
        on_pad.append([f"IMG_{i}.jpg", user.detail.verdict.verdict.removeprefix("Read as ")])
    assert [label for _, label in on_pad] == ["0", "3", "6"]

    def written(name):
        shown = labels_shown(user)
        user.click("Save…")
        user.choose_file(tmp_path / name)
        user.click("OK")
        saved = [line.split(",")[:2] for line in (tmp_path / name).read_text("utf-8").splitlines()[1:]]
        assert saved == shown
        return saved

    user.click("Label pictures…")
    user.click("Choose a folder…")
    user.choose_file(folder)
    assert written("chosen.csv") == on_pad
    user.menu("File", "Apply the model to a file…")
    user.drop(folder / "IMG_6.jpg")
    assert written("dropped.csv") == on_pad[1:2]


def test_pictures_that_fill_the_frame_get_no_pen_and_keep_their_polarity(user, tmp_path):
    images = np.random.default_rng(0).uniform(0, 0.4, (20, 12, 12))
    images[10:] += 0.6
    user.click("Digits")
    user.space.tab.start(Document(image_dataset("Skies", images, ["night"] * 10 + ["day"] * 10)))
    user.settle()
    user.click("Draw")
    user.stroke(user.detail.pad, [QPointF(20, 20), QPointF(60, 90)])
    assert not user.detail.pad.strokes and not user.detail.verdict.verdict
    for image, name in ((images[0], "night"), (images[-1], "day")):
        enlarged(image).save(tmp_path / "sky.png")
        user.open(tmp_path / "sky.png")
        assert user.detail.verdict.verdict == f"Read as {name}"
