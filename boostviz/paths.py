"""Where the bundled files are: beside the package in a checkout, inside it in a wheel or bundle."""

from pathlib import Path


def bundled(folder: str, *parts: str) -> Path:
    """A path under `data` or `resources`."""
    package = Path(__file__).parent
    root = package if (package / folder).is_dir() else package.parent
    return root.joinpath(folder, *parts)
