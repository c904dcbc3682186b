"""The image presets beside a support vector machine, and on 60,000 images."""

import os
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.common import fastest, header, line, peak_memory, shown
from boostviz.datasets.dataset import Dataset, Samples
from boostviz.datasets.images.preparation import Preparation
from boostviz.datasets.images.sources import ImageSource, handwriting, load_images
from boostviz.document.catalogue import PRESETS
from boostviz.document.document import Document
from boostviz.task import Task


def image_sets() -> dict[str, Dataset]:
    sets = {"Handwriting": handwriting()}
    if folder := os.environ.get("BOOSTVIZ_REFERENCE_DATA"):
        strips = (
            ImageSource(Path(folder, f"plate-digits/images_{part}.txt")) for part in ("training", "testing")
        )
        sets["Plate digits"] = load_images(*strips)
    return sets


def boosted(document: Document) -> str:
    errors = []
    took = fastest(lambda: errors.append(document.train().test.errors[-1]))
    return f"{shown(took)}, {errors[0]:.1%}"


def support_vectors(dataset: Dataset, features: str) -> str:
    """C is chosen by three folds of the training images, which are not timed."""
    from sklearn.model_selection import GridSearchCV
    from sklearn.svm import SVC

    def rows(samples: Samples) -> tuple[np.ndarray, np.ndarray]:
        return Preparation(features).columns(
            samples.columns, dataset.image_shape, Task(), False
        ).T, samples.labels

    chosen = GridSearchCV(SVC(), {"C": [1, 10]}, cv=3, refit=False).fit(*rows(dataset.train)).best_params_
    began = time.perf_counter()
    error = 1 - SVC(**chosen).fit(*rows(dataset.train)).score(*rows(dataset.test))
    return f"{shown(time.perf_counter() - began)}, {error:.1%}"


def many(features: str, copying: str) -> None:
    """The bundled images and warps of them stand in for a large set."""
    digits = handwriting()
    columns = Preparation(copying="warps", copies=8).columns(digits.train.columns, (13, 13), Task(), True)
    columns = np.hstack([columns, np.roll(columns[:, :24_000], 1, axis=0)])
    dataset = replace(digits, train=Samples.of(columns, np.tile(digits.train.labels, 15)))
    settings = replace(PRESETS["best"].settings, rounds=4)
    Document(dataset, settings).prepared(features, copying).train()


if __name__ == "__main__":
    sets = image_sets()
    PRESETS["classic"].applied(Document(sets["Handwriting"])).train()
    header("Preset", *(f"{name}: time, test error" for name in sets))
    for preset in PRESETS.values():
        line(preset.title, *(boosted(preset.applied(Document(dataset))) for dataset in sets.values()))
    for kind in ("pixels", "edges"):
        line(f"RBF SVM on {kind}", *(support_vectors(dataset, kind) for dataset in sets.values()))
    best = "from boostviz.cli.main import main; main(['fit', 'digits', '--preset', 'best'])"
    print("\nPeak memory of the best preset:", peak_memory(best))
    header("60,000 images, 4 rounds of depth 3", "Time", "Peak memory")
    for choice in (("pixels", "shifts"), ("edges", "warps"), ("rectangles", "shifts")):
        began = time.perf_counter()
        memory = peak_memory(f"from benchmarks.images import many; many{choice}")
        line(", ".join(choice), shown(time.perf_counter() - began), memory)
