import pytest

from boostviz.ui.plots.main_picture import MainPicture


@pytest.fixture
def mid_run(user):
    user.type("Points", "100000")
    user.type("Rounds", "100000", wait=False)
    user.until(lambda: user.points.session.run and user.points.session.worker.busy)
    return user


def test_rounds_can_be_viewed_as_they_arrive_and_cancel_keeps_them(mid_run):
    mid_run.click("Forward", wait=False)
    assert mid_run.title.startswith("Round 1 of") and mid_run.window.transport.progress.isVisible()
    mid_run.click("Cancel")
    assert mid_run.window.transport.status.text().startswith("Cancelled after")
    assert mid_run.title.startswith("Round 1 of") and mid_run.find("Train")


def test_other_data_in_mid_run_never_shows_the_old_result(mid_run):
    mid_run.click("Data", wait=False)
    frames = []
    mid_run.points.session.shown.connect(frames.append)
    mid_run.click("Five points")
    assert mid_run.title == "Round 0 of 3"
    assert all(frame.run is None or len(frame.run.train.labels) == 5 for frame in frames)


def test_closing_in_mid_run_ends_the_worker(mid_run):
    mid_run.window.close()
    assert not mid_run.window.isVisible() and not mid_run.points.session.worker.busy


def test_reading_can_be_cancelled(user, write):
    user.window.files.open(write("a,b,c\n" + "1.5,x,p\n2.5,y,q\n" * 1_500_000))
    user.until(lambda: user.dialog and user.dialog.progress.value() > 0)
    user.click("Cancel")
    assert user.dialog is None and user.data_name == "Hill"


def test_the_plot_reaches_the_round_even_if_its_worker_runs_out_of_memory(user, monkeypatch):
    def prepare(*_):
        raise MemoryError

    monkeypatch.setattr(MainPicture, "is_slow", lambda *_: True)
    monkeypatch.setattr(MainPicture, "prepare", prepare)
    user.press("Right")
    assert user.title.startswith("Round 1 of") and user.points.plot.shown.round == 1
