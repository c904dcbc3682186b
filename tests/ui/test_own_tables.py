"""What someone who brings a table of their own is told."""

import numpy as np
import pytest
from PySide6.QtCore import QSize

from boostviz.cli.main import main


def prices(count):
    random = np.random.default_rng(0)
    rows = [f"{a:.3f},{b:.3f},{c:.3f},{a + b + d:.3f}" for a, b, c, d in random.normal(size=(count, 4))]
    rows[3] = "," + rows[3].partition(",")[2]
    return "\n".join(["a,b,c,price", *rows, ""])


def test_apply_tells_training_rows_from_the_others(user, write, tmp_path):
    path = write(prices(200))
    user.open(path)
    user.click("Open")
    frame = user.points.session.frame
    trained, tested = len(frame.dataset.train), len(frame.dataset.test)
    user.menu("File", "Apply the model to a file…")
    user.choose_file(path)
    user.click("Write…")
    user.choose_file(tmp_path / "out.csv")
    error = frame.rows(test=True).errors[50]
    assert user.message.endswith(
        f"That includes {trained} rows seen in training. On the other {tested} rows it is {error:.6g}."
    )


def test_predict_warns_when_every_row_was_trained_on(write, tmp_path, capsys):
    path, saved = str(write(prices(30))), str(tmp_path / "model.boostviz")
    main(["fit", path, "--holdout", "0", "--save", saved])
    main(["predict", saved, path])
    assert "Each equals a training row" in capsys.readouterr().err


def colleges(user, write):
    random = np.random.default_rng(0)
    rows = [
        f"{a:.3f},{b:.3f},{c:.3f},{'Yes' if a + b + c > d else 'No'}"
        for a, b, c, d in random.normal(size=(100, 4))
    ]
    user.open(
        write("\n".join(["Students from out of the state,Cost of room and board,Books,Private", *rows]))
    )
    user.click("Open")


def test_the_legend_names_the_label(user, write):
    colleges(user, write)
    assert [entry.text for entry in user.points.plot.key.entries[:3]] == ["Private:", "No", "Yes"]


def test_the_summary_drops_whole_facts(user, write):
    colleges(user, write)
    summary = user.points.heading.summary
    summary.setFixedWidth(summary.fontMetrics().horizontalAdvance("80 to train, 20 to test; 3 feat"))
    assert summary.fitting_text() == "80 to train, 20 to test"


def test_the_current_round_stays_in_sight_when_rules_wrap(user, write):
    colleges(user, write)
    user.click("Rounds")
    table = user.detail
    for size in (user.window.size(), QSize(1024, 568)):
        user.window.resize(size)
        user.settle()
        assert table.rowHeight(49) > 2 * table.fontMetrics().height()
        assert 0 <= table.rowViewportPosition(49) <= table.viewport().height() - table.rowHeight(49)


def test_the_window_names_no_options(user, write, capsys):
    path = write(prices(100))
    main(["fit", str(path), "--rounds", "1"])
    assert "(--task classes on the command line)" in capsys.readouterr().err
    user.open(path)
    assert "They can be read as classes." in user.dialog.notes.text()
    user.click("Open")
    assert "They can be read as classes." in user.points.heading.summary.toolTip()


@pytest.mark.parametrize(("rows", "rate"), [(60, 1), (61, 0.2)])
def test_real_numbers_open_at_a_lower_rate(user, write, rows, rate):
    user.open(write(prices(rows)))
    user.click("Open")
    assert user.points.settings.rate.value() == rate
