from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw
from PySide6.QtCore import QPointF
from PySide6.QtGui import QGuiApplication, QImage

from boostviz.document.catalogue import built_in
from boostviz.engine.settings import Settings
from boostviz.ui import theme


def arc(x, y, width, height, start, end):
    angles = np.radians(np.linspace(start, end, 14))
    return list(zip(x + width * np.cos(angles), y - height * np.sin(angles), strict=True))


# Strokes in a box of height 1, with y running down.
DIGITS = {
    "0": [arc(0.35, 0.5, 0.33, 0.5, 80, 440)],
    "1": [[(0.42, 0), (0.3, 1)]],
    "2": [[*arc(0.35, 0.27, 0.3, 0.27, 160, -35), (0.03, 1), (0.8, 0.98)]],
    "3": [arc(0.3, 0.24, 0.3, 0.24, 150, -90) + arc(0.3, 0.74, 0.36, 0.26, 90, -150)],
    "4": [[(0.15, 0), (0.02, 0.55), (0.75, 0.52)], [(0.62, 0), (0.55, 1)]],
    "5": [[(0.75, 0), (0.18, 0.02), (0.12, 0.42), *arc(0.32, 0.7, 0.34, 0.3, 110, -150)]],
    "6": [[(0.55, 0), (0.25, 0.25), *arc(0.36, 0.74, 0.29, 0.26, 170, 540)]],
    "7": [[(0, 0.03), (0.7, 0), (0.3, 1)]],
    "8": [arc(0.35, 0.23, 0.25, 0.23, 0, 360), arc(0.32, 0.73, 0.28, 0.27, 0, 360)],
    "9": [[*arc(0.33, 0.25, 0.28, 0.25, 10, 370), (0.5, 1)]],
}


@pytest.fixture
def digits(user):
    user.click("Digits")
    return user


def test_the_transport_moves_the_predictions(digits):
    gallery = digits.space.tab.gallery
    digits.settle()
    last = sum("≠" in caption for caption in gallery.captions.values())
    digits.press("Home")
    assert set(gallery.captions.values()) == {"?"}
    digits.press("Right")
    assert sum("≠" in caption for caption in gallery.captions.values()) > 2 * last > 0


def test_selecting_an_image_shows_its_ten_scores(digits):
    gallery = digits.space.tab.gallery
    digits.pick("Filter", "Mistakes")
    assert all("≠" in caption for caption in gallery.captions.values())
    digits.stroke(gallery, [gallery.cell(2).center()])
    said, true = gallery.captions[gallery.rows[2]].split(" ≠ ")
    assert digits.detail.verdict == f"Read as {said}, but is {true}" and len(digits.detail.places) == 10
    digits.stroke(digits.detail, [digits.detail.places[7].center()])
    assert digits.space.tab.bar.focus.currentText() == "Class 7"


def test_with_two_classes_the_bar_has_the_sign_of_the_verdict(digits):
    document = built_in("digits")
    rows = document.dataset.train
    pair = replace(
        document.dataset, classes=("-1", "1"), train=rows.take(np.flatnonzero(rows.labels < 2)), test=None
    )
    tab = digits.space.tab
    tab.start(replace(document, dataset=pair, settings=Settings(5)))
    digits.settle()
    for k, name in enumerate(("−1", "+1")):
        digits.stroke(tab.gallery, [tab.gallery.cell(k).center()])
        assert digits.detail.verdict == f"Read as {name}"
        picture = digits.detail.grab().toImage()
        across = range(picture.width())
        bars = [
            {picture.pixelColor(x, int(box.center().y())).rgb() for x in across if x > box.left()}
            for box in digits.detail.places.values()
        ]
        assert [[theme.current().colour(side).rgb() in bar for side in (0, 1)] for bar in bars] == [
            [k == 0, k == 1]
        ]


def test_a_confusion_cell_filters_the_gallery(digits):
    digits.click("Pixels")
    digits.click("Confusion")
    grid = digits.detail.grid
    digits.stroke(digits.detail, [grid.topLeft() + QPointF(0.95 * grid.width(), 0.45 * grid.height())])
    assert set(digits.space.tab.gallery.captions.values()) == {"9 ≠ 4"}
    assert digits.space.tab.bar.only.currentText() == "4 read as 9"


def test_hard_images_rise_and_every_detail_shows(digits):
    digits.pick("Order", "Lowest margin first")
    assert all("≠" in caption for caption in list(digits.space.tab.gallery.captions.values())[:8])
    for detail in digits.detail_titles:
        digits.click(detail)
        assert digits.detail.isVisible() and digits.window.width() == 1364


def test_a_strip_opens_with_its_labels_through_the_dialog(user, write):
    images = np.zeros((20, 13, 13))
    images[10:, 6, :] = 1
    strip = write("\n".join(",".join(map(str, line)) for line in np.hstack(images)), "images_mine.txt")
    write("blank\n" * 10 + "dash\n" * 9, "labels_mine.txt")
    user.open(strip)
    assert "20 images but “labels_mine.txt” has 19 labels" in user.dialog.problem.text()
    user.type("Labels", str(write("blank\n" * 10 + "dash\n" * 10, "right.txt")))
    assert user.space.name == "digits" and set(user.space.tab.gallery.captions.values()) == {"blank", "dash"}


def test_the_plate_digits_with_the_classic_recipe(user, reference):
    user.open(reference / "plate-digits/images_training.txt")
    user.pick("Preset", "Classic recipe")
    user.click("Open")
    assert user.errors.startswith("training error 0%, test 4.5%")


def test_the_best_preset_reads_handwriting_drawings_and_pictures(digits):
    digits.click("Best accuracy")
    assert digits.space.tab.session.run.test.errors[-1] <= 0.035
    digits.click("Draw")
    panel, read = digits.detail, []
    for size, left, top in ((40, 8, 10), (70, 70, 90), (130, 20, 30)):
        for name, strokes in DIGITS.items():
            digits.click("Clear")
            for stroke in strokes:
                digits.stroke(panel.pad, [QPointF(left + size * x, top + size * y) for x, y in stroke])
            read.append(panel.verdict.verdict == f"Read as {name}")
    assert np.mean(read) >= 0.9
    read = []
    for name, strokes in DIGITS.items():
        photo = Image.new("L", (400, 300), 215)
        for stroke in strokes:
            ImageDraw.Draw(photo).line([(220 + 170 * x, 40 + 170 * y) for x, y in stroke], 50, 5)
        QGuiApplication.clipboard().setImage(
            QImage(photo.tobytes(), 400, 300, QImage.Format.Format_Grayscale8).copy()
        )
        digits.press("Ctrl+V")
        read.append(panel.verdict.verdict == f"Read as {name}")
    assert np.mean(read) >= 0.9
