"""The window writes over no file that the open work was read from."""

import pytest

TABLE = "x,kind\n1,a\n2,b\n3,a\n4,b\n"


@pytest.fixture
def table(user, write):
    path = write(TABLE)
    user.open(path)
    user.click("Open")
    return path


def choose_existing(user, path):
    """The chooser's own question would run an event loop of its own."""
    user.dialog.setOption(user.dialog.Option.DontConfirmOverwrite)
    user.choose_file(path)


@pytest.mark.parametrize("tab", ["Points", "Digits"])
def test_export_keeps_the_open_table(user, table, tab):
    user.click(tab)
    user.window.export("rounds")
    user.click("Save…")
    choose_existing(user, table)
    assert table.read_text() == TABLE
    assert "also an input" in user.dialog.problem.text()


def test_predictions_keep_the_open_table(user, table, write):
    user.window.apply_model()
    user.choose_file(write("x\n1\n2\n", "new.csv"))
    user.click("Write…")
    choose_existing(user, table)
    assert table.read_text() == TABLE
    assert "also an input" in user.message


def test_saving_keeps_the_open_table(user, table, tmp_path):
    (tmp_path / "link.boostviz").hardlink_to(table)
    user.press("Ctrl+S")
    choose_existing(user, tmp_path / "link.boostviz")
    assert "also an input" in user.message
