"""Where the app's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def bundled(folder: str, *parts: str) -> Path:
    """Under `data` or `resources`: beside the package in a checkout, inside it in a wheel or bundle."""
    root = _PACKAGE if (_PACKAGE / folder).is_dir() else _PACKAGE.parent
    return root.joinpath(folder, *parts)
