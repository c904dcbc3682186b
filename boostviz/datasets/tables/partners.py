"""Find, by their names, the files that belong with a table: its labels and its test rows."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

_LETTERS = ("x",)
_DATA_WORDS = ("data", "features", "feature", "feats", "inputs", "input", "samples", "values", "attributes")
_LABEL_WORDS = ("y", "labels", "label", "targets", "target", "classes", "outputs", "output")
_TEST_WORDS = {"train": ("test",), "training": ("testing", "test"), "trn": ("tst",), "tr": ("te",)}
_SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".data", ".npy", ".xlsx", ".csv.gz", "")
# “X_train”, “trainX”, “Xtrain” and “xtrain” all hold the words x and train.
_WORD = re.compile(r"[xX](?=train|test)|(?:[tT]rain|[tT]est)(?:ing)?|[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def _replaced(name: str, words: tuple[str, ...], others: tuple[str, ...]) -> Iterator[str]:
    for match in _WORD.finditer(name):
        if match[0].lower() in words:
            yield from (name[: match.start()] + other + name[match.end() :] for other in others)


def beside(path: Path, names: list[str], fits: Callable[[Path], bool] = Path.is_file) -> Path | None:
    """The first that exists, in any case of letters: X goes with y."""
    if not names or not path.exists():
        return None
    try:
        files = {each.name.lower(): each for each in sorted(path.parent.iterdir()) if each != path}
    except OSError:  # A folder may let its files be read but not listed.
        return None
    return next((file for name in names if (file := files.get(name.lower())) and fits(file)), None)


def _with_suffixes(path: Path, stems: list[str]) -> list[str]:
    return [stem + suffix for suffix in (path.name.removeprefix(_stem(path)), *_SUFFIXES) for stem in stems]


def _stem(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


def labels_beside(path: Path, has_own_label: bool) -> Path | None:
    """Beside a table with a label of its own, “labels.csv” is a list of the classes sooner than a partner."""
    stem = _stem(path)
    names = _with_suffixes(path, list(_replaced(stem, _LETTERS, _LABEL_WORDS)))
    if not has_own_label:
        added = [f"{stem}{joint}{word}" for word in ("labels", "label", "y", "targets") for joint in "_-."]
        names += _with_suffixes(path, [*_replaced(stem, _DATA_WORDS, _LABEL_WORDS), *added])
        names += [f"{stem}.labels", f"{stem}.label"]
    return beside(path, names)


def held_out_beside(path: Path) -> Path | None:
    """The test file that goes with a training file."""
    names = [name for word, others in _TEST_WORDS.items() for name in _replaced(path.name, (word,), others)]
    return beside(path, names)
