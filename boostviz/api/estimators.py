"""`boostviz.Classifier` and `boostviz.Regressor`, for scikit-learn. docs/scikit-learn.md describes them."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import issparse

from boostviz.api.data import labelled_data
from boostviz.api.predictor import LazyImportance, Predictor
from boostviz.datasets.label_kind import LabelKind
from boostviz.datasets.python.frames import column_keys
from boostviz.datasets.python.values import as_array
from boostviz.document.document import Document
from boostviz.engine.decision import HALF
from boostviz.engine.methods.gradient import Gradient
from boostviz.engine.settings import Settings
from boostviz.errors import InputError

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
    from sklearn.metrics import accuracy_score, r2_score
    from sklearn.utils import Tags
    from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d
except ImportError as error:
    raise ImportError(
        "boostviz.Classifier and boostviz.Regressor need scikit-learn 1.6 or later: "
        "pip install --upgrade scikit-learn"
    ) from error


def _array_width(X: Any) -> int:
    """Refuses what scikit-learn refuses, such as a flat X, in the words that its users know."""
    rows = X if issparse(X) else as_array(X)
    return int(check_array(rows, accept_sparse=True, dtype=None, ensure_all_finite=False).shape[1])


def _labels(y: Any) -> Any:
    if y is None:
        raise InputError("The estimator requires y to be passed, but the target y is None.")
    labels = y.toarray() if issparse(y) else as_array(y)
    return column_or_1d(labels, warn=True) if labels.shape[1:] == (1,) else labels


def _check_discrete(classes: np.ndarray) -> None:
    if classes.dtype.kind == "f" and (odd := np.isinf(classes) | (classes != classes.round())).any():
        raise InputError(
            f"The labels look continuous: one is {classes[odd][0]:g}. Classes are whole numbers or texts. "
            "For amounts, use boostviz.Regressor."
        )


class _Booster(BaseEstimator):
    """Its parameters are `categorical` and fields of `Settings`."""

    _label_kind: ClassVar[LabelKind]

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """X is an array, a sparse matrix or a data frame, and may hold text and missing values."""
        options = self.get_params()
        categorical = options.pop("categorical")
        settings = Settings(**options)
        if settings.family.is_pool:
            raise InputError("A pool of classifiers has no labels to learn. Use boostviz.fit.")
        keys = column_keys(X)
        width = _array_width(X) if keys is None else len(keys)
        data = labelled_data(X, _labels(y), sample_weight, categorical, self._label_kind)
        _check_discrete(data.classes)
        run = Document(data.dataset, settings, seed=settings.seed).train()

        self._predictor = Predictor(run.model, data.schema, data.classes, HALF)
        self._importance = LazyImportance(run.model, run.population)
        self.rounds_ = run.rounds
        self.stopped_ = str(run.stopped)
        self.n_features_in_ = width
        if keys is not None and all(isinstance(key, str) for key in keys):
            self.feature_names_in_ = np.array(keys, object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_
        return self

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each feature's share of the mean absolute contribution to the training rows' scores."""
        check_is_fitted(self)
        return self._importance.shares().copy()

    def predict(self, X: Any) -> np.ndarray:
        scores = self._scores(X)
        return self._predictor.predictions(scores)

    def staged_predict(self, X: Any) -> Iterator[np.ndarray]:
        """After each round from 1."""
        return (self._predictor.predictions(scores) for scores in self._staged_scores(X))

    def _scores(self, X: Any) -> np.ndarray:
        self._check_ready_for(X)
        return self._predictor.scores(X)

    def _staged_scores(self, X: Any) -> Iterator[np.ndarray]:
        self._check_ready_for(X)
        return self._predictor.staged_scores(X)

    def _check_ready_for(self, X: Any) -> None:
        """A frame's columns are found by name, so their number is free."""
        check_is_fitted(self)
        if column_keys(X) is None and (width := _array_width(X)) != self.n_features_in_:
            raise InputError(
                f"X has {width} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.sparse = True
        return tags


class Classifier(ClassifierMixin, _Booster):
    """AdaBoost and its relatives, for labels that are classes. The parameters are those of `boostviz.fit`."""

    _label_kind = LabelKind.CLASSES

    def __init__(
        self,
        *,
        rounds: int = Settings.rounds,
        algorithm: str = Settings.algorithm,
        learner: str = Settings.learner,
        depth: int = Settings.depth,
        learning_rate: float = Settings.learning_rate,
        thresholds: str = Settings.thresholds,
        criterion: str | None = None,
        multiclass: str = Settings.multiclass,
        stop_at_zero: bool = False,
        trim: float = Settings.trim,
        bootstrap: bool = False,
        loss: str | None = None,
        start: str = Settings.start,
        l2: float = Settings.l2,
        balance: bool = False,
        seed: int = Settings.seed,
        categorical: Iterable[int | str] = (),
    ) -> None:
        self.rounds = rounds
        self.algorithm = algorithm
        self.learner = learner
        self.depth = depth
        self.learning_rate = learning_rate
        self.thresholds = thresholds
        self.criterion = criterion
        self.multiclass = multiclass
        self.stop_at_zero = stop_at_zero
        self.trim = trim
        self.bootstrap = bootstrap
        self.loss = loss
        self.start = start
        self.l2 = l2
        self.balance = balance
        self.seed = seed
        self.categorical = categorical

    @property
    def classes_(self) -> np.ndarray:
        """Sorted. Of two, the second is +1."""
        check_is_fitted(self)
        return self._predictor.classes

    def decision_function(self, X: Any) -> np.ndarray:
        """F of each row; with more than two classes, rows × classes."""
        scores = self._scores(X)
        return self._predictor.by_row(scores)

    def predict_proba(self, X: Any) -> np.ndarray:
        """Rows × classes."""
        scores = self._scores(X)
        return self._predictor.probabilities(scores)

    def staged_decision_function(self, X: Any) -> Iterator[np.ndarray]:
        return (self._predictor.by_row(scores) for scores in self._staged_scores(X))

    def staged_predict_proba(self, X: Any) -> Iterator[np.ndarray]:
        return (self._predictor.probabilities(scores) for scores in self._staged_scores(X))

    def staged_score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Iterator[float]:
        """The accuracy after each round from 1."""
        return (accuracy_score(y, said, sample_weight=sample_weight) for said in self.staged_predict(X))


class Regressor(RegressorMixin, _Booster):
    """Gradient boosting, for labels that are numbers. The parameters are those of `boostviz.fit`."""

    _label_kind = LabelKind.NUMBERS

    def __init__(
        self,
        *,
        rounds: int = Settings.rounds,
        algorithm: str = Gradient.algorithm,
        depth: int = Settings.depth,
        learning_rate: float = Settings.learning_rate,
        thresholds: str = Settings.thresholds,
        stop_at_zero: bool = False,
        loss: str | None = None,
        start: str = Settings.start,
        l2: float = Settings.l2,
        categorical: Iterable[int | str] = (),
    ) -> None:
        self.rounds = rounds
        self.algorithm = algorithm
        self.depth = depth
        self.learning_rate = learning_rate
        self.thresholds = thresholds
        self.stop_at_zero = stop_at_zero
        self.loss = loss
        self.start = start
        self.l2 = l2
        self.categorical = categorical

    def staged_score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Iterator[float]:
        """R² after each round from 1."""
        return (r2_score(y, said, sample_weight=sample_weight) for said in self.staged_predict(X))
