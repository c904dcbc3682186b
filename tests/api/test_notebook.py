"""The example notebook, in a real kernel and from an installed wheel, and its slider in a real browser."""

import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat

from tests.cli.browser import chromium

ROOT = Path(__file__).parents[2]
NOTEBOOK = ROOT / "docs" / "notebook.ipynb"
WHENCE = "import sys; print(boostviz.__file__, 'PySide6' in sys.modules, sep='\\n')"
# In a process of its own, since a kernel's client leaves threads and an event loop behind.
EXECUTE = """
import nbclient, nbformat
nbformat.write(nbclient.execute(nbformat.read("run.ipynb", 4), timeout=240), "run.ipynb")
"""


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr


def installed(folder):
    python("-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    (wheel,) = folder.glob("*.whl")
    python("-m", "pip", "install", "--no-deps", "--no-index", "--no-compile", "-t", folder / "site", wheel)
    return folder / "site"


def executed(site, folder):
    notebook = nbformat.read(NOTEBOOK, 4)
    notebook.cells.append(nbformat.v4.new_code_cell(WHENCE))
    nbformat.write(notebook, folder / "run.ipynb")
    own = {name: str(folder / name) for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR")}
    python("-c", EXECUTE, cwd=folder, env=os.environ | own | {"PYTHONPATH": str(site)})
    return [cell for cell in nbformat.read(folder / "run.ipynb", 4).cells if cell.cell_type == "code"]


def check_slider(html, folder):
    page = folder / "output.html"
    page.write_text(f'<!doctype html><meta charset="utf-8"><body style="margin: 0">{html}', "utf-8")
    with chromium(folder / "profile") as browser:
        for width in (640, 1100):
            browser.open(page, width, 700)
            outer = browser.session
            (frame,) = [t for t in browser.call("Target.getTargets")["targetInfos"] if t["type"] == "iframe"]
            browser.session = {}
            browser.session = browser.call("Target.attachToTarget", targetId=frame["targetId"], flatten=True)
            assert browser.value("try { parent.document.title } catch (e) { e.name }") == "SecurityError"
            assert browser.texts("h2") == ["Round 50 of 50"]
            browser.click("#slider", across=0.001)
            headings = []
            for _ in range(14):
                headings += browser.texts("h2")
                assert browser.value(
                    "[...document.querySelectorAll('html, .shown .words')]"
                    ".every(e => e.scrollHeight <= e.clientHeight && e.scrollWidth <= e.clientWidth)"
                ), (width, headings[-1])
                browser.press("ArrowRight")
            assert len(set(headings)) == 14 and headings[1::12] == ["Round 1 of 50", "Round 50 of 50"]
            assert browser.value("[...document.images].every(image => image.naturalWidth > 0)")
            browser.session = outer


def test_the_notebook_is_kept_without_outputs():
    assert not any(cell.get("outputs") for cell in nbformat.read(NOTEBOOK, 4).cells)


def test_the_notebook_runs_from_a_wheel_and_its_slider_moves(tmp_path):
    """One test, so that parallel workers do not each run the notebook."""
    site = installed(tmp_path)
    folder = tmp_path / "elsewhere"
    folder.mkdir()
    *cells, whence = executed(site, folder)
    assert whence.outputs[0].text.splitlines() == [str(site / "boostviz" / "__init__.py"), "False"]
    assert (site / "boostviz" / "py.typed").is_file()
    assert all([output.output_type for output in cell.outputs] == ["execute_result"] for cell in cells)

    def shown(words):
        return next(cell.outputs[0].data for cell in cells if words in cell.source)

    assert "NaN" in shown("X_train.head")["text/plain"] and "dented" in shown("X_train.head")["text/plain"]
    assert "50 rounds on 426 rows × 4 features" in shown("boostviz.fit")["text/plain"]
    assert "radius" in shown("run.table")["text/plain"]
    assert shown("run.importance")["text/plain"].startswith("radius")
    assert sum("image/png" in cell.outputs[0].data for cell in cells) == 3
    assert "5 folds" in (folder / "errors.svg").read_text("utf-8")
    assert "['malignant', 'benign', 'benign']" in shown("boostviz.load")["text/plain"]
    accuracies = re.findall(r"\d\.\d+", shown("make_pipeline")["text/plain"])
    assert len(accuracies) == 5 and min(map(float, accuracies)) > 0.9
    check_slider(shown("boostviz.fit")["text/html"], tmp_path)
