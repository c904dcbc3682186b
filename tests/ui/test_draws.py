import pytest

from boostviz.cli.main import main
from boostviz.document import storage
from boostviz.document.catalogue import built_in
from boostviz.document.work import Page, Work
from boostviz.engine.resampling import TypedDraws
from boostviz.errors import InputError

OWN = "1 1 1 2 3 4 5 6 7 7"


@pytest.fixture
def typed(user):
    user.click("Ten tenths")
    user.press("Right")
    user.click("Draws")
    user.type("Your draws", OWN)
    return user


def shown(user):
    return user.detail.entry.text(), user.sentence.split(",")[0]


def test_typed_draws_are_undone_emptied_and_explained(typed):
    assert shown(typed) == (OWN, "“+1 where x ≤ 0.35”")
    typed.press("Ctrl+Z")
    assert shown(typed) == ("", "“+1 where x > 0.75”")
    typed.press("Ctrl+Shift+Z")
    typed.type("Your draws", "1 2 <b>x")
    assert typed.detail.problem.isVisible() and "“<b>x” is no training row" in typed.detail.problem.text()
    assert "x ≤ 0.35" in typed.sentence
    typed.type("Your draws", " ")
    assert shown(typed) == ("", "“+1 where x > 0.75”") and not typed.detail.problem.isVisible()


def test_the_plot_has_a_dot_under_each_point_that_was_drawn(typed):
    def has_dot(x):
        picture, at = typed.picture(), typed.pixel(x, 0)
        below = range(at.y() + 8, at.y() + 30)
        return any(picture.pixelColor(at.x(), y).lightness() < 60 for y in below)

    assert has_dot(0.1) and has_dot(0.2)
    typed.type("Your draws", "1 1 1 3 3 4 5 6 7 7")
    assert has_dot(0.1) and not has_dot(0.2)


def test_edits_keep_the_draws_or_ask_first(typed):
    typed.click("Resample")
    typed.click("Resample")
    typed.click("Relabel")
    typed.drag((1.0, 0))
    assert not typed.dialog and typed.detail.entry.text() == OWN
    typed.click("Erase")
    typed.drag((0.9, 0))
    assert typed.message == "This change drops the draws that you typed for 1 round. Go on?"
    typed.click("Cancel")
    assert typed.detail.entry.text() == OWN
    typed.drag((0.9, 0))
    typed.click("Drop")
    assert typed.detail.entry.text() == "" and typed.data_size.startswith("9 to train")


def test_other_draws_in_an_earlier_round_ask_before_later_ones_go(typed):
    typed.press("Right")
    typed.type("Your draws", "4 5 6 7 8 8 9 9 10 10")
    typed.press("Left")
    typed.type("Your draws", "1 2 3 4 5 6 7 8 9 10")
    assert "draws that you typed for 1 round" in typed.message
    typed.click("Cancel")
    assert typed.detail.entry.text() == OWN


def test_typed_draws_are_saved_and_the_command_line_keeps_them_to_their_rows(typed, tmp_path, capsys):
    path = tmp_path / "mine.boostviz"
    typed.press("Ctrl+S")
    typed.choose_file(path)
    typed.click("Hill")
    typed.open(path)
    assert shown(typed) == (OWN, "“+1 where x ≤ 0.35”")
    assert main(["fit", str(path), "--rounds", "1"]) == 0 and "x ≤ 0.35" in capsys.readouterr().out
    assert main(["fit", str(path), "--holdout", "0.3"]) and "draws were typed" in capsys.readouterr().err


def test_a_file_whose_draws_do_not_fit_its_rows_is_refused(tmp_path):
    document = built_in("ten-tenths").with_draws(1, 0, TypedDraws((10,) * 10))
    storage.save(tmp_path / "a.boostviz", Work.of(Page(document)))
    with pytest.raises(InputError, match="typed draws"):
        storage.load(tmp_path / "a.boostviz")


def test_a_pools_classifiers_are_rated_on_the_draws(user, write):
    user.open(write("classifier,A,B,C,D\nh1,x,,,\nh2,,x,,\nh3,,,x,\n", "pool.csv"))
    user.click("Resample")
    user.press("Home", "Right")
    user.click("Draws")
    user.type("Your draws", "A A C D")
    assert user.sentence.startswith("“h2”, fitted to your draws")
    user.click("Search")
    assert user.column(user.detail, "Error on draws") == ["1/2", "0", "1/4"]
    user.click("Weights")
    user.click("Unnormalised")
    assert user.column(user.detail.table, "Scaled") == ["0.1443", "0.4330", "0.1443", "0.1443"]


def test_lines_pass_through_drawn_points_and_one_point_makes_none(user):
    user.click("Ten points in the plane")
    user.pick("Learner", "Lines")
    user.click("Resample")
    user.press("Right")
    user.click("Draws")
    user.type("Your draws", "3 " * 10)
    assert "needs two different" in user.detail.problem.text() and "drawn by weight" in user.sentence
    user.type("Your draws", "3 9 " * 5)
    assert "from 3 to 9" in user.sentence
    user.click("Search")
    table = user.find("Candidates")
    assert user.column(table, "Error on draws") == ["1/2"] * 4 and user.column(table, "")[1] == "tied best"
