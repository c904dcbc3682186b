"""Try a built bundle as a new user would get it: moved, with new file times, read-only, with no cache.

python scripts/try_bundle.py [DIST]     Linux needs a display: put `xvfb-run -a` in front.
"""

import os
import shutil
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

ROOT = Path(__file__).resolve().parents[1]
TABLES = ROOT / "tests/fixtures/course-files"
PROGRAMS = {"darwin": "boostviz.app/Contents/MacOS/boostviz", "win32": "boostviz/boostviz.exe"}
PROGRAM = Path(PROGRAMS.get(sys.platform, "boostviz/boostviz"))
PICTURE_FORMATS = ("png", "jpg", "bmp", "gif", "tif", "pgm", "webp")
EXPORT_MARKS = {"png": b"PNG", "svg": b"<svg", "pdf": b"%PDF", "gif": b"GIF8", "html": b"<html"}
WINDOW_SECONDS = 8


def move(dist: Path, folder: Path) -> Path:
    top = PROGRAM.parts[0]
    copy = shutil.copytree(dist / top, folder / "möved here" / top, symlinks=True, copy_function=shutil.copy)
    paths = [path for path in copy.rglob("*") if not path.is_symlink()]
    for path in paths:
        path.chmod(path.stat().st_mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
    print(f"{sum(path.stat().st_size for path in paths) / 2**20:.0f} MB")
    return copy.parent / PROGRAM


def run(program: Path, *arguments: str | Path) -> str:
    print("boostviz", *arguments, flush=True)
    done = subprocess.run([program, *arguments], capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done.stdout


def try_window(program: Path, *arguments: str | Path) -> None:
    print("the window", *arguments, flush=True)
    with subprocess.Popen([program, *arguments], stderr=subprocess.PIPE, encoding="utf-8") as window:
        try:
            errors = window.communicate(timeout=WINDOW_SECONDS)[1]
        except subprocess.TimeoutExpired:
            window.kill()
            errors = window.communicate()[1]
            assert "Traceback" not in errors, errors
        else:
            raise AssertionError(f"The window closed by itself.\n{errors}")


def stroke(label: str, offset: int, scale: int = 1) -> Image.Image:
    picture = Image.new("L", (16 * scale, 16 * scale), 255)
    ends = (offset, 2, offset, 13) if label == "upright" else (2, offset, 13, offset)
    ImageDraw.Draw(picture).line([end * scale for end in ends], fill=0, width=2)
    return picture


def try_pictures(program: Path, folder: Path) -> None:
    for label in ("flat", "upright"):
        (folder / "pictures" / label).mkdir(parents=True)
        for offset, suffix in enumerate(PICTURE_FORMATS, 5):
            stroke(label, offset).save(folder / "pictures" / label / f"{offset}.{suffix}")
    run(program, "fit", folder / "pictures", "--save", folder / "pictures.boostviz")
    stroke("upright", 8, scale=12).save(folder / "scan.png")  # Cleaning a scan needs scipy.ndimage.
    assert "scan" in run(program, "predict", folder / "pictures.boostviz", folder / "scan.png")


def main(dist: Path, folder: Path) -> None:
    program = move(dist, folder)
    cache = folder / "cache"
    os.environ.update(NUMBA_CACHE_DIR=str(cache), XDG_STATE_HOME=str(folder / "state"))
    try_window(program)
    for source in ("named_points.csv", "year_headers.xlsx", "table.mat"):
        assert '"rounds"' in run(program, "fit", TABLES / source, "--json")
    assert '"rounds"' in run(program, "fit", "digits", "--rounds", "5", "--json")
    try_pictures(program, folder)
    try_window(program, folder / "pictures.boostviz")
    for suffix, mark in EXPORT_MARKS.items():
        file = folder / f"moons.{suffix}"
        run(program, "export", "moons", "--rounds", "3", "-o", file)
        assert mark in file.read_bytes()[:500], file
    assert not list(cache.rglob("*.nbc")), "The bundle compiled kernels that it should have brought."
    print("The bundle works, and compiled nothing.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "dist", Path(scratch))
