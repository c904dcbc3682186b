import json
import threading
from dataclasses import replace

import numpy as np
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from boostviz.cli.main import main
from boostviz.document.document import Document
from boostviz.engine.validation import Validation
from boostviz.ui.plots.score_plot import ScorePlot
from boostviz.ui.shell.controls.timeline import Timeline


def test_the_suggested_round_follows_the_settings_and_can_be_used(user, tmp_path, write):
    user.click("Errors")
    best = user.points.session.document.cross_validate(50, 5).error.round(9).argmin() + 1
    assert "commonest class 43.8%" in user.detail.chart.accessibleDescription()
    user.click(f"Go to round {best}")
    assert user.title == f"Round {best} of 50"
    user.type("Rounds", "3")
    assert user.detail.bar.text.text().startswith("5 folds suggest round 3:")
    user.press("Home", "Right", "Right")
    user.window.export("model")
    user.click("Stop at round 2, as on screen")
    user.click("Save…")
    user.choose_file(tmp_path / "model.json")
    assert len(json.loads((tmp_path / "model.json").read_text("utf-8"))["boosters"][0]["learners"]) == 2
    user.menu("File", "Apply the model to a file…")
    names = ",".join(feature.name for feature in user.points.session.document.features)
    user.choose_file(write(f"{names}\n5,1\n1,5\n"))
    user.click("Stop at round 2, as on screen")
    user.click("Write…")
    user.choose_file(tmp_path / "out.csv")
    assert "using 2 rounds" in user.message


def test_long_folds_wait_for_a_click_and_can_be_cancelled(user, monkeypatch):
    monkeypatch.setattr("boostviz.explain.validation._CHEAP_LEARNERS", 10)
    gate = threading.Event()
    real = Document.cross_validate
    monkeypatch.setattr(Document, "cross_validate", lambda *given: gate.wait(20) and real(*given))
    user.click("Errors")
    user.click("Cross-validate", wait=False)
    user.window.transport.cancel_work()
    gate.set()
    user.settle()
    assert user.detail.bar.text.text() == "Cross-validation was cancelled."
    user.click("Cross-validate")
    assert "folds suggest" in user.detail.bar.text.text()
    user.type("Rounds", "40")
    assert "5 folds" not in user.detail.chart.accessibleDescription()


def test_compare_judges_the_difference_and_hands_over_the_winner(user):
    user.type("Rounds", "4")
    before = user.points.session.document.settings
    user.click("Compare with…")
    tab = user.space.tab
    errors = [session.document.cross_validate(4, 5).error[-1] for session in tab.sessions]
    assert np.argmin(errors) == 1
    assert f"B {100 * errors[1]:.3g}%" in tab.folds.text.text() and "the noise" in tab.folds.text.text()
    assert f"B on 5 folds {100 * errors[1]:.3g}%" in user.find(tab.folds_chart.title).accessibleDescription()
    user.click("Use B anyway")
    assert user.space.tab is user.points and user.points.session.document.settings == tab.compared[1]
    user.press("Ctrl+Z")
    assert user.points.session.document.settings == before


def test_compare_has_no_bands_for_a_few_rows(user, write):
    user.open(write("x,kind\n1,a\n2,b\n3,a\n4,b\n"))
    user.click("Open")
    user.click("Compare with…")
    assert user.space.tab.chart.isVisible() and not user.space.tab.folds_chart.isVisible()


def test_a_small_window_gives_its_room_to_the_curves(user):
    user.click("Errors")
    whole = user.detail.bar.text.text()
    user.window.resize(1024, 568)
    user.settle()
    user.until(lambda: user.detail.chart.box.height() > 0.45 * user.detail.height(), 2)
    assert user.detail.bar.text.text().startswith("Least:")
    assert user.detail.bar.text.toolTip() == whole
    assert "baseline" in user.detail.chart.accessibleDescription()


def test_exported_errors_have_the_folds(user, tmp_path):
    """The Errors panel is never opened here."""
    saved = tmp_path / "work.boostviz"
    user.press("End", "Ctrl+S")
    user.choose_file(saved)
    user.window.export("errors")
    user.click("Save…")
    user.choose_file(tmp_path / "window.png")
    export = ["export", str(saved), "--what", "errors", "-o"]
    for name, options in (("with.png", ["--folds", "5"]), ("without.png", []), ("a.svg", ["--folds", "3"])):
        assert main([*export, str(tmp_path / name), *options]) == 0
    window, with_folds, without = (
        Image.open(tmp_path / f"{name}.png").tobytes() for name in ("window", "with", "without")
    )
    assert window == with_folds != without
    words = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert all(part in words for part in ("3 folds", "commonest class", "suggested"))
    assert main(["export", "iris", "--folds", "5", "-o", str(tmp_path / "plot.png")]) != 0


def test_images_are_labelled_by_the_round_on_screen(user, tmp_path):
    random = np.random.default_rng(0)
    for index in range(40):
        folder = tmp_path / "images" / "ab"[index % 2]
        folder.mkdir(parents=True, exist_ok=True)
        Image.fromarray(random.integers(0, 256, (5, 5), np.uint8)).save(folder / f"{index}.png")
    saved, new = tmp_path / "work.boostviz", tmp_path / "new.npy"
    np.save(new, random.integers(0, 256, (30, 5, 5), np.uint8))
    assert main(["fit", str(tmp_path / "images"), "--rounds", "6", "--save", str(saved)]) == 0
    user.open(saved)
    user.press("Home", "Right", "Right")
    for answer, round in (("Stop at round 2, as on screen", "2"), ("Use all 6 rounds", "6")):
        user.menu("File", "Apply the model to a file…")
        user.click("Choose a file…")
        user.choose_file(new)
        user.click(answer)
        user.click("Save…")
        user.choose_file(tmp_path / f"{round}.csv")
        user.click("OK")
        main(["predict", str(saved), str(new), "--round", round, "-o", str(tmp_path / "command.csv")])
        assert (tmp_path / f"{round}.csv").read_bytes() == (tmp_path / "command.csv").read_bytes()


def test_a_test_file_with_other_shares_gets_its_own_baseline(user, reference):
    user.click("Errors")
    assert "test baseline" not in user.detail.chart.accessibleDescription()
    user.open(reference / "horse-colic" / "horseColicTraining2.txt")
    user.click("Open")
    user.click("Errors")
    legend = user.detail.chart.accessibleDescription()
    assert "commonest class 40.5%" in legend and "test baseline 29.9%" in legend


def compare_deep_with_stumps(user, monkeypatch, deep, stumps):
    """Each has these errors in its three rounds, and the stumps' folds scatter by a point."""

    def cross_validate(document, *_):
        errors = np.tile(deep, (5, 1))
        if document.settings.depth == 1:
            errors = np.add.outer([0.01, -0.01, 0.01, -0.01, 0], stumps)
        return Validation(errors, np.full(5, 0.2), 0.5, None)

    monkeypatch.setattr(Document, "cross_validate", cross_validate)
    user.type("Rounds", "3")
    user.click("Compare with…")
    tab = user.space.tab
    user.press("End")
    return tab.folds.text.text()


def test_compare_offers_the_simpler_settings_within_the_noise(user, monkeypatch):
    text = compare_deep_with_stumps(user, monkeypatch, [0.4, 0.3, 0.2], [0.4, 0.3, 0.21])
    assert text.startswith("No clear winner, so take the simpler A.")
    assert "at round 3: A 21%, B 20%. B leads A by 1.0 ± 1.3 points, within the noise" in text
    user.click("Use B anyway")
    assert user.points.session.document.settings.depth == 2
    user.click("Compare")
    user.click("Use A on the Points tab")
    assert user.points.session.document.settings.depth == 1


def test_equal_errors_are_no_lead(user, monkeypatch):
    text = compare_deep_with_stumps(user, monkeypatch, [0.4, 0.3, 0.2], [0.4, 0.3, 0.2])
    assert "A 20%, B 20%. A and B are level." in text


def test_any_card_can_be_adopted(user):
    user.click("Compare with…")
    user.click("Add settings")
    card = user.space.tab.contestants[2]
    for control in (card.edit, card.use):
        QTest.mouseClick(control, Qt.MouseButton.LeftButton)
    user.settle()
    assert user.space.tab is user.points and user.points.session.document.settings.algorithm == "real"
    assert not card.edit.popup.isVisible()


def test_a_lead_in_numbers_is_rounded_to_its_noise(user, monkeypatch):
    def cross_validate(document, *_):
        errors = np.full((5, 50), 170.123)
        if document.settings.learning_rate == 0.1:
            errors += 9.5809 + np.array([[14], [-14], [14], [-14], [0]])
        return Validation(errors, np.full(5, 0.2), 300.0, None)

    monkeypatch.setattr(Document, "cross_validate", cross_validate)
    user.click("Diabetes")
    user.click("Compare with…")
    assert user.space.tab.compared[1].learning_rate == 0.05
    assert "A 180, B 170. B leads A by 10 ± 19, within the noise." in user.space.tab.folds.text.text()


def test_compare_says_when_stopping_earlier_turns_the_verdict(user, monkeypatch):
    text = compare_deep_with_stumps(user, monkeypatch, [0.4, 0.3, 0.2], [0.4, 0.1, 0.25])
    assert text.startswith("A is better.") and text.count("the noise") == 1
    assert "best, rounds 2 (A), 3 (B): A 10%, B 20%. A leads B by 10.0 ± 1.3 points" in text
    user.click("Use A with 2 rounds")
    assert user.title == "Round 2 of 2"


def test_apply_states_its_plan_and_keeps_a_tuned_round(user, write):
    session = user.points.session
    names = ",".join(feature.name for feature in session.document.features)

    def plan():
        user.menu("File", "Apply the model to a file…")
        user.choose_file(write(f"{names}\n5,1\n1,5\n"))
        text = user.dialog.plan.text()
        user.click("Cancel")
        return text

    user.click("Errors")
    user.press("Home", "Right", "Right")
    assert plan().startswith("Uses 50 of the model's 50 rounds.")
    best = session.frame.folds.result.suggested_round()
    user.click(f"Go to round {best}")
    assert best < 50 and plan().startswith(f"Uses {best} of")
    session.edit(replace(session.document, threshold=0.3), "threshold")
    user.press("Home", "Right", "Right")
    assert plan().startswith("Uses 2 of") and plan().endswith("above 0.3.")
    user.press("Home")
    assert plan().startswith("Uses 50 of")


def test_high_errors_and_a_small_window_leave_the_words_clear(user, reference, monkeypatch):
    user.open(reference / "tables" / "winequality-red.csv")
    user.click("Open")
    timeline = user.window.findChild(Timeline)

    def upper_right():
        width = timeline.width()
        return timeline.grab().toImage().copy(width - 200, 0, 200, timeline.height() // 3)

    with_readings = upper_right()
    monkeypatch.setattr(Timeline, "_draw_readings", lambda *_: None)
    assert upper_right() == with_readings
    user.window.resize(1024, 568)
    user.click("Compare with…")
    plot = user.space.tab.contestants[0].findChild(ScorePlot)
    assert 0 < plot.up.label.boundingRect().width() <= plot.up.height()
