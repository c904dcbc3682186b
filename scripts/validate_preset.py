"""Compare candidates for the Best accuracy preset by cross-validation. It never sees a test image.

python -m scripts.validate_preset [STRIP ...]
"""

import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from boostviz.datasets.dataset import Dataset
from boostviz.datasets.images.sources import ImageSource, handwriting, load_images
from boostviz.document.document import Document
from boostviz.engine.settings import Settings

FOLDS = 4
CANDIDATES = [
    Settings(rounds, f"steps:{steps}", algorithm="gentle", depth=depth, trim=0.3)
    for rounds, steps, depth in ((400, 16, 1), (250, 16, 2), (250, 32, 2), (150, 16, 3))
]


def validation_error(dataset: Dataset, settings: Settings) -> float:
    fold = np.random.RandomState(0).permutation(len(dataset.train)) % FOLDS
    errors = []
    for k in range(FOLDS):
        train, held = (dataset.train.take(np.flatnonzero(rows)) for rows in (fold != k, fold == k))
        run = Document(replace(dataset, train=train, test=held), settings).prepared("edges", "warps").train()
        assert run.test
        errors.append(run.test.errors[-1])
    return float(np.mean(errors))


if __name__ == "__main__":
    datasets = [handwriting(), *(load_images(ImageSource(Path(path))) for path in sys.argv[1:])]
    for candidate in CANDIDATES:
        began = time.perf_counter()
        errors = "  ".join(f"{validation_error(dataset, candidate):.2%}" for dataset in datasets)
        print(
            candidate.rounds,
            candidate.thresholds,
            f"depth {candidate.depth}",
            errors,
            f"{time.perf_counter() - began:.0f} s",
        )
