"""A model as named plain arrays, and back. The compiled passes trust their indices, so these are checked."""

from collections.abc import Callable

import numpy as np

from boostviz.engine.learners.question import LEAF
from boostviz.engine.model import Model
from boostviz.engine.settings import Settings


def model_arrays(model: Model) -> dict[str, np.ndarray]:
    """They are views of the model's own."""
    forest = model.forest
    questions = {name: forest.questions[name] for name in forest.questions.dtype.names or ()}
    numbers = {"error": model.error, "alpha": model.alpha, "z": model.z, "lengths": model.lengths}
    if model.method.fits_residuals:
        numbers["start"] = model.start
    return questions | {"vote": forest.votes, "value": forest.values} | numbers


def model_from(
    read: Callable[[str], np.ndarray], settings: Settings, classes: int, categorical: np.ndarray
) -> Model:
    """Raises ValueError or TypeError if the arrays are no model of these settings and data."""
    rounds = len(read("error"))
    _require(rounds <= settings.rounds, "rounds")
    model = Model.blank(settings, classes, categorical, rounds)
    for name, room in model_arrays(model).items():
        array = read(name)
        _require(array.shape == room.shape, "learners")
        np.copyto(room, array, casting="safe")
    forest, method = model.forest, model.method
    _require(((model.lengths >= 0) & (model.lengths <= rounds)).all(), "rounds")
    _require(model.family.is_sound(forest.questions, categorical), "learners and columns")
    _require((forest.features[:, :, model.family.nodes // 2 :] == LEAF).all(), "leaves")
    _require((forest.votes < method.sides).all(), "learners and classes")
    numbers = [model.start, model.error, model.alpha, forest.values, *([model.z] if method.has_z else [])]
    _require(all(np.isfinite(part).all() for part in numbers), "votes")
    return model


def _require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(f"its {what} do not fit together")
