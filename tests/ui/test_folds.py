import json
import threading

import numpy as np

from boostviz.document.document import Document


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
    assert len(json.loads((tmp_path / "model.json").read_text())["boosters"][0]["learners"]) == 2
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
    user.click("Use B on the Points tab")
    assert user.space.tab is user.points and user.points.session.document.settings == tab.compared[1]
    user.press("Ctrl+Z")
    assert user.points.session.document.settings == before
