"""The charts over the rounds: which curves each has, and in what colours."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from boostviz.document.view import ErrorGuides
from boostviz.engine.validation import Validation
from boostviz.explain.curves import (
    LETTERS,
    Curve,
    Quantity,
    band_range,
    class_error_curves,
    compared_curves,
    compared_validation_curves,
    error_curves,
    margin_curves,
    validation_curves,
    vote_curves,
    weight_curves,
)
from boostviz.explain.frame import Frame
from boostviz.explain.gallery import shows_test
from boostviz.explain.validation import baseline_name, distinct_test_baseline, suggested_round
from boostviz.explain.wording import error_name, margin_name, settings_summary
from boostviz.ui import theme
from boostviz.ui.intents import Intents
from boostviz.ui.plots.legend import Entry, line_entry, ring_entry
from boostviz.ui.plots.round_chart import RoundChart, measured
from boostviz.ui.plots.surface import Surface


def _shown_folds(frame: Frame) -> Validation | None:
    return frame.folds.result if frame.view.error_guides is ErrorGuides.ALL else None


class ErrorChart(RoundChart):
    title = "Training and test error"
    measure = "rows wrong"
    percentages = True

    def curves(self, frame: Frame) -> list[Curve]:
        if frame.view.error_guides is ErrorGuides.NONE:
            return measured(error_curves(frame))
        if frame.view.error_guides is ErrorGuides.BOUND:
            return error_curves(frame)
        curves = error_curves(frame) + validation_curves(frame)
        # The bound is mostly above the chart, and would cost a low one a line of its legend.
        return measured(curves) if self.is_low and frame.folds.result else curves

    def source(self, frame: Frame) -> object:
        return super().source(frame), frame.folds.result, frame.view.error_guides

    def value_range(self, frame: Frame) -> tuple[float, float]:
        """With folds it starts at the lowest curve, and takes in the baseline unless that is far off."""
        low, high = super().value_range(frame)
        if frame.view.error_guides is ErrorGuides.BOUND:
            return low, max(float(curve.upper.max()) for curve in self._curves)
        validation = _shown_folds(frame)
        if not validation:
            return low, high
        baselines = [
            each for each in (validation.baseline, distinct_test_baseline(frame)) if each is not None
        ]
        high = max([high, *(baseline for baseline in baselines if baseline < 2 * high)])
        lowest = min(*baselines, *(float(curve.lower.min()) for curve in measured(self._curves)))
        return (lowest if lowest < high else low), high

    def decorate(self, surface: Surface, frame: Frame) -> None:
        if validation := _shown_folds(frame):
            colours = theme.current()
            surface.rule(validation.baseline, False, colours.ink, 1, Qt.PenStyle.DotLine)
            if (on_test := distinct_test_baseline(frame)) is not None:
                surface.rule(on_test, False, colours.test, 1, Qt.PenStyle.DotLine)
            if round := suggested_round(frame):
                surface.dot(round, validation.error[round - 1], colours.accent, 6, hollow=True)

    def extras(self, frame: Frame) -> list[Entry]:
        validation = _shown_folds(frame)
        if not validation:
            return []
        colours = theme.current()
        baseline = self.error_label(frame, validation.baseline)
        name = "baseline" if self.is_low else baseline_name(frame)
        entries = [line_entry(f"{name} {baseline}", colours.ink, Qt.PenStyle.DotLine)]
        if (on_test := distinct_test_baseline(frame)) is not None:
            text = f"test baseline {self.error_label(frame, on_test)}"
            entries.append(line_entry(text, colours.test, Qt.PenStyle.DotLine))
        if suggested_round(frame) and not self.is_low:
            entries.append(ring_entry("suggested" if frame.view.future else "best so far", colours.accent))
        return entries


class VoteChart(RoundChart):
    title = "Error and step of each round"

    def measure_of(self, frame: Frame) -> str:
        return "ε and α" if frame.method.casts_votes else "ε and leaf value"

    def curves(self, frame: Frame) -> list[Curve]:
        return vote_curves(frame)

    def cursor_round(self, frame: Frame) -> int:
        return frame.round


class HistoryChart(RoundChart):
    title = "The selected point's weight"
    nothing = "Click a point to follow it"
    measure = "weight"

    def source(self, frame: Frame) -> object:
        return frame.run, frame.booster, frame.selected

    def curves(self, frame: Frame) -> list[Curve]:
        return weight_curves(frame)


class MarginHistoryChart(HistoryChart):
    title = "The selected point's margin"

    def measure_of(self, frame: Frame) -> str:
        return margin_name(frame)

    def curves(self, frame: Frame) -> list[Curve]:
        return margin_curves(frame)


class ClassErrorChart(RoundChart):
    title = "Error of each class"
    measure = "share of the class wrong"
    percentages = True

    def source(self, frame: Frame) -> object:
        return frame.run, shows_test(frame)

    def curves(self, frame: Frame) -> list[Curve]:
        return class_error_curves(frame)

    def colour_of(self, curve: Curve) -> QColor:
        return theme.current().colour(curve.owner)

    def value_range(self, frame: Frame) -> tuple[float, float]:
        """The first rounds' errors would flatten all later ones."""
        low, high = super().value_range(frame)
        later = max(float(curve.values[len(curve.values) // 10 :].max()) for curve in self._curves)
        return low, min(high, max(1.5 * later, 0.05))


class ComparisonChart(RoundChart):
    title = "Errors of the compared settings"
    percentages = True

    def __init__(self, intents: Intents) -> None:
        super().__init__(intents)
        self._frames: list[Frame] = []

    def measure_of(self, frame: Frame) -> str:
        """This chart is too low for a long title."""
        return error_name(frame)

    def show_frames(self, frames: list[Frame]) -> None:
        self._frames = frames
        self.show_frame(max(frames, key=lambda frame: frame.document.settings.rounds))

    def source(self, frame: Frame) -> object:
        return [each.run for each in self._frames]

    def cursor_round(self, frame: Frame) -> int:
        return max(each.voted for each in self._frames)

    def curves(self, frame: Frame) -> list[Curve]:
        return compared_curves(self._frames)

    def colour_of(self, curve: Curve) -> QColor:
        colours = theme.current()
        return QColor(
            (colours.accent, colours.classes[2], colours.classes[4], colours.classes[3])[curve.owner]
        )

    def style_of(self, curve: Curve) -> Qt.PenStyle:
        return Qt.PenStyle.DotLine if curve.quantity is Quantity.TRAINING_ERROR else Qt.PenStyle.SolidLine

    def extras(self, frame: Frame) -> list[Entry]:
        """On screen the cards above say what the letters stand for."""
        if not self.exporting:
            return []
        classes = len(frame.dataset.classes)
        return [
            Entry(f"{letter}: {settings_summary(each.document.settings, classes)}")
            for letter, each in zip(LETTERS, self._frames, strict=False)
        ]


class ComparedFoldsChart(ComparisonChart):
    title = "Cross-validated errors of the compared settings"
    nothing = "No folds yet"

    def source(self, frame: Frame) -> object:
        return [each.folds.result for each in self._frames]

    def curves(self, frame: Frame) -> list[Curve]:
        return compared_validation_curves(self._frames)

    def value_range(self, frame: Frame) -> tuple[float, float]:
        return band_range(self._curves)

    def extras(self, frame: Frame) -> list[Entry]:
        return [Entry("bands: ± 1 SD"), *super().extras(frame)]
