"""The first of the user's pictures, each with its label."""

from dataclasses import dataclass

import numpy as np

from boostviz.datasets.images.pixels import as_images
from boostviz.document.predictions import NewRows
from boostviz.engine.decision import decide
from boostviz.explain.frame import Frame
from boostviz.explain.gallery import caption


@dataclass(frozen=True, eq=False)
class LabelledPicture:
    image: np.ndarray  # as the model sees it
    name: str
    caption: str
    is_wrong: bool


def labelled_pictures(frame: Frame, rows: NewRows, rounds: int, most: int) -> list[LabelledPicture]:
    document = frame.document
    shape = frame.dataset.image_shape
    assert shape
    columns = rows.columns[:, :most]
    model = frame.model.window(0, rounds)
    decided = decide(model.method, model.scores(document.columns(columns)), document.threshold)
    expected = decided
    if rows.labels is not None:  # A picture of no known class cannot be wrong.
        expected = np.where(np.isnan(rows.labels[:most]), decided, rows.labels[:most]).astype(int)
    return [
        LabelledPicture(image, name, " ".join(caption(frame, said, true)), said != true)
        for image, (name,), said, true in zip(
            as_images(columns, shape), rows.cells, decided.tolist(), expected.tolist(), strict=False
        )
    ]
