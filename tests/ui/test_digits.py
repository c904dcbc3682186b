import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from boostviz.datasets.images import preparation
from boostviz.document.catalogue import built_in
from boostviz.document.document import Document
from boostviz.engine.settings import Settings
from boostviz.ui import theme
from boostviz.ui.motion import MOTION
from boostviz.ui.plots import gallery as gallery_module
from boostviz.ui.shell.tabs.digits import first_page
from boostviz.ui.shell.transport import Transport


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
        digits.stroke(tab.gallery, [tab.gallery.cell(k * tab.gallery.grid.per_lane).center()])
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


def open_some(user, names, sizes, rounds=5):
    """The last digits under other names, with so many of each to train on."""
    dataset = built_in("digits").dataset
    train, test = (replace(rows, labels=9 - rows.labels) for rows in (dataset.train, dataset.test))
    chosen = np.concatenate([np.flatnonzero(train.labels == k)[:size] for k, size in enumerate(sizes)])
    test = test.take(np.flatnonzero(test.labels < len(names)))
    dataset = replace(dataset, classes=names, train=train.take(chosen), test=test)
    user.space.digits(first_page(Document(dataset, Settings(rounds))))
    user.click("Digits")
    return user.space.tab


def areas(gallery):
    return {row: box.width() * box.height() for row, box in gallery.pictures.items()}


def test_hard_images_grow_in_their_places_and_easy_ones_shrink(digits, monkeypatch):
    monkeypatch.setattr(MOTION, "enabled", False)
    tab = digits.space.tab
    gallery = tab.gallery
    digits.pick("Filter", "Sized by weight")
    assert digits.find("Training").isChecked() and "Area = mean weight" in tab.bar.count.text()
    last = areas(gallery)
    digits.press("Home")
    (first,) = {round(area, 6) for area in areas(gallery).values()}
    assert list(areas(gallery)) == list(last)
    for row, box in gallery.pictures.items():
        assert last[row] > 4 * first if box.center().x() < gallery.width() / 2 else last[row] < first / 2
    digits.press("Right")
    weights = np.mean([tab.session.run.weights(1, k) for k in range(10)], axis=0) * 4000
    assert areas(gallery) == pytest.approx({row: first * weights[row] for row in last})
    digits.click("Test")
    assert (
        tab.bar.only.currentText() == "All images"
        and tab.bar.count.text() == "1,000 images. Red: predicted ≠ true"
    )
    digits.pick("Filter", "All images")
    digits.pick("Order", "Heaviest first")
    assert digits.find("Training").isChecked() and weights[gallery.rows[0]] == pytest.approx(weights.max())


def test_each_class_keeps_its_columns_after_another_has_run_out(user):
    tab = open_some(user, ("a", "b", "c"), (3, 40, 40))
    user.click("Training")
    labels = tab.session.document.dataset.train.labels
    places = sorted((round(box.left()), labels[row]) for row, box in tab.gallery.pictures.items())
    classes = [k for _, k in places]
    assert classes == sorted(classes) and classes.count(0) == 3 < classes.count(1)


@pytest.mark.parametrize("name", ["Ankle boot", "Gloria_Macapagal_Arroyo", "W" * 30])
def test_long_captions_are_whole(user, monkeypatch, name):
    tab = open_some(user, tuple(f"{name} {k}" for k in range(10)), [20] * 10, rounds=1)
    user.window.resize(1024, 600)
    user.pick("Filter", "Mistakes")
    drawn = []

    def note(painter, box, text, _colour):
        assert painter.fontMetrics().horizontalAdvance(text) <= box.width()
        drawn.append((box.bottom(), text))

    monkeypatch.setattr(gallery_module, "draw_text", note)
    tab.gallery.grab()
    captions = "".join(tab.gallery.captions.values())
    assert "≠" in captions and "".join(text for _, text in drawn).replace(" ", "") == captions.replace(
        " ", ""
    )
    assert drawn[0][0] < tab.gallery.cell(0).bottom()
    assert not any(
        box.top() < bottom <= box.bottom() for bottom, _ in drawn for box in tab.gallery.pictures.values()
    )


def test_two_classes_get_a_threshold_that_the_gallery_follows(user):
    tab = open_some(user, ("nine", "eight"), (50, 50))
    user.click("ROC")
    roc = user.detail.roc
    before = sum("≠" in caption for caption in tab.gallery.captions.values())
    if not roc.isVisible():
        user.click("Show the ROC curve")
    user.drag((1, 1), chart=roc)
    assert sum(caption == "eight ≠ nine" for caption in tab.gallery.captions.values()) > before + 10


def test_making_copies_is_announced_and_can_be_cancelled(user, monkeypatch):
    tab = open_some(user, ("a", "b", "c"), (100, 100, 100))
    go_on = threading.Event()
    columns = preparation.Preparation.columns
    monkeypatch.setattr(preparation.Preparation, "columns", lambda *given: go_on.wait(20) and columns(*given))
    user.click("Best accuracy", wait=False)
    transport = user.window.findChild(Transport)
    assert transport.status.text() == "Preparing images…" and transport.progress.isVisible()
    assert "300 to train with 8 copies each" in tab.heading.summary.text()
    user.click("Cancel", wait=False)
    go_on.set()
    user.settle()
    assert transport.status.text() == "Cancelled" and set(tab.gallery.captions.values()) == {"?"}


def test_a_preset_that_needs_too_much_memory_is_the_dialogs_problem(user, tmp_path, monkeypatch):
    monkeypatch.setattr(preparation, "_MEMORY", 50_000)
    np.savez(tmp_path / "a.npz", x=np.random.default_rng(0).random((30, 13, 13)), y=np.arange(30) % 2)
    user.open(tmp_path / "a.npz")
    user.pick("Preset", "Best accuracy")
    assert "too much memory" in user.dialog.problem.text() and not user.dialog.ok.isEnabled()
    user.pick("Preset", "Classic recipe")
    user.click("Open")
    assert user.space.name == "digits"
