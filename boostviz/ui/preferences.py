"""What is remembered between launches, and where the app keeps its own files."""

from pathlib import Path
from typing import Any

import platformdirs
from PySide6.QtCore import QSettings

_RECENT_FILES = 8
_just_opened: list[Path] = []


def state_folder() -> Path:
    return platformdirs.user_state_path("boostviz", appauthor=False)


def _store() -> QSettings:
    return QSettings(str(state_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def recall(key: str, default: Any) -> Any:
    value = _store().value(key, default)
    return value if isinstance(value, type(default)) else default


def remember(**values: Any) -> None:
    """Write these and the recent files. Qt waits for the disk, for a tenth of a second if it is busy."""
    store = _store()
    recent = "\n".join(map(str, recent_files()))
    for key, value in (values | {"recent": recent}).items():
        store.setValue(key, value)
    _just_opened.clear()


def recent_files() -> list[Path]:
    earlier = [Path(line) for line in recall("recent", "").split("\n") if line]
    return list(dict.fromkeys([*_just_opened, *earlier]))[:_RECENT_FILES]


def note_recent(path: Path) -> None:
    _just_opened.insert(0, path.absolute())
