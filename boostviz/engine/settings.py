"""What to train, and which combinations make sense."""

from dataclasses import dataclass, fields, replace
from numbers import Integral, Real
from typing import Any

from boostviz import limits
from boostviz.engine.learners import FAMILIES, Family
from boostviz.engine.losses import LOSSES, Loss
from boostviz.engine.methods import METHODS, Method
from boostviz.engine.methods.gradient import Gradient
from boostviz.engine.thresholds import parse_thresholds
from boostviz.errors import InputError

PICKS = ("least", "furthest")  # a pool's classifier with the least ε, or with the ε furthest from ½
STARTS = ("best", "zero")  # F₀: the constant with the least loss, or 0
_FOR_GRADIENTS = ("loss", "start", "l2")
_NOT_FOR_GRADIENTS = ("trim", "bootstrap", "learner")
_FOR_POOLS = ("learner", "pick", "rounds", "stop_at_zero", "learning_rate", "bootstrap", "seed")


def algorithms() -> dict[str, type[Method]]:
    """The methods by the name that chooses them. Each may have a relative for several classes."""
    return {method.algorithm: method for method in METHODS if not method.joint}


def multiclass_schemes(algorithm: str) -> dict[str, type[Method]]:
    return {method.multiclass: method for method in METHODS if method.algorithm == algorithm}


def losses_for(algorithm: str, classes: int) -> dict[str, Loss]:
    """Those that suit the labels, which are numbers if there are no classes. The first is the usual one."""
    offered = (LOSSES[name] for name in algorithms()[algorithm].losses)
    return {loss.name: loss for loss in offered if loss.for_numbers == (classes == 0)}


@dataclass(frozen=True)
class Settings:
    rounds: int = 50
    thresholds: str = "midpoints"
    stop_at_zero: bool = False
    algorithm: str = "discrete"
    criterion: str | None = None
    depth: int = 1
    learning_rate: float = 1.0
    multiclass: str = "ovr"
    trim: float = 0.0
    learner: str = "stump"
    bootstrap: bool = False
    seed: int = 0  # of the draws
    pick: str = "least"
    loss: str | None = None  # None is the usual one for the kind of label
    start: str = "best"
    l2: float = 1.0
    balance: bool = False  # each class starts with the same total weight

    def __post_init__(self) -> None:
        for name, top in (("rounds", limits.ROUNDS), ("depth", max(family.depth for family in FAMILIES))):
            value = getattr(self, name)
            if not isinstance(value, Integral) or not 1 <= int(value) <= top:
                raise InputError(f"The {name} must be a whole number from 1 to {top:,}, not {value}.")
        if not isinstance(self.learning_rate, Real) or not 0 < self.learning_rate <= 1:
            raise InputError(f"The learning rate must be above 0 and at most 1, not {self.learning_rate}.")
        if not isinstance(self.trim, Real) or not 0 <= self.trim < 1:
            raise InputError(f"The trim must be at least 0 and below 1, not {self.trim}.")
        if not isinstance(self.seed, Integral) or not 0 <= int(self.seed) <= limits.SEED:
            raise InputError(f"The seed must be a whole number from 0 to {limits.SEED:,}, not {self.seed}.")
        for name in ("bootstrap", "balance"):
            if (value := getattr(self, name)) not in (False, True):
                raise InputError(f"{name} must be True or False, not {value!r}.")
        _one_of("algorithm", self.algorithm, tuple(algorithms()))
        _one_of("learner", self.learner, tuple(dict.fromkeys(family.learner for family in FAMILIES)))
        _one_of("criterion", self.criterion or "error", ("error", "gini"))
        schemes = {method.multiclass: method for method in METHODS}
        _one_of("multiclass scheme", self.multiclass, tuple(schemes))
        parse_thresholds(str(self.thresholds))
        if not any((family.learner, family.depth) == (self.learner, self.depth) for family in FAMILIES):
            raise InputError(f"There is no {self.learner} learner of depth {self.depth}.")
        self._check_pool()
        method = algorithms()[self.algorithm]
        if self.multiclass not in multiclass_schemes(self.algorithm):
            scheme = schemes[self.multiclass].title
            raise InputError(f"{scheme} needs class votes, which {method.title} does not cast. Use ovr.")
        if self.criterion and self.criterion not in method.criteria:
            raise InputError(
                f"{method.title} fits real values, so counting errors cannot choose its cuts. "
                "It uses weighted least squares (gini)."
            )
        self._check_gradient(method)

    def _check_gradient(self, method: type[Method]) -> None:
        _one_of("start", self.start, STARTS)
        if self.loss is not None:
            _one_of("loss", self.loss, tuple(LOSSES))
        if not isinstance(self.l2, Real) or not 0 <= self.l2 <= limits.L2:
            raise InputError(f"λ (l2) must be from 0 to {limits.L2:,}, not {self.l2}.")
        for name in _unused_by(method):
            if (value := getattr(self, name)) != getattr(Settings, name):
                raise InputError(f"The setting {name} = {value} does not apply to {method.title}.")
        if self.loss and self.loss not in method.losses:
            raise InputError(
                f"{method.title} divides by the curvature, which {LOSSES[self.loss].title} lacks in places. "
                "Use the algorithm gradient."
            )

    def _check_pool(self) -> None:
        _one_of("pick", self.pick, PICKS)
        if not self.family.is_pool:
            if self.pick != Settings.pick:
                raise InputError(
                    f"Only a pool of classifiers has a pick. A {self.family.noun} votes both ways."
                )
            return
        for field in fields(self):
            if field.name not in _FOR_POOLS and (value := getattr(self, field.name)) != field.default:
                raise InputError(
                    f"The setting {field.name} = {value} does not apply to a pool of classifiers."
                )

    def method(self, classes: int) -> Method:
        """Two classes need no scheme for several."""
        kind = (
            multiclass_schemes(self.algorithm)[self.multiclass]
            if classes > 2
            else algorithms()[self.algorithm]
        )
        rate = float(self.learning_rate)
        if self.balance and not classes:
            raise InputError("Only classes can be balanced, and the labels are numbers.")
        if not issubclass(kind, Gradient):
            if not classes:
                raise InputError(
                    f"{kind.title} needs classes, and the labels are numbers. Use the algorithm gradient."
                )
            return kind(classes, rate, reverses=self.pick == "furthest")
        suited = losses_for(self.algorithm, classes)
        if self.loss and self.loss not in suited:
            labels = "classes" if classes else "numbers"
            raise InputError(
                f"The labels are {labels}, so the loss must be {' or '.join(suited)}, not {self.loss}."
            )
        return kind(
            classes,
            rate,
            objective=suited[self.loss or next(iter(suited))],
            starts_at_zero=self.start == "zero",
            l2=float(self.l2) if kind.has_l2 else 0.0,
        )

    def suited_to(self, classes: int) -> "Settings":
        """These settings, changed as little as a new kind of label demands."""
        suits = classes or algorithms()[self.algorithm].fits_residuals
        algorithm = self.algorithm if suits else Gradient.algorithm
        loss = self.loss if self.loss in losses_for(algorithm, classes) else None
        return self.changed(algorithm=algorithm, loss=loss, balance=self.balance and classes > 0)

    @property
    def family(self) -> Family:
        return next(each for each in FAMILIES if (each.learner, each.depth) == (self.learner, self.depth))

    @property
    def split_by(self) -> str:
        """The criterion in force: unless one is named, the family's usual one if the method allows it."""
        allowed, usual = algorithms()[self.algorithm].criteria, self.family.usual_criterion
        return self.criterion or (usual if usual in allowed else allowed[0])

    def changed(self, **changes: Any) -> "Settings":
        """These settings with `changes`, dropping old choices that a new algorithm rules out."""
        method = algorithms().get(changes.get("algorithm", self.algorithm))
        if method and self.criterion not in method.criteria:
            changes = {"criterion": None} | changes
        if method and self.multiclass not in multiclass_schemes(method.algorithm):
            changes = {"multiclass": method.multiclass} | changes
        if method and self.loss not in method.losses:
            changes = {"loss": None} | changes
        if method and method.algorithm != self.algorithm:
            changes = {name: getattr(Settings, name) for name in _unused_by(method)} | changes
        return replace(self, **changes)


def _unused_by(method: type[Method]) -> tuple[str, ...]:
    if not method.fits_residuals:
        return _FOR_GRADIENTS
    return _NOT_FOR_GRADIENTS if method.has_l2 else (*_NOT_FOR_GRADIENTS, "l2")


def _one_of(name: str, value: object, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise InputError(f"Unknown {name} “{value}”. Choose from {', '.join(allowed)}.")
