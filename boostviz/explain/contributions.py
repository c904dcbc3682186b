"""One place's prediction, as the training rows' mean prediction and a contribution from each feature."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from boostviz.engine.importance import contributions
from boostviz.explain.frame import Frame, per_frame
from boostviz.explain.plane import anchor
from boostviz.explain.wording import count_of


class Part(NamedTuple):
    name: str
    value: float


@dataclass(frozen=True, eq=False)
class Breakdown:
    mean: float
    parts: list[Part]  # of the features that have a say, the largest first
    prediction: float

    def leading(self, most: int) -> list[Part]:
        """Those that do not fit are summed in the last, so that the total holds."""
        if len(self.parts) <= most:
            return self.parts
        kept, rest = self.parts[: most - 1], self.parts[most - 1 :]
        return [*kept, Part(count_of(len(rest), "other feature"), sum(part.value for part in rest))]


def is_placed(frame: Frame) -> bool:
    """Whether a row is selected, or a place probed."""
    return frame.selected_values is not None or frame.view.probe is not None


@per_frame
def breakdown(frame: Frame) -> Breakdown | None:
    if not frame.run or not is_placed(frame):
        return None
    row, population = anchor(frame), frame.run.population
    model = frame.model.window(0, frame.voted)
    values, features = contributions(model, population, row), frame.dataset.features
    parts = [
        Part(f"{features[f].name} = {features[f].text(row[f], 4)}", float(values[f]))
        for f in np.argsort(-np.abs(values), kind="stable").tolist()
        if abs(values[f]) > frame.unit.noise
    ]
    return Breakdown(
        float(frame.predicted @ population.shares), parts, float(model.scores(row[:, None])[0, 0])
    )
