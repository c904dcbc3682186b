"""`run.plot`, a run's display, and the process that draws them."""

import base64
import io
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import numpy as np
import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter
from PIL import Image

import boostviz
from boostviz import InputError
from boostviz.api import drawing, messages
from boostviz.cli.main import main
from boostviz.ui.export.animation import few_rounds

X = pd.DataFrame(np.random.default_rng(0).normal(size=(90, 3)), columns=["a", "b", "c"])
TWO = X.a * X.b + X.c > 0
THREE = np.digitize(X.a + X.b, [-0.5, 0.5])


@pytest.fixture(scope="module")
def run():
    return boostviz.fit(X, TWO, rounds=6)


def png(plot):
    return base64.b64decode(plot._repr_mimebundle_()[0]["image/png"])


def painter():
    return drawing._studio._painter.process


def script(text, **options):
    start = "import os, sys, boostviz; run = boostviz.fit([1, 2, 3], [0, 1, 0], rounds=2)\n"
    command = [sys.executable, "-X", "utf8", "-c", start + text]
    done = subprocess.run(command, capture_output=True, timeout=120, **options)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ({}, ""),
        ({"round": 2, "dark": True, "size": (500, 300)}, "--round 2 --dark --size 500x300"),
        ({"round": range(1, 3), "plane": ("c", 0)}, "--round 1 2 --plane c a"),
        ({"what": "errors"}, "--what errors --folds 3"),
    ],
)
def test_a_plot_is_what_the_command_exports(qapp, tmp_path, arguments, options):
    run = boostviz.fit(X, TWO, rounds=6, folds=3)
    run.save(tmp_path / "run.boostviz")
    assert (
        main(["export", str(tmp_path / "run.boostviz"), "-o", str(tmp_path / "a.png"), *options.split()]) == 0
    )
    run.plot(**arguments).save(tmp_path / "b.png")
    assert Image.open(tmp_path / "a.png").tobytes() == Image.open(tmp_path / "b.png").tobytes()


@pytest.mark.parametrize(
    "data", [{"X": X, "y": THREE}, {"X": X, "y": X.a * 2.5}, {"X": np.eye(4), "learner": "pool"}]
)
def test_all_that_is_offered_is_drawn(data):
    run = boostviz.fit(**data, rounds=2)
    with pytest.raises(InputError, match="no plot “rounds”") as refusal:
        run.plot("rounds")
    offered = str(refusal.value).split("offers ")[1].rstrip(".").split(", ")
    assert {"plot", "errors", "sheet", "animation", "page"} < set(offered) and "maps" not in offered
    for what in offered:
        assert re.search('(alt|title)="[^"]{10}', run.plot(what, row=1)._repr_mimebundle_()[0]["text/html"])


def test_the_class_and_the_row_are_followed():
    run = boostviz.fit(X, THREE, rounds=3)
    assert len({png(run.plot("contributions", row=r, booster=b)) for r in (0, -1) for b in (0, 2)}) == 4


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"what": "predicted"}, "labels that are numbers. This run offers alpha"),
        ({"what": "contributions"}, "row=0"),
        ({"what": "errors", "round": [1, 2]}, "takes one round"),
        ({"round": -1}, "no round -1"),
        ({"round": 1.5}, "no round 1.5"),
        ({"row": 90}, "no row 90"),
        ({"booster": 1}, "no booster 1"),
        ({"size": (8, 6)}, "in pixels"),
        ({"plane": ("a", "z")}, "no feature “z”"),
    ],
)
def test_what_cannot_be_drawn_is_named(run, arguments, words):
    with pytest.raises(InputError, match=words):
        run.plot(**arguments)


def test_files_are_of_the_format_that_their_name_says(run, tmp_path):
    starts = {"a.svg": b"<?xml", "a.PDF": b"%PDF", "a.gif": b"GIF8", "a.html": b"<!doctype"}
    for (name, start), what in zip(starts.items(), ["plot", "roc", "animation", "page"], strict=True):
        run.plot(what, size=(300, 200)).save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    with pytest.raises(InputError, match=r"\.png, \.svg, \.pdf"):
        run.plot().save(tmp_path / "a.gif")
    assert (tmp_path / "a.gif").read_bytes().startswith(b"GIF8")
    assert 'value="0"' in (tmp_path / "a.html").read_text(
        "utf-8"
    )  # not the notebook's, which opens at its end


def test_a_plot_shows_at_twice_the_density(run):
    plot = run.plot("errors", 0)
    assert repr(plot) == "<Training and test error. Round 0: equal weights>"
    assert Image.open(io.BytesIO(png(plot))).width == 2 * plot._repr_mimebundle_()[1]["image/png"]["width"]


def test_a_run_shows_as_a_light_page_that_holds_names_as_text():
    run = boostviz.fit(X.rename(columns={"c": '"><b>&amp;'}), TWO, rounds=50)
    shown = run._repr_html_()
    assert shown.startswith('<iframe sandbox="allow-scripts" ') and shown.count("<") == 2
    assert "<b>" not in unescape(shown) and "&quot;&gt;&lt;b&gt;&amp;amp;" in unescape(shown)
    assert len(shown) < 1_000_000 and run._repr_html_() is shown


def test_few_rounds_go_from_the_start_to_the_end():
    for last in (*range(40), 100_000):
        rounds = few_rounds(last, 14)
        assert rounds == sorted(set(rounds)) and (rounds[0], rounds[-1]) == (0, last)
        assert len(rounds) == min(last + 1, 14)


def test_a_terminal_draws_nothing(monkeypatch):
    run = boostviz.fit(X, TWO, rounds=2)
    terminal = DisplayFormatter()
    terminal.active_types = ["text/plain"]
    monkeypatch.setattr(type(run), "plot", lambda *_: pytest.fail("It drew."))
    assert terminal.format(run)[0] == {"text/plain": repr(run)}


def test_threads_get_their_own_answers_from_one_process(run):
    runs = [boostviz.fit(X, TWO, rounds=rounds) for rounds in range(1, 6)]  # more than it keeps
    run.plot()
    before = painter()
    with ThreadPoolExecutor(4) as pool:
        plots = list(pool.map(lambda each: repr(each.plot("votes")), runs * 2))
    assert [int(re.search(r"Round (\d)", plot)[1]) for plot in plots] == [1, 2, 3, 4, 5] * 2
    assert painter() is before


def test_drawing_goes_on_after_an_interrupt_and_a_death(run, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    def killed(*arguments):
        painter().kill()
        return messages.receive(*arguments)

    run.plot()
    with monkeypatch.context() as patch:
        patch.setattr(drawing, "receive", interrupted)
        with pytest.raises(KeyboardInterrupt):
            run.plot(round=1)
        patch.setattr(drawing, "receive", killed)
        with pytest.raises(drawing.DrawingError, match="has ended with code"):
            run.plot(round=2)
    assert "Round 3" in repr(run.plot(round=3))
    painter().send_signal(signal.SIGTERM)
    painter().wait()
    assert "Round 4" in repr(run.plot(round=4))
    painter().stdin.close()
    assert painter().wait(60) == 0


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_fork_has_its_own_painter_and_neither_loads_qt():
    printed = script(
        """
import warnings; warnings.simplefilter("ignore", DeprecationWarning)
from boostviz.api.drawing import _studio
run.plot(); first = _studio._painter
if not os.fork():
    print("Round 1" in repr(run.plot(round=1)), _studio._painter is not first)
    sys.exit()
os.wait()
print("Round 2" in repr(run.plot(round=2)), _studio._painter is first, "PySide6" not in sys.modules)
"""
    )
    assert printed.split() == ["True"] * 5


def test_without_qt_a_run_shows_as_text_with_the_cause(tmp_path):
    (tmp_path / "PySide6.py").write_text("raise ImportError('libEGL.so.1: cannot open')")
    paths = os.pathsep.join([str(tmp_path), *sys.path])
    text, cause = script("print(run._repr_html_())", env=os.environ | {"PYTHONPATH": paths}).splitlines()
    assert "2 rounds on 3 rows" in text and "needs Qt" in cause and "libEGL.so.1" in cause
