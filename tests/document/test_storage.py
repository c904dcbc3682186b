import errno
import json
import os
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from boostviz import InputError, Stump
from boostviz.document import storage
from boostviz.document.catalogue import built_in
from boostviz.document.view import View
from boostviz.document.work import Page, Work
from boostviz.engine.settings import Settings
from boostviz.engine.target import winners

FIXTURES = Path(__file__).parents[1] / "fixtures"


def finished(document):
    return Work.of(Page.finished(document, document.train()))


@pytest.mark.parametrize(
    "settings", [Settings(), Settings(9, "steps:7", algorithm="logit", depth=3), Settings(multiclass="samme")]
)
def test_everything_comes_back(tmp_path, settings):
    document = built_in("iris").with_settings(settings).with_choice(2, 0, Stump(1, -np.inf, -1, True))
    page = replace(
        finished(document).front,
        view=View(2, 3, probe=(1.0, 2.0, np.inf, 4.0), zoom=(0.0, 1.0, 2.0, 3.0)),
        round=4,
        phase=1,
    )
    storage.save(tmp_path / "a.boostviz", Work({"points": page}, "compare", (settings, Settings()), 3))
    work = storage.load(tmp_path / "a.boostviz")
    back = work.front
    assert (work.tab, work.compared, back.view, back.round, back.phase) == (
        "compare",
        (settings, Settings()),
        page.view,
        4,
        1,
    )
    assert (back.document.settings, back.document.choices) == (settings, document.choices)
    old, new = document.train(), back.run()
    assert (new.test.scores(new.rounds) == old.test.scores(old.rounds)).all() and (
        new.train.errors == old.train.errors
    ).all()


def test_format_1_opens_whole():
    work, expected = (
        storage.load(FIXTURES / "format-1.boostviz"),
        json.loads((FIXTURES / "format-1.json").read_text("utf-8")),
    )
    points = work.pages["points"]
    assert [feature.categories for feature in points.document.features] == [None, ("blue", "red")]
    assert (points.round, points.view.selected, points.document.choices) == (
        2,
        3,
        {(1, 0): Stump(1, 1.0, -1)},
    )
    assert [settings.algorithm for settings in work.compared] == ["discrete", "real"]
    for tab, page in work.pages.items():
        run = page.run()
        np.testing.assert_allclose(run.train.scores(run.rounds), expected[tab], atol=1e-12)
        assert (winners(run.train.scores(run.rounds)) == run.train.labels).mean() > 0.8


def rewritten(tmp_path, member, change):
    with (
        zipfile.ZipFile(FIXTURES / "format-1.boostviz") as source,
        zipfile.ZipFile(tmp_path / "a.boostviz", "w") as target,
    ):
        for name in source.namelist():
            target.writestr(name, change(source.read(name)) if name == member else source.read(name))
    return tmp_path / "a.boostviz"


def test_a_newer_format_is_named(tmp_path):
    with pytest.raises(InputError, match="newer boostviz: it has format 99"):
        storage.load(
            rewritten(tmp_path, "boostviz.json", lambda text: text.replace(b'"format": 1', b'"format": 99'))
        )


@pytest.mark.parametrize(
    "member", ["points/model/feature.npy", "points/train/labels.npy", "digits/model/vote.npy"]
)
def test_an_index_out_of_range_never_reaches_the_engine(tmp_path, member):
    with pytest.raises(InputError, match="damaged"):
        storage.load(rewritten(tmp_path, member, lambda data: data[:-1] + b"\x7f"))


def test_pickled_arrays_are_refused(tmp_path):
    np.save(tmp_path / "objects.npy", np.array([{}], object))
    with pytest.raises(InputError, match="allow_pickle=False"):
        storage.load(
            rewritten(tmp_path, "points/train/lines.npy", lambda _: (tmp_path / "objects.npy").read_bytes())
        )


@pytest.mark.parametrize(("call", "code"), [("fsync", errno.ENOSPC), ("replace", errno.EROFS)])
def test_a_failed_write_leaves_the_old_file_and_no_litter(write, monkeypatch, call, code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    path = write("old", "a.boostviz")
    monkeypatch.setattr(os, call, fail)
    with pytest.raises(InputError, match=os.strerror(code)):
        storage.save(path, finished(built_in("five-points")))
    assert path.read_text("utf-8") == "old" and list(path.parent.iterdir()) == [path]


def test_being_killed_during_a_save_leaves_the_old_file(write):
    path = write((FIXTURES / "format-1.boostviz").read_bytes(), "a.boostviz")
    program = f"""
import time, numpy, pathlib
from boostviz.document import storage
path = pathlib.Path({str(path)!r})
work = storage.load(path)
numpy.save = lambda *_, **__: (print("half way", flush=True), time.sleep(60))
storage.save(path, work)
"""
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, cwd=FIXTURES.parents[1]
    ) as process:
        assert process.stdout.readline().strip() == b"half way"
        process.kill()
    assert path.read_bytes() == (FIXTURES / "format-1.boostviz").read_bytes()
