from dataclasses import replace

import pytest
from PySide6.QtGui import QGuiApplication

from boostviz.datasets.tables.loading import load_table
from boostviz.document.catalogue import built_in
from boostviz.document.document import Document
from boostviz.engine.learners.family import Stump
from boostviz.engine.settings import Settings


def own_rounds(user):
    return [text for text in user.column(user.detail, "Stump") if text.startswith("✎")]


@pytest.fixture
def iris(user):
    """With an own stump on petal width, which is on the horizontal axis."""
    user.points.start(built_in("iris"), (3, 2), 1)
    user.settle()
    user.points.intents.see(own_axes=True)
    user.click("Your turn")
    user.drag((1.25, 3))
    assert len(own_rounds(user)) == 1
    return user


@pytest.mark.parametrize(
    ("field", "text"), [("Points", "300"), ("Noise", "10"), ("Seed", "4"), ("Rate", "0.5")]
)
def test_a_stump_outlasts_other_points_of_the_same_shape(user, field, text):
    user.click("Your turn")
    user.drag((0.5, 0))
    before = user.points.session.document
    user.type(field, text)
    after = user.points.session.document
    assert user.dialog is None and after is not before
    assert after.choices == before.choices and len(own_rounds(user)) == 1


def test_a_stump_outlasts_hold_out_algorithm_depth_and_fewer_rounds(iris):
    iris.press("Right", "Right")
    iris.drag((1.65, 3))
    stumps = own_rounds(iris)
    iris.type("Test share", "20")
    iris.type("Seed", "3")
    iris.pick("Algorithm", "Gentle AdaBoost")
    iris.pick("Learner", "Depth 2 trees")
    iris.type("Rounds", "2")
    iris.type("Rounds", "9")
    iris.pick("Learner", "Stumps")
    iris.pick("Algorithm", "Discrete AdaBoost")
    assert iris.dialog is None and len(stumps) == 2 and own_rounds(iris) == stumps


def test_samme_asks_and_declining_restores_the_control(iris):
    iris.pick("Classes", "SAMME")
    assert iris.message == "This change drops 1 stump of your own. Go on?"
    iris.click("Cancel")
    assert iris.look_at("Classes").currentText() == "One vs rest" and len(own_rounds(iris)) == 1
    iris.pick("Classes", "SAMME")
    iris.click("Drop")
    assert iris.look_at("Classes").currentText() == "SAMME" and not own_rounds(iris)
    iris.press("Ctrl+Z")
    assert len(own_rounds(iris)) == 1


def test_an_algorithm_that_ends_samme_asks(iris):
    iris.pick("Classes", "SAMME")
    iris.click("Drop")
    iris.drag((0.8, 3))
    iris.pick("Algorithm", "Gentle AdaBoost")
    iris.click("Cancel")
    assert iris.look_at("Algorithm").currentText() == "Discrete AdaBoost" and len(own_rounds(iris)) == 1


def test_training_on_two_features_keeps_a_stump_on_one_of_them(iris):
    stumps = own_rounds(iris)
    iris.click("Train on these two")
    assert iris.dialog is None and len(iris.points.session.document.features) == 2
    assert own_rounds(iris) == stumps


def test_training_without_a_stumps_feature_asks(iris):
    iris.pick("Horizontal axis", iris.points.session.document.features[0].name)
    iris.click("Train on these two")
    iris.click("Cancel")
    assert len(iris.points.session.document.features) == 4 and len(own_rounds(iris)) == 1


def test_a_choice_in_an_earlier_round_asks_about_the_later_ones(iris):
    iris.press("Right")
    iris.drag((1.65, 3))
    iris.press("Left")
    iris.click("Use the best")
    assert "drops 1 stump" in iris.message
    iris.click("Cancel")
    assert len(own_rounds(iris)) == 2


def test_with_a_third_class_a_stump_stays_with_the_class_that_it_votes_for(user):
    user.click("Ten points in the plane")
    user.click("Your turn")
    user.drag((3.5, 3))
    stumps = own_rounds(user)
    user.press("Ctrl+T")
    user.click_cell(user.dialog.table, 10)
    QGuiApplication.clipboard().setText("5\t5\t2\n")
    user.press("Ctrl+V", "Esc")
    assert len(user.points.session.document.dataset.classes) == 3
    user.pick("Whose booster", "1 vs rest")
    assert own_rounds(user) == [stumps[0].replace("+1", "1")]


def test_a_preset_with_other_features_asks(user):
    user.click("Digits")
    tab = user.space.tab
    tab.start(
        replace(built_in("digits").prepared("pixels"), settings=Settings(2), choices={(1, 0): Stump(90, 0.5)})
    )
    user.settle()
    user.click("Classic recipe")
    user.click("Best accuracy")
    user.click("Cancel")
    assert user.look_at("Classic recipe").isChecked() and tab.session.document.choices


def test_when_three_classes_become_two_only_the_positive_one_keeps_its_stumps(user, write):
    dataset = load_table(write("x,label\n1,a\n2,a\n3,b\n4,c\n5,c\n"))
    own = {(1, 0): Stump(0, 1.5), (1, 2): Stump(0, 4.5)}
    user.points.start(Document(dataset, choices=own), round=1)
    user.settle()
    user.press("Ctrl+T")
    for answer, classes in (("Cancel", ("a", "b", "c")), ("Drop", ("a", "c"))):
        user.click_cell(user.dialog.table, 2)
        user.click("Delete rows")
        assert user.message == "This change drops 1 stump of your own. Go on?"
        user.click(answer)
        assert user.points.session.document.dataset.classes == classes
    assert own_rounds(user) == ["✎ c where x > 4.5"]
