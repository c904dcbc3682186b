import errno
import os
import sys
from pathlib import Path

import openpyxl
import pytest
from PySide6.QtGui import QGuiApplication

from boostviz.ui import preferences
from boostviz.ui.shell import crashes

PEOPLE = (
    "id;age<limit;colour;income\n1;20,5;red;<=50K\n2;31;<b>blue;<=50K\n3;NA;red;>50K\n"
    "4;52;<b>blue;>50K\n5;60;red;>50K\n"
)


def edit(user):
    user.click("Ten points in the plane")
    user.click("Add")
    user.drag((5, 3))


def test_enter_is_enough_and_users_text_shows_as_typed(user, write):
    user.open(write(PEOPLE))
    dialog = user.dialog
    assert [box.currentText() for box in dialog.preview.roles.values()] == [
        "name",
        "number",
        "category",
        "label",
    ]
    assert [user.find(name).currentText() for name in ("Separator", "Decimal mark")] == ["semicolon", "comma"]
    assert (
        "<=50K (2), >50K (3)" in dialog.summary.text()
        and "Took “id” for the rows' names" in dialog.notes.text()
    )
    user.press("Return", "Right")
    assert user.sentence.startswith("“>50K where age<limit > 41.5 or missing” alone misses 0 points")
    assert user.points.plot.across.label.toPlainText().strip() == "age<limit"
    assert [name for _, name in user.points.plot.up.names] == ["<b>blue", "red"]


def test_another_sheet_can_be_chosen(user, tmp_path):
    book = openpyxl.Workbook()
    for sheet, rows in ((book.active, 9), (book.create_sheet("Small"), 4)):
        sheet.append(["size", "kind"])
        for i in range(rows):
            sheet.append([i * 7 % 11, "xy"[i % 2]])
    book.save(tmp_path / "two.xlsx")
    user.open(tmp_path / "two.xlsx")
    assert user.dialog.summary.text().startswith("9 to train")
    user.pick("Sheet", "Small")
    assert user.dialog.summary.text().startswith("4 to train")


def test_guesses_can_be_changed(user, write):
    user.open(
        write(
            "a,b,c,kind\n"
            + "".join(
                f"{i * 7 % 10},{i % 2},{'x' if i == 4 else i * 3 % 11},{'pq'[i > 5]}\n" for i in range(12)
            )
        )
    )
    assert (
        "Line 6: “x” in column “c” is not a number" in user.dialog.problem.text()
        and not user.dialog.ok.isEnabled()
    )
    user.click("Stray words count as missing")
    user.pick("Label", "b")
    user.pick("Role of a", "ignored")
    user.pick("Horizontal axis", "kind")
    user.pick("Test rows", "From another file…")
    user.choose_file(write("kind,b,c\nq,1,5\nnew,0,2\n", "test.csv"))
    assert (
        "12 to train, 2 to test" in user.dialog.summary.text()
        and "New in “kind”: “new”" in user.dialog.notes.text()
    )
    user.click("Open")
    assert user.points.plot.across.labelText == "kind"


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"", "a.csv", "is empty"),
        (bytes(range(256)) * 9, "a.csv", "binary"),
        (b"PK", "a.boostviz", "damaged"),
    ],
)
def test_a_bad_file_leaves_the_work_as_it_was(user, write, content, name, cause):
    user.press("Right")
    before = user.picture()
    user.open(write(content, name))
    assert cause in user.message
    user.click("OK")
    assert user.title == "Round 1 of 50" and user.picture() == before


def test_recent_files_are_there_at_the_next_launch(launch, write):
    first = launch()
    first.open(write(PEOPLE))
    first.press("Return")
    first.leave()
    second = launch()
    assert preferences.recall("recent", "").endswith("table.csv")
    second.menu("File", "Open recent", "table.csv")
    assert "<=50K (2), >50K (3)" in second.dialog.summary.text()


def test_drop_paste_and_recent_files_use_the_same_dialog(user, write):
    user.drop(write(PEOPLE, "R&D.csv"))
    summary = user.dialog.summary.text()
    user.press("Return")
    user.menu("File", "Open recent", "RD.csv")
    assert user.dialog.summary.text() == summary
    user.press("Esc")
    QGuiApplication.clipboard().setText(PEOPLE)
    user.press("Ctrl+V")
    assert user.dialog.summary.text() == summary


def test_a_document_reopens_to_the_same_picture(launch, tmp_path):
    first = launch()
    edit(first)
    first.click("Your turn")
    first.drag((8.5, 4))
    first.press("Esc", "Right")
    first.drag((7, 9))
    first.click("Digits")
    first.click("Classic recipe")
    captions = dict(first.space.tab.gallery.captions)
    first.click("Points")
    picture, sentence = first.picture(), first.sentence
    first.press("Ctrl+S")
    first.choose_file(tmp_path / "work")
    assert not first.window.isWindowModified()
    second = launch()
    second.open(tmp_path / "work.boostviz")
    assert second.dialog is None, second.message
    assert (second.sentence, second.window.transport.status.text()) == (sentence, "Saved model")
    assert second.picture() == picture
    second.click("Digits")
    assert second.title == "Round 20 of 20" and second.space.tab.gallery.captions == captions


def test_unsaved_edits_are_asked_about_before_closing_or_replacing(user, tmp_path):
    edit(user)
    for leave in (
        user.window.close,
        lambda: user.click("Moons"),
        lambda: user.menu("Lessons", "Depth 2 solves XOR"),
    ):
        leave()
        assert user.message.startswith("Save your changes")
        user.click("Cancel")
        assert user.window.isVisible() and user.data_name == "Ten points in the plane, edited"
    user.click("Moons")
    user.click("Save")
    user.choose_file(tmp_path / "kept.boostviz")
    assert user.data_name == "Moons" and (tmp_path / "kept.boostviz").exists()
    user.press("Ctrl+S")
    assert user.dialog is not None  # Other data does not go into the old file unasked.


def test_a_failed_save_keeps_the_window_and_its_edits(user, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    edit(user)
    monkeypatch.setattr(os, "fsync", full)
    user.window.close()
    user.click("Save")
    user.choose_file(tmp_path / "work.boostviz")
    assert "No space left" in user.message and user.window.isVisible() and user.window.isWindowModified()


def test_work_is_recovered_after_a_crash_but_not_from_a_living_window(launch, tmp_path):
    first, folder = launch(), tmp_path / "state/recovery"
    edit(first)
    first.until(lambda: list(folder.glob("*.boostviz")))
    second = launch()
    second.window.files.begin()
    assert second.dialog is None
    (folder / "crashed.boostviz").write_bytes(next(folder.glob("*.boostviz")).read_bytes())
    second.window.files.begin()
    second.click("Recover")
    assert second.data_size.startswith("11 to train") and second.window.isWindowModified()
    for each in (first, second):
        each.leave()
    assert not list(folder.iterdir())


def test_applying_the_model_to_a_file(user, write, tmp_path):
    user.click("Ten points in the plane")
    user.menu("File", "Apply the model to a file…")
    user.choose_file(write("y,x,note\n5,1,=1+1\n1,5,b\n"))
    assert user.dialog.summary.text() == "2 rows to label."
    user.click("Write…")
    user.choose_file(tmp_path / "out.csv")
    assert user.message.startswith("Wrote 2 rows")
    lines = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()[1:]
    assert [line.rsplit(",", 2)[0] for line in lines] == ["5,1,'=1+1,1", "1,5,b,-1"]


def test_applying_the_model_to_a_european_file_with_a_stray_word(user, write, tmp_path):
    user.click("Ten points in the plane")
    label = user.points.session.document.dataset.label
    user.menu("File", "Apply the model to a file…")
    user.choose_file(write(f"x;y;{label}\n1,5;5;1\n9,5;2;1\n2,5;folgt;\n3,5;1;-1\n6,5;5;-1\n"))
    assert "Line 4: “folgt”" in user.dialog.problem.text() and not user.dialog.ok.isEnabled()
    assert user.find("Separator").currentText() == "semicolon"
    assert user.find("First row names the columns").isChecked()
    user.click("Stray words count as missing")
    user.click("Write…")
    user.choose_file(tmp_path / "out.csv")
    assert "Counted as missing." in user.message
    assert user.message.endswith("The error is 25% on the 4 rows with a known label.")
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()[1] == "1,5;5;1;1;0,574627;0,574627"


def test_the_export_dialog_saves_and_copies(user, tmp_path):
    user.press("End", "Ctrl+E")
    user.click("Copy to clipboard")
    assert QGuiApplication.clipboard().image().size().toTuple() == (1200, 800)
    user.press("Ctrl+E")
    user.pick("What", "Table of the rounds")
    user.pick("Format", "Markdown")
    user.click("Save…")
    user.choose_file(tmp_path / "rounds")
    assert len((tmp_path / "rounds.md").read_text("utf-8").splitlines()) == 52 and user.dialog is None


def test_an_unexpected_exception_is_shown_logged_and_loses_nothing(user, tmp_path, monkeypatch):
    monkeypatch.setattr(crashes, "state_folder", lambda: tmp_path)
    crashes.report_crashes(user.window)
    edit(user)
    sys.excepthook(ZeroDivisionError, ZeroDivisionError("a bug"), None)
    user.until(lambda: user.dialog)
    user.click("Copy details")
    assert "ZeroDivisionError: a bug" in QGuiApplication.clipboard().text()
    assert "a bug" in Path(tmp_path, "boostviz.log").read_text("utf-8") and list(
        (tmp_path / "state/recovery").glob("*.boostviz")
    )


def test_saving_over_another_windows_changes_asks_first(launch, tmp_path):
    first, second = launch(), launch()
    first.press("Ctrl+S")
    first.choose_file(tmp_path / "work")
    second.open(tmp_path / "work.boostviz")
    second.click("Add")
    second.drag((3, 3))
    second.press("Ctrl+S")
    first.press("Ctrl+S")
    assert "has changed on disk" in first.message


def test_other_data_during_a_save_does_not_inherit_the_file(user, tmp_path):
    user.press("Ctrl+S")
    user.choose_file(tmp_path / "work")
    user.window.files.saver.save()
    user.click("Five points")
    assert user.window.windowTitle().startswith("Five points")


def test_an_edit_while_a_document_is_opening_is_asked_about(user, tmp_path):
    user.press("Ctrl+S")
    user.choose_file(tmp_path / "work")
    user.click("Add")
    user.window.files.open(tmp_path / "work.boostviz")
    user.drag((1, 1))
    assert user.message.startswith("Save your changes")


def test_a_changed_comparison_counts_as_unsaved(user, tmp_path):
    user.click("Compare")
    user.press("Ctrl+S")
    user.choose_file(tmp_path / "work")
    assert not user.window.isWindowModified()
    user.click("Add settings")
    assert user.window.isWindowModified()


def test_escape_with_a_half_typed_path_just_closes_the_dialog(user, write):
    user.press("Ctrl+Shift+O")
    user.type("Images", str(write(PEOPLE)), enter=False)
    user.press("Esc")
    assert user.dialog is None and user.title == "Round 0 of 50"


def test_pasting_from_an_empty_clipboard_says_what_to_copy(user):
    QGuiApplication.clipboard().clear()
    user.press("Ctrl+V")
    assert "Copy some rows" in user.message
