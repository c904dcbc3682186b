"""One row's score, as the training rows' mean score and a contribution from each feature."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from boostviz.engine.importance import contributions
from boostviz.engine.target import winners
from boostviz.explain.frame import Frame, per_frame
from boostviz.explain.plane import anchor
from boostviz.explain.wording import count_of, signed


class Part(NamedTuple):
    name: str
    value: float
    feature: int | None = None  # None for a sum of several


@dataclass(frozen=True, eq=False)
class Breakdown:
    output: int  # which of the model's scores this is
    mean: float
    parts: list[Part]  # of the features that were edited, then of those that have a say, the largest first
    prediction: float
    unedited: float | None  # the selected row's own score, if some of its values were edited

    def leading(self, most: int, scrolled: int = 0) -> list[Part]:
        """Those that do not fit are summed in the first and the last line, so that the total holds."""
        end = scrolled + most
        lines = self.parts[scrolled:end]
        if scrolled:
            lines[0] = _summed(self.parts[: scrolled + 1], "earlier feature")
        if end < len(self.parts):
            lines[-1] = _summed(self.parts[end - 1 :], "other feature")
        return lines


def _summed(parts: list[Part], noun: str) -> Part:
    return Part(count_of(len(parts), noun), sum(part.value for part in parts))


def is_placed(frame: Frame) -> bool:
    """Whether a row is selected, or a place probed."""
    return frame.selected_values is not None or frame.view.probe is not None


def edited_features(frame: Frame) -> list[int]:
    """Those in which the probe differs from the selected row, if there are both."""
    own = frame.selected_values
    if own is None:
        return []
    return np.flatnonzero(~np.isclose(own, anchor(frame), 0, 0, equal_nan=True)).tolist()


def score_text(frame: Frame, score: float) -> str:
    return frame.unit.text(score) if frame.dataset.has_numbers else signed(score)


def change_text(frame: Frame, change: float) -> str:
    return frame.unit.signed(change) if frame.dataset.has_numbers else signed(change)


def score_name(frame: Frame, output: int) -> str:
    if frame.dataset.has_numbers:
        return "prediction"
    return f"score for {frame.class_name(output if frame.model.outputs > 1 else 1)}"


def _explained_output(frame: Frame, scores: np.ndarray) -> int:
    """Of several classes, the one chosen in the view, or else the one that these scores elect."""
    if len(scores) == 1:
        return 0
    return frame.view.booster if 0 <= frame.view.booster < len(scores) else int(winners(scores)[0])


@per_frame
def breakdown(frame: Frame) -> Breakdown | None:
    if not frame.run or not is_placed(frame):
        return None
    row = anchor(frame)
    own = row if frame.selected_values is None else frame.selected_values
    population = frame.run.population
    model = frame.model.window(0, frame.voted)
    own_scores = model.scores(own[:, None])
    output = _explained_output(frame, own_scores)  # An edit keeps the class, so that the two scores compare.
    values = frame.scale * contributions(model, population, row, output)
    edited = edited_features(frame)

    def part(f: int) -> Part:
        feature = frame.dataset.features[f]
        name = f"{feature.name} = {feature.text(own[f], 6)}"
        if f in edited:
            name += f" → {feature.text(row[f], 6)}"
        return Part(name, float(values[f]), f)

    by_size = np.argsort(-np.abs(values), kind="stable").tolist()
    others = [f for f in by_size if abs(values[f]) > frame.unit.noise and f not in edited]
    return Breakdown(
        output,
        mean=frame.scale * float(frame.scores()[output] @ population.shares),
        parts=[part(f) for f in edited + others],
        prediction=frame.scale * float(model.scores(row[:, None])[output, 0]),
        unedited=frame.scale * float(own_scores[output, 0]) if edited else None,
    )
