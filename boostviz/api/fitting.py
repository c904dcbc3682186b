"""`boostviz.fit` and `boostviz.show`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from inspect import signature
from typing import Any, Literal, ParamSpec

from numpy.typing import ArrayLike

from boostviz.api.data import labelled_data, pool_data
from boostviz.api.progress import Progress, stages
from boostviz.api.run import Fit
from boostviz.datasets.dataset import Dataset
from boostviz.datasets.label_kind import LabelKind, said_kind
from boostviz.datasets.python.values import text_of
from boostviz.document.document import Document
from boostviz.engine.decision import HALF
from boostviz.engine.learners.family import Chosen, Stump
from boostviz.engine.learners.trees.cut import Cut
from boostviz.engine.needs import needs_numbers
from boostviz.engine.settings import Settings
from boostviz.errors import InputError

Options = ParamSpec("Options")


def fit(
    X: Any,
    y: ArrayLike | str | None = None,
    *,
    rounds: int = Settings.rounds,
    algorithm: str | None = None,
    learner: str = Settings.learner,
    depth: int = Settings.depth,
    learning_rate: float = Settings.learning_rate,
    thresholds: str = Settings.thresholds,
    criterion: str | None = None,
    multiclass: str = Settings.multiclass,
    stop_at_zero: bool = False,
    trim: float = Settings.trim,
    bootstrap: bool = False,
    pick: str = Settings.pick,
    loss: str | None = None,
    start: str = Settings.start,
    l2: float = Settings.l2,
    balance: bool = False,
    seed: int = Settings.seed,
    task: Literal["classes", "numbers"] | None = None,
    sample_weight: ArrayLike | None = None,
    categorical: Iterable[int | str] = (),
    positive: object = None,
    threshold: float = HALF,
    test: tuple[Any, ...] | None = None,
    folds: int | None = None,
    choices: Mapping[int, Stump] | None = None,
    progress: Progress = False,
) -> Fit:
    """Boost on X (an array, a sparse matrix or a data frame) and any labels y, or the column that y names.

    `algorithm` is "discrete" (the default for classes), "real", "gentle", "logit", "gradient" (the default
    for numbers) or "newton". `task` says what y holds, which is otherwise guessed.
    `categorical` names, lists or masks the columns whose numbers are category codes.
    Of two classes, `positive` names the +1 class, which `predict` gives above the probability `threshold`.
    `test` is (X, y) for the test error, and `folds` also cross-validates on the training rows.
    `choices` fixes the stumps of some rounds. With `learner="pool"` there is no y, and X is
    points × classifiers, true where the classifier misses the point.
    `progress` is True for a line on standard error, or a function of the share that is done.
    """
    arguments = dict(locals())
    options = {field.name: arguments[field.name] for field in fields(Settings)}
    if algorithm is None:
        del options["algorithm"]
    said = said_kind(task, needs_numbers(options))
    if learner == "pool":
        if y is not None or test is not None or said == LabelKind.NUMBERS or positive is not None:
            raise InputError("A pool of classifiers has no labels and no test rows: give X alone.")
        data = pool_data(X, sample_weight)
    elif y is None:
        raise InputError("The labels y are missing. Only learner='pool' needs none.")
    else:
        data = labelled_data(X, y, sample_weight, categorical, said)
    if positive is not None:
        data = data.with_positive(positive)
    if test is not None:
        data = data.with_test(test)
    settings = replace(Settings().suited_to(len(data.classes)), **options)
    chosen = _chosen(choices or {}, data.dataset, settings)
    document = Document(data.dataset, settings, chosen, seed=settings.seed, threshold=threshold)

    with stages(progress, folds or 0) as (training, validating):
        run = document.train(on_rounds=lambda so_far: training.report(so_far.rounds / rounds))
        validation = None if folds is None else document.cross_validate(run.rounds, folds, validating)
    return Fit(document, run, data.schema, data.classes, validation)


def _shown(train: Callable[Options, Fit]) -> Callable[Options, None]:
    """So that `show` has the keywords of `fit`, for editors and type checkers too."""

    def show(*data: Options.args, **options: Options.kwargs) -> None:
        """Train as `fit` does, and open the window on the run. A script waits until it is closed."""
        train(*data, **options).show()

    show.__qualname__ = show.__name__
    vars(show)["__signature__"] = signature(train).replace(return_annotation=None)
    return show


show = _shown(fit)


def _chosen(
    choices: Mapping[int, Stump], dataset: Dataset, settings: Settings
) -> dict[tuple[int, int], Chosen]:
    if choices and settings.family.question is not Cut:
        raise InputError("Chosen stumps need stumps or trees as learners.")
    if choices and settings.method(len(dataset.classes)).boosters > 1:
        raise InputError("Chosen stumps need a single booster: two classes, or multiclass='samme'.")
    return {(round, 0): _by_position(stump, dataset) for round, stump in choices.items()}


def _by_position(stump: Stump, dataset: Dataset) -> Stump:
    """The user gives a category's code, and the dataset knows its position."""
    if not 0 <= stump.feature < len(dataset.features):
        return stump  # Training refuses it.
    feature = dataset.features[stump.feature]
    if feature.categories is None or stump.threshold == -float("inf"):
        return stump
    name = text_of(stump.threshold)
    if name not in feature.categories:
        raise InputError(f"Column “{feature.name}” has no category “{name}” for a chosen stump to ask about.")
    return replace(stump, threshold=float(feature.categories.index(name)))
