import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from boostviz.datasets.images.pixels import image_dataset
from boostviz.document.document import Document
from boostviz.explain.narration import Narration
from boostviz.ui import theme
from boostviz.ui.plots import learners, ranking
from boostviz.ui.plots.image_marks import MARK_COLOUR
from boostviz.ui.shell.controls.narration import NarrationCard


def marked_places(panel):
    """The middle of the pink in each of the two pictures, in fractions of its side."""
    picture = panel.grab().toImage()
    found = []
    for box in panel.pictures:
        part = picture.copy(box.toRect())
        pink = [
            (y / part.height(), x / part.width())
            for y in range(part.height())
            for x in range(part.width())
            if part.pixel(x, y) == QColor(MARK_COLOUR).rgb()
        ]
        found.append(np.mean(pink, axis=0) - 0.5 if pink else None)
    return found


def test_the_first_screen_puts_the_rounds_question_to_the_selected_image(user):
    user.click("Digits")
    user.press("Home")
    assert marked_places(user.detail) == [None, None] and user.detail.answer is None
    user.press("Right")
    assert "Class 0 looks for an edge on the right, bright to the right" in user.sentence
    on_zero, on_mean = marked_places(user.detail)
    assert on_mean[1] > 0.1 and user.detail.answer.yes
    gallery = user.space.tab.gallery
    labels = user.space.tab.session.document.dataset.test.labels[gallery.rows]
    user.stroke(gallery, [gallery.cell(int(np.flatnonzero(labels == 0)[1])).center()])
    on_another, still_on_mean = marked_places(user.detail)
    assert np.array_equal(still_on_mean, on_mean) and not np.array_equal(on_another, on_zero)
    user.stroke(gallery, [gallery.cell(int(np.flatnonzero(labels == 1)[0])).center()])
    user.pick("Class in focus", "Class 0")
    assert not user.detail.answer.yes
    user.click("Training")  # Nothing is selected now, so a 0 stands in.
    assert user.detail.answer.yes


def test_the_numbers_say_what_they_count(user):
    user.click("Digits")
    assert user.detail.answer.value_text.startswith("edge strength ")
    assert "This stump alone misses" in user.sentence
    user.pick("Filter", "Sized by weight")
    assert "from ×0.25 to ×9" in user.space.tab.bar.count.text()


def test_a_stumps_diagram_is_whole_and_orange_for_its_class(user, monkeypatch):
    user.click("Digits")
    user.press("Home", "Right")
    user.click("Learner")
    nodes = []
    written = []
    draw_node = learners._draw_node
    monkeypatch.setattr(learners, "_draw_node", lambda *given: (nodes.append(given[2:4]), draw_node(*given)))
    monkeypatch.setattr(learners, "draw_text", lambda _painter, _box, text, *_: written.append(text))
    user.detail.setFixedWidth(200)
    user.detail.grab()
    assert nodes[0][0].replace(" ", "") in "".join(written).replace(" ", "") and nodes[0][0] not in written
    assert {text[0]: colour for text, colour in nodes[1:]} == {
        "+": theme.current().colour(1),
        "−": theme.current().colour(0),
    }


def test_a_long_sentence_keeps_its_end(user):
    card = NarrationCard()
    card.setFixedWidth(300)
    card.show()
    card.show_narration(Narration("Round 1", "Class Ankle boot looks for an edge at the bottom. " * 4, ()))
    sentence = card.sentence
    needed = sentence.fontMetrics().boundingRect(sentence.rect(), Qt.TextFlag.TextWordWrap, sentence.text())
    assert needed.height() <= sentence.height() + 2
    card.show_narration(Narration("Round 1", "Three lines\nkeep\ntheir size.", ()))
    assert sentence.font().pointSizeF() == card.font().pointSizeF()
    card.close()


def test_a_long_class_name_is_whole_in_the_roc_bars(user, monkeypatch):
    images = np.random.default_rng(0).random((20, 6, 6))
    user.window.resize(1024, 600)
    user.click("Digits")
    user.space.tab.start(
        Document(image_dataset("Shop", images, ["Boot", "Short-sleeved summer T-shirt"] * 10))
    )
    user.settle()
    user.click("ROC")
    spare = []

    def measure(painter, box, text, *_):
        spare.append(box.width() - painter.fontMetrics().horizontalAdvance(text))

    monkeypatch.setattr(ranking, "draw_text", measure)
    user.detail.bars.grab()
    assert min(spare) >= 0
