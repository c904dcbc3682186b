"""How time grows with rows, columns and rounds; and the image presets."""

import os
from pathlib import Path

import boostviz
from benchmarks.common import fastest, header, line, peak_memory, shown, spheres
from boostviz.datasets.images.sources import ImageSource, handwriting, load_images
from boostviz.document.catalogue import PRESETS
from boostviz.document.document import Document


def seconds(rows: int, features: int, rounds: int) -> float:
    X, y = spheres(rows, features)
    return fastest(lambda: boostviz.fit(X, y, rounds=rounds))


def presets() -> None:
    sets = {"Handwriting": handwriting()}
    if folder := os.environ.get("BOOSTVIZ_REFERENCE_DATA"):
        strips = (
            ImageSource(Path(folder, f"plate-digits/images_{part}.txt")) for part in ("training", "testing")
        )
        sets["Plate digits"] = load_images(*strips)
    header("Preset", *(f"{name}: time, test error" for name in sets))
    for preset in PRESETS.values():
        cells = []
        for dataset in sets.values():
            document, errors = preset.applied(Document(dataset)), []
            took = fastest(
                lambda document=document, errors=errors: errors.append(document.train().test.errors[-1])
            )
            cells.append(f"{shown(took)}, {errors[0]:.1%}")
        line(preset.title, *cells)
    print(
        "\nPeak memory of the best preset:",
        peak_memory("from boostviz.cli.main import main; main(['fit', 'digits', '--preset', 'best'])"),
    )


if __name__ == "__main__":
    boostviz.fit([0, 1], [0, 1])
    base = seconds(50_000, 10, 100)
    header("50,000 × 10, 100", "10× the rows", "10× the columns", "10× the rounds")
    larger = seconds(500_000, 10, 100), seconds(50_000, 100, 100), seconds(50_000, 10, 1000)
    line(shown(base), *(f"{took / base:.1f}×" for took in larger))
    presets()
