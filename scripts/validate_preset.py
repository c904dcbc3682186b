"""Compare candidates for the image presets by cross-validation. It never sees a test image.

python -m scripts.validate_preset [STRIP ...]
"""

import sys
import time
from dataclasses import replace
from pathlib import Path

from boostviz.datasets.dataset import Dataset
from boostviz.datasets.images.sources import ImageSource, handwriting, load_images
from boostviz.document.catalogue import PRESETS, Preset
from boostviz.document.document import Document

FOLDS = 5


def changed(name: str, **changes: float) -> Preset:
    preset = PRESETS[name]
    return replace(preset, title=f"{name} {changes or ''}", settings=replace(preset.settings, **changes))


CANDIDATES = [
    changed("edges"),
    changed("best"),
    changed("best", depth=1, rounds=400),
    changed("best", depth=2, rounds=400),
]


def validation_error(dataset: Dataset, preset: Preset) -> float:
    """The mean over the last fifth of the rounds, which is steadier than the last one's."""
    rounds = preset.settings.rounds
    document = preset.applied(Document(replace(dataset, test=None)))
    return float(document.cross_validate(rounds, FOLDS).error[-rounds // 5 :].mean())


if __name__ == "__main__":
    datasets = [handwriting(), *(load_images(ImageSource(Path(path))) for path in sys.argv[1:])]
    for candidate in CANDIDATES:
        began = time.process_time()
        errors = "  ".join(f"{validation_error(dataset, candidate):.2%}" for dataset in datasets)
        print(f"{candidate.title:40}", errors, f"{time.process_time() - began:.0f} s", flush=True)
