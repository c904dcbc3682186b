"""What is remembered between launches, and where the app keeps its own files."""

from pathlib import Path
from typing import Any

import platformdirs
from PySide6.QtCore import QSettings

_RECENT_FILES = 8


def state_folder() -> Path:
    return platformdirs.user_state_path("boostviz", appauthor=False)


def _store() -> QSettings:
    return QSettings(str(state_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def recall(key: str, default: Any) -> Any:
    value = _store().value(key, default)
    return value if isinstance(value, type(default)) else default


def remember(key: str, value: Any) -> None:
    _store().setValue(key, value)


def recent_files() -> list[Path]:
    return [Path(line) for line in recall("recent", "").split("\n") if line]


def note_recent(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    remember("recent", "\n".join(map(str, list(paths)[:_RECENT_FILES])))
