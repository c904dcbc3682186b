"""Bring a document of an older format up to the current one, a step at a time.

A step changes the manifest and the arrays in place. It spells out its own names and uses none of the
program's types, because those move on while a released format stays as it was.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

Entry = dict[str, Any]
Arrays = dict[str, np.ndarray]  # by their names in the zip, such as "points/train/labels"

_DATASET_1 = ("name", "features", "label", "classes", "holdout", "image_shape", "notes")
_DOCUMENT_1 = ("settings", "origin", "generator", "seed", "edited", "rectangles", "shifts")
_SETTINGS_1 = (
    *("rounds", "thresholds", "stop_at_zero", "algorithm", "criterion"),
    *("depth", "learning_rate", "multiclass", "trim"),
)


def _require(entry: Entry, keys: tuple[str, ...]) -> None:
    for key in keys:
        if key not in entry:
            raise ValueError(f"it lacks the field `{key}`")


def _require_fields_of_1(page: Entry) -> None:
    """Format 1 always wrote these, so a default must not hide the loss of one."""
    _require(page, (*_DATASET_1, *_DOCUMENT_1, "choices", "view"))
    _require(page["settings"], _SETTINGS_1)
    for feature in page["features"]:
        _require(feature, ("name", "categories", "unit"))
    if page["generator"] is not None:
        _require(page["generator"], ("shape", "size", "noise", "seed"))
    for choice in page["choices"]:
        _require(choice, ("stump",))
        _require(choice["stump"], ("feature", "threshold", "sign", "missing_above"))


def _number_of_1(value: Any) -> Any:
    return float(value) if value in ("nan", "inf", "-inf") else value


def _model_of_1(tab: str, page: Entry, arrays: Arrays) -> None:
    """ε, α and Z get an array each, and a cut says itself whether it asks for a category."""
    folder = f"{tab}/model/"
    _require(arrays, tuple(folder + name for name in ("numbers", "feature", "missing_above")))
    error, alpha, z = np.moveaxis(arrays.pop(folder + "numbers"), 2, 0)
    if page["settings"]["algorithm"] == "logit":
        z = np.full_like(z, np.nan)
    categories = [f for f, feature in enumerate(page["features"]) if feature["categories"] is not None]
    new = {
        "error": error,
        "alpha": alpha,
        "z": z,
        "categorical": np.isin(arrays[folder + "feature"], categories),
        "missing_above": arrays[folder + "missing_above"] != 0,
    }
    arrays.update({folder + name: array for name, array in new.items()})


def _from_1_to_2(manifest: Entry, arrays: Arrays) -> None:
    """A page's fields are grouped by their owner, and NaN and the infinities are no longer strings."""
    _require(manifest, ("pages", "compared"))
    for settings in manifest["compared"]:
        _require(settings, _SETTINGS_1)
    for tab, page in manifest["pages"].items():
        _require_fields_of_1(page)
        if page.get("stopped") is not None:
            _model_of_1(tab, page, arrays)
        page["dataset"] = {key: page.pop(key) for key in _DATASET_1}
        page["document"] = {key: page.pop(key) for key in _DOCUMENT_1}
        for choice in page["choices"]:
            choice["stump"]["threshold"] = _number_of_1(choice["stump"]["threshold"])
        page["view"] |= {"plane": True, "own_axes": True}  # It had no other picture.
        for key in ("probe", "zoom"):
            if page["view"].get(key):
                page["view"][key] = [_number_of_1(value) for value in page["view"][key]]


def _from_2_to_3(manifest: Entry, arrays: Arrays) -> None:
    """Two flags become the images' preparation, and a view says which rows are judged."""
    _require(manifest, ("pages",))
    steps = manifest["lesson"]["steps"] if manifest.get("lesson") else []
    for folder, page in (*manifest["pages"].items(), *((step["rows"], step["page"]) for step in steps)):
        _require(page, ("document", "view"))
        document = page["document"]
        view = page["view"]
        _require(document, ("rectangles", "shifts"))
        if not all(isinstance(document[flag], bool) for flag in ("rectangles", "shifts")):
            raise ValueError("`rectangles` and `shifts` must be true or false")
        # Larger sets got no copies, whatever the flag said.
        shifted = document.pop("shifts") and len(arrays[f"{folder}/train/labels"]) <= 6000
        document["preparation"] = {
            "features": "rectangles" if document.pop("rectangles") else "pixels",
            "copying": "shifts" if shifted else "none",
            "copies": 4 if shifted else 0,
        }
        view.setdefault("judge_test", view.get("test", False))


# By the format that each one reads.
STEPS: dict[int, Callable[[Entry, Arrays], None]] = {1: _from_1_to_2, 2: _from_2_to_3}
FORMAT = max(STEPS) + 1


def migrate(manifest: Entry, arrays: Arrays) -> None:
    while manifest["format"] in STEPS:
        STEPS[manifest["format"]](manifest, arrays)
        manifest["format"] += 1
