"""The markers of the picture of scores."""

from dataclasses import replace

import numpy as np

from boostviz.engine.learners.learner import Learner
from boostviz.explain.frame import Frame
from boostviz.explain.markers import (
    EDGED,
    WRONG,
    Markers,
    held_out_look,
    held_out_markers,
    train_markers,
)
from boostviz.explain.scores import (
    ScorePicture,
)
from boostviz.ui.plots.ramps import Ramp


def _number_markers(frame: Frame, picture: ScorePicture) -> list[Markers]:
    ramp = Ramp.diverging(min(-picture.window[2], picture.window[3]))
    count = len(frame.dataset.train)
    looks = [(picture.train, np.full(count, 0.8, np.float32), np.full(count, EDGED, np.uint8))]
    if picture.test:
        looks.insert(0, (picture.test, *held_out_look(frame.dataset)))
    return [Markers(x, y, size, ramp.levels(y), style, ramp.palette) for (x, y), size, style in looks]


def score_markers(frame: Frame, picture: ScorePicture, preview: Learner | None) -> list[Markers]:
    if frame.dataset.has_numbers:
        return _number_markers(frame, picture)
    parts = (held_out_markers(frame), picture.test), (train_markers(frame, preview), picture.train)
    # The side of the line says whether the vote is wrong, so no cross needs to.
    return [
        replace(part, x=places[0], y=places[1], style=part.style & ~np.uint8(WRONG))
        for part, places in parts
        if part and places
    ]
