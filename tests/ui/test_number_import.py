from PySide6.QtGui import QGuiApplication

from boostviz.document import storage

TABLE = "x,y\n1,5.56\n2,5.70\n3,5.91\n4,6.40\n5,6.80\n6,7.05\n7,8.90\n8,8.70\n9,9.00\n10,9.05\n"


def test_the_dialog_says_what_the_label_holds_and_can_change_it(user, write):
    user.open(write(TABLE))
    dialog = user.dialog
    assert (dialog.label_box.currentText(), dialog.kind.currentText()) == ("y", "numbers")
    assert "numbers from 5.56 to 9.05" in dialog.summary.text()
    user.pick("Label holds", "classes")
    assert "10 classes: 5.56 (1)" in dialog.summary.text()
    user.pick("Label holds", "numbers")
    user.pick("Label", "x")
    assert dialog.kind.currentText() == "classes"


def test_open_save_reopen_and_apply(user, write, tmp_path):
    path = write(TABLE)
    user.open(path)
    user.press("Return")
    user.menu("File", "Save")
    user.choose_file(tmp_path / "a.boostviz")
    user.open(tmp_path / "a.boostviz")
    user.press("End")
    user.menu("File", "Apply the model to a file…")
    user.choose_file(path)
    user.press("Return")
    user.choose_file(tmp_path / "out.csv")
    assert "mean squared error" in user.message
    header, first, *_ = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()
    assert header == "x,y,predicted y" and abs(float(first.split(",")[2]) - 5.56) < 0.05


def test_pasted_numbers_are_recovered_without_a_comparison_of_classes(launch, tmp_path):
    first, folder = launch(), tmp_path / "state/recovery"
    first.click("Compare")
    first.click("Points")
    QGuiApplication.clipboard().setText(TABLE)
    first.press("Ctrl+V")
    first.press("Return")
    first.until(lambda: list(folder.glob("*.boostviz")))
    crashed = folder / "crashed.boostviz"
    crashed.write_bytes(next(folder.glob("*.boostviz")).read_bytes())
    assert all(each.algorithm in ("gradient", "newton") for each in storage.load(crashed).compared)
    second = launch()
    second.window.files.begin()
    second.click("Recover")
    assert second.data_size.startswith("10 to train")
    assert second.points.session.document.dataset.train.labels[0] == 5.56
