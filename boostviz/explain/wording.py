"""Numbers and learners in words. All of it is plain text."""

import numpy as np

from boostviz.datasets.dataset import Dataset, Feature
from boostviz.engine.layout import SCORE_TIE
from boostviz.engine.model import Learner
from boostviz.engine.settings import Settings
from boostviz.explain.frame import Frame


def number(value: float, places: int = 3) -> str:
    """Fixed places where they tell something, else significant digits."""
    ordinary = value == 0 or 10.0 ** (1 - places) <= abs(value) < 1e6
    return (f"{value + 0.0:.{places}f}" if ordinary else f"{value:.{max(places - 1, 2)}g}").replace(
        "-", "−", int(value < 0)
    )


def signed(value: float, places: int = 3) -> str:
    """A score, without the rounding that is left where votes cancel."""
    value *= abs(value) > SCORE_TIE
    return ("+" if value > 0 else "") + number(value, places)


def percent(share: float) -> str:
    return f"{100 * share:.{2 if 0 < share < 0.001 else 1}f}%".replace(".0%", "%")


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.{1 if seconds < 0.01 else 0}f} ms"


def threshold_text(threshold: float, column: np.ndarray | None = None) -> str:
    """As few digits as still part the rows as the real threshold does, and at least four."""
    for digits in range(4, 18):
        rounded = float(f"{threshold:.{digits}g}")
        if column is not None and len(column) <= 50_000:
            enough = np.count_nonzero(column <= rounded) == np.count_nonzero(column <= threshold)
        else:
            enough = rounded == threshold or (digits >= 7 and abs(threshold) < 1e6)
        if enough:
            break
    return repr(rounded + 0.0).removesuffix(".0").replace("-", "−", int(threshold < 0))


def condition(feature: Feature, threshold: float, above: bool, column: np.ndarray | None = None) -> str:
    """What holds for the rows on one side of a cut."""
    if threshold == -np.inf:
        return f"{feature.name} is {'present' if above else 'missing'}"
    if feature.categories is not None:
        if above:
            return f"{feature.name} is {feature.text(threshold)}"
        if len(feature.categories) == 2:
            return f"{feature.name} is {feature.text(1 - threshold)}"
        return f"{feature.name} is not {feature.text(threshold)}"
    return f"{feature.name} {'>' if above else '≤'} {threshold_text(threshold, column)}"


def fork_text(frame: Frame, learner: Learner, node: int, above: bool = True) -> str:
    assert frame.run
    f, threshold = int(learner.tree.feature[node]), float(learner.tree.threshold[node])
    column = frame.run.train.columns[f]
    text = condition(frame.document.features[f], threshold, above, column)
    takes_missing = bool(learner.tree.missing_above[node]) == above and threshold > -np.inf
    return text + " or missing" * (
        takes_missing and not frame.document.rectangles and frame.dataset.has_missing[f]
    )


def leaf_text(frame: Frame, learner: Learner, node: int) -> str:
    # A cut that is only being tried has votes but no fitted values.
    votes = frame.document.settings.discrete or not learner.alpha
    return frame.vote_name(int(learner.tree.vote[node])) if votes else signed(float(learner.tree.value[node]))


def rule(frame: Frame, learner: Learner) -> str:
    """A learner in one line, such as “+1 where x ≤ 2.5”."""
    if learner.feature is None:
        return f"{leaf_text(frame, learner, learner.leaves[-1])} everywhere"
    if len(learner.forks) > 1:
        return f"{len(learner.leaves)} leaves, first cut {fork_text(frame, learner, 0)}"
    below, above = leaf_text(frame, learner, 1), leaf_text(frame, learner, 2)
    if below == above:
        return f"{above} on both sides of {fork_text(frame, learner, 0)}"
    if frame.document.settings.discrete and not frame.samme:
        return f"{frame.vote_name(1)} where {fork_text(frame, learner, 0, learner.sign > 0)}"
    return f"{above} where {fork_text(frame, learner, 0)}, else {below}"


def data_summary(dataset: Dataset) -> str:
    rows = f"{len(dataset.train):,} to train" + (f", {len(dataset.test):,} to test" if dataset.test else "")
    width = (
        "×".join(map(str, dataset.image_shape)) + " pixels"
        if dataset.image_shape
        else count_of(len(dataset.features), "feature")
    )
    return f"{rows}\n{width}, {len(dataset.classes)} classes"


def settings_summary(settings: Settings, classes: int) -> str:
    """The algorithm, and whatever differs from the defaults."""
    parts = [
        "SAMME" if settings.multiclass == "samme" and classes > 2 else settings.title,
        f"depth {settings.depth}" if settings.depth > 1 else "stumps",
        "Gini" * (settings.discrete and settings.split_by == "gini" and settings.depth == 1),
        f"rate {settings.learning_rate:g}" * (settings.learning_rate != 1),
        settings.thresholds * (settings.thresholds != "midpoints"),
        f"trim {settings.trim:g}" * (settings.trim > 0),
    ]
    return ", ".join(part for part in parts if part)


def caption(frame: Frame, brief: bool) -> str:
    """A round in one line, for a picture that stands alone."""
    if not frame.run or not frame.round:
        return "Round 0: equal weights"
    error = percent(frame.run.train.errors[frame.voted])
    if brief or not frame.learner:
        return f"Round {frame.round:,}: error {error}"
    return f"Round {frame.round:,}: {rule(frame, frame.learner)}.  Training error {error}"
