"""What is replaced must go at once: the cycle collector is off while workers run, and rarely looks at all."""

import gc
import weakref

import pytest

from boostviz.explain.candidates import search
from boostviz.ui.panels import details
from boostviz.ui.shell import session


@pytest.fixture(autouse=True)
def as_with_large_data(monkeypatch):
    monkeypatch.setattr(session.Worker, "wait", lambda *_: None)
    thresholds = gc.get_threshold()
    gc.set_threshold(0)
    yield
    gc.set_threshold(*thresholds)


def alive(references):
    return [name for name, reference in references.items() if reference() is not None]


def test_no_panel_keeps_an_old_run_or_dataset(user):
    runs, datasets, shown = {}, {}, user.points.session
    user.press("End")
    places = [[title] for title in user.detail_titles]
    for k, clicks in enumerate([*places, ["Search", "Table"], ["Point", "Votes"], ["Features", "One"]]):
        user.drag(tuple(shown.document.dataset.train.columns[:, 0]))
        for name in clicks:
            user.click(name)
        runs[clicks[-1]], datasets[clicks[-1]] = weakref.ref(shown.run), weakref.ref(shown.document.dataset)
        user.click("Rounds")
        user.click(("Moons", "Circle")[k % 2])
        user.press("End")
    assert (alive(runs), alive(datasets)) == ([], [])


def test_no_digit_panel_keeps_an_old_run(user):
    user.click("Digits")
    user.click("Classic recipe")
    runs = {}
    for k, title in enumerate(user.detail_titles):
        user.click(title)
        runs[title] = weakref.ref(user.space.tab.session.run)
        user.click("Rounds")
        user.type("Rounds", str(3 + k))
    assert alive(runs) == []


def test_a_large_run_goes_when_a_small_one_comes_at_once(user, monkeypatch):
    monkeypatch.setattr(details, "MANY_ROWS", 1500)
    monkeypatch.setattr(session.Worker, "wait", lambda worker, *_: (worker.join(), worker._deliver()))
    user.click("Circle")
    user.press("End")
    user.click("ROC")
    user.click("Rounds")
    run = weakref.ref(user.points.session.run)
    user.click("Five points")
    assert run() is None


def test_the_undo_history_keeps_no_sorted_features(user):
    user.press("End")
    user.click("Search")
    cuts = weakref.ref(search(user.points.session.frame, [0, 1]).sweeps[0].cuts)
    user.type("Rounds", "9")
    assert user.title == "Round 9 of 9" and cuts() is None


def test_a_file_is_let_go_with_its_dialog(user, write):
    user.open(write("a,b,kind\n1,2,x\n3,5,y\n4,1,x\n"))
    source = weakref.ref(user.dialog._source)
    user.press("Return")
    user.until(lambda: source() is None, 10)
    assert user.points.session.document.dataset.name == "table.csv"
