"""What the boosters make of one image, be it from the gallery or drawn by the user."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from boostviz.datasets.dataset import Dataset
from boostviz.datasets.images import drawing
from boostviz.datasets.images.pictures import Picture
from boostviz.datasets.images.style import style_of
from boostviz.engine.decision import decide
from boostviz.engine.target import says_yes
from boostviz.explain.frame import Frame
from boostviz.explain.gallery import class_scores, scored_classes, shown_rows
from boostviz.explain.wording import signed


@dataclass(frozen=True, eq=False)
class Specimen:
    pixels: np.ndarray  # in one line, like a row of the dataset
    true_class: int | None  # a drawing has none


@dataclass(frozen=True)
class ClassScore:
    k: int
    score: float
    yes: bool
    text: str


@dataclass(frozen=True, eq=False)
class Verdict:
    row: np.ndarray  # the image as the learners' columns
    winner: int
    sentence: str
    scores: list[ClassScore]  # of the classes that have their own
    reach: float  # the size of the largest score

    def leading(self, count: int) -> list[ClassScore]:
        """The highest scores, in the order of their classes."""
        highest = sorted(self.scores, key=lambda each: -each.score)[:count]
        return sorted(highest, key=lambda each: each.k)


def selected_specimen(frame: Frame) -> Specimen | None:
    rows = shown_rows(frame)
    selected = frame.view.selected
    if selected is None or not 0 <= selected < len(rows):
        return None
    return Specimen(rows.columns[:, selected], int(rows.labels[selected]))


def takes_strokes(dataset: Dataset) -> bool:
    """No pen could draw a picture that fills the frame, such as a face."""
    return style_of(dataset).is_ink


def drawn_specimen(
    dataset: Dataset, strokes: Sequence[Sequence[tuple[float, float]]], picture: Picture | None
) -> Specimen | None:
    """The user's picture, or else their strokes, made to look like the training images. None if neither."""
    if picture:
        return Specimen(drawing.from_picture(picture, dataset).ravel(), None)
    image = drawing.from_strokes(strokes, style_of(dataset)) if takes_strokes(dataset) else None
    return None if image is None else Specimen(image.ravel(), None)


def _score_text(frame: Frame, score: float, yes: bool) -> str:
    if frame.method.joint:  # Its one booster answers no question about a single class.
        return signed(score, 1)
    return f"{signed(score, 1)} yes" if yes else f"{signed(score, 1)} no"


def verdict_on(frame: Frame, specimen: Specimen) -> Verdict | None:
    """None until there is a vote."""
    if not frame.run or not frame.voted:
        return None
    columns = frame.document.columns(specimen.pixels[:, None])
    outputs = frame.model.window(0, frame.voted).scores(columns)
    winner = int(decide(frame.method, outputs, frame.document.threshold)[0])
    if specimen.true_class is None or specimen.true_class == winner:
        sentence = f"Read as {frame.class_name(winner)}"
    else:
        sentence = f"Read as {frame.class_name(winner)}, but is {frame.class_name(specimen.true_class)}"
    if frame.document.has_own_threshold:
        sentence += f" (threshold {frame.document.threshold:g})"
    shown = frame.scale * class_scores(outputs)[:, 0]
    values = shown.tolist()
    yes = [winner == 0, winner == 1] if len(outputs) == 1 else says_yes(shown).tolist()
    scores = [
        ClassScore(k, values[k], yes[k], _score_text(frame, values[k], yes[k])) for k in scored_classes(frame)
    ]
    return Verdict(columns[:, 0], winner, sentence, scores, float(np.abs(shown).max()))
