import numpy as np
from PySide6.QtGui import QColor

from boostviz.ui.plots.image_marks import MARK_COLOUR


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
