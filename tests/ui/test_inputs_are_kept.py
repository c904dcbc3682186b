"""The window writes over no file that the open work was read from."""

import pytest
from PIL import Image

from boostviz.cli.main import main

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
    assert table.read_text("utf-8") == TABLE
    assert "also an input" in user.dialog.problem.text()


def test_predictions_keep_the_open_table(user, table, write):
    user.window.apply_model()
    user.choose_file(write("x\n1\n2\n", "new.csv"))
    user.click("Write…")
    choose_existing(user, table)
    assert table.read_text("utf-8") == TABLE
    assert "also an input" in user.message


def test_saving_keeps_the_open_table(user, table, tmp_path):
    (tmp_path / "link.boostviz").hardlink_to(table)
    user.press("Ctrl+S")
    choose_existing(user, tmp_path / "link.boostviz")
    assert "also an input" in user.message


def test_a_reopened_document_keeps_the_table_beside_it(user, write):
    table = write(TABLE)
    saved = table.with_name("work.boostviz")
    main(["fit", str(table), "--save", str(saved)])
    assert main(["export", str(saved), "--what", "rounds", "-o", str(table)]) != 0
    user.open(saved)
    user.window.export("rounds")
    user.click("Save…")
    choose_existing(user, table)
    assert table.read_text("utf-8") == TABLE
    assert "also an input" in user.dialog.problem.text()


def test_export_keeps_the_picture_on_the_pad(user, tmp_path):
    picture = tmp_path / "one.png"
    Image.linear_gradient("L").save(picture)
    before = picture.read_bytes()
    user.open(picture)
    user.window.export("confusion")
    user.click("Save…")
    choose_existing(user, picture)
    assert picture.read_bytes() == before
    assert "also an input" in user.dialog.problem.text()
