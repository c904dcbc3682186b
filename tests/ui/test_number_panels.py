"""The settings, sentences and panels of gradient boosting, as a user meets them."""

import pytest
from PySide6.QtWidgets import QComboBox, QWidget

from boostviz.document import storage
from boostviz.document.catalogue import built_in
from boostviz.document.work import Page, Work


@pytest.fixture
def ten(user, tmp_path):
    document = built_in("ten-numbers")
    storage.save(tmp_path / "ten.boostviz", Work.of(Page.finished(document, document.train())))
    user.open(tmp_path / "ten.boostviz")
    user.press("End")
    return user


def offered(user, name):
    box = user.look_at(name)
    assert isinstance(box, QComboBox)
    return [box.itemText(k) for k in range(box.count())]


def settings_in_sight(user):
    form = user.points.settings
    return {field.accessibleName() for field in form.findChildren(QWidget) if field.isVisibleTo(form)}


def test_the_method_offers_what_suits_numbers(ten):
    assert offered(ten, "Algorithm") == ["Gradient boosting", "Newton boosting"]
    assert offered(ten, "Loss") == ["Squared", "Absolute", "Huber"]
    assert not {"Lines", "Circles"} & set(offered(ten, "Learner"))
    assert not {"λ", "Trim", "Resample", "Stop at zero error", "Cut by"} & settings_in_sight(ten)
    ten.pick("Loss", "Huber")
    assert "Huber loss" in ten.points.heading.method.caption and "δ" in ten.formulas
    ten.pick("Algorithm", "Newton boosting")
    assert offered(ten, "Loss") == ["Squared"]
    ten.type("λ", "4")
    ten.press("Home", "Right")
    assert ten.sentence.startswith("“+5.2193 everywhere”")  # 73.07/(10 + 4), which no cut improves on
    ten.pick("Start", "Best constant")
    ten.press("Home")
    assert "F₀ = mean of y = 7.3070" in ten.formulas


def test_classes_have_a_loss_only_under_a_gradient(user):
    assert not {"Loss", "Start", "λ"} & settings_in_sight(user)
    user.pick("Algorithm", "Newton boosting")
    assert {"Loss", "Start", "λ"} <= settings_in_sight(user)
    assert user.points.settings.loss.currentText() == "Logistic"
    user.press("Right")
    assert {"Residuals", "Margins", "H(x)"} <= set(user.detail_titles) and "%" in user.errors


def test_numbers_have_their_own_panels(ten):
    assert ten.errors == "training MSE 0.0172"
    assert ten.column(ten.detail, "Squares") == ["1.9300", "0.8007", "0.4780", "0.3056", "0.2289", "0.1722"]
    assert not {"Weights", "Margins", "ROC", "Confusion", "ε and α", "H(x)"} & set(ten.detail_titles)
    ten.click("The sum")
    ten.click("F(x)")
    assert ten.detail.text.toPlainText().startswith("F(x) = F₀ + f₁(x) + f₂(x)")
    ten.click("Largest misses")
    ten.click_cell(ten.detail.table, 0)
    ten.click("Point")
    assert ten.detail.verdict.text() == "Row 8 has y = 8.7000. Predicted: 8.9502"
    with pytest.raises(AssertionError):
        ten.menu("View", "Predicted labels")


def test_a_candidate_becomes_the_users_own_stump(ten):
    ten.press("Home", "Right")
    ten.click("Search")
    ten.click("Table")
    table = ten.detail.table
    row = ten.column(table, "Candidate").index("x > 1.5")
    assert ten.column(table, "Sum of squares")[row] == "15.723"
    ten.click_cell(table, row, double=True)
    assert ten.sentence.startswith("Your stump “+7.5011 where x > 1.5, else +5.5600”")
    assert (
        "has a sum of squares of 15.723. The search's stump has a sum of squares of 1.9300."
        in ten.points.bar.editing.hint.text()
    )


def test_only_a_method_with_votes_speaks_of_alpha(user):
    assert "ε and α" in user.detail_titles
    user.pick("Algorithm", "Gradient boosting")
    user.click("ε and leaf")
    assert "ε and α" not in user.detail_titles
    assert user.detail.up.labelText == "ε and leaf value"
