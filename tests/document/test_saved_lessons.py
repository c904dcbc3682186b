import json
import zipfile
from dataclasses import replace

import pytest

from boostviz import InputError, Stump, limits
from boostviz.cli.main import main
from boostviz.document import storage
from boostviz.document.catalogue import built_in
from boostviz.document.work import Lesson, Page, Step, Work
from boostviz.engine.settings import Settings


@pytest.fixture
def path(tmp_path):
    moons = built_in("moons")
    own = built_in("ten-plane").with_choice(1, 0, Stump(1, 4.5, -1))
    steps = (
        Step("Guess", Page(moons), question=True),
        Step("See", Page(moons, round=5, phase=1), beside="errors"),
        Step("Made again", Page(built_in("moons")), (Settings(), Settings(depth=2))),
        Step("Own", Page(own, round=1)),
    )
    work = replace(Work.of(Page(own)), lesson=Lesson("Week 3", steps))
    storage.save(tmp_path / "lesson.boostviz", work)
    return tmp_path / "lesson.boostviz"


def test_a_lesson_comes_back_and_its_rows_are_stored_once(path):
    lesson = storage.load(path).lesson
    guess, see, again, own = lesson.steps
    assert (lesson.title, guess.question, see.text, see.beside) == ("Week 3", True, "See", "errors")
    assert (see.page.round, see.page.phase, again.compared[1].depth) == (5, 1, 2)
    assert own.page.document.choices == {(1, 0): Stump(1, 4.5, -1)}
    assert guess.page.document is see.page.document is again.page.document
    assert (guess.page.document.dataset.train.columns == built_in("moons").dataset.train.columns).all()
    with zipfile.ZipFile(path) as archive:
        assert sum(name.endswith("train/columns.npy") for name in archive.namelist()) == 2


def test_commands_take_what_was_on_show(path, capsys):
    assert main(["fit", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rounds"][0]["learners"][0]["threshold"] == 4.5


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda lesson: lesson.update(steps=[]), "length >= 1"),
        (lambda lesson: lesson.update(steps=lesson["steps"] * limits.STEPS), "length <= 200"),
        (lambda lesson: lesson.update(title="a" * 1000), "letters"),
        (lambda lesson: lesson["steps"][0].update(text="a" * 1000), "letters"),
        (lambda lesson: lesson["steps"][0].update(rows="elsewhere"), "lacks the array"),
        (lambda lesson: lesson["steps"][0]["page"].update(phase=4), "round and phase"),
        (lambda lesson: lesson["steps"][0]["page"]["dataset"]["features"].pop(), "rows and columns"),
        (lambda lesson: lesson["steps"][2]["compared"].pop(), "steps and tabs"),
        (lambda lesson: lesson["steps"][3]["page"]["choices"][0]["stump"].update(feature=2), "own stumps"),
    ],
)
def test_a_damaged_lesson_is_refused(path, damage, said):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members["boostviz.json"])
    damage(manifest["lesson"])
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (members | {"boostviz.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)
    with pytest.raises(InputError, match=said):
        storage.load(path)
