"""The gallery's exercises, read off the window as a student would."""

import pytest
from PySide6.QtWidgets import QApplication


def rounds(user, *titles):
    user.click("Rounds")
    return [user.column(user.detail, title) for title in titles]


def test_heart_disease(user):
    assert "StatQuest" in user.look_at("Heart disease").toolTip()
    user.click("Heart disease")
    assert "StatQuest" in user.data_size
    first = [column[0] for column in rounds(user, "Stump", "ε", "α")]
    assert first == ["Yes where Patient Weight > 176", "1/8", "0.972955"]
    user.press("Right")
    user.click("Search")
    user.click("Table")
    table = user.detail.table
    gini = dict(zip(user.column(table, "Candidate"), user.column(table, "Impurity"), strict=True))
    stumps = "Chest Pain is No", "Blocked Arteries is No", "Patient Weight > 176"
    assert [gini[stump] for stump in stumps] == ["7/15", "1/2", "1/5"]
    user.click("Weights")
    user.click("Unnormalised")
    assert user.column(user.detail.table, "Scaled") == ["0.0472"] * 3 + ["0.3307"] + ["0.0472"] * 4
    assert user.column(user.detail.table, "w after") == ["1/14"] * 3 + ["1/2"] + ["1/14"] * 4


def test_heart_disease_draws_its_second_table_by_the_cumulative_weights(user):
    user.click("Heart disease")
    assert "Draws" not in user.detail_titles
    user.click("Resample")
    user.press("Right")
    user.click("Draws")
    user.type("Your draws", "1 2 3 4 5 6 7 8")
    user.press("Right")
    assert user.column(user.detail.table, "Cumulative")[:5] == [
        "0.0714",
        "0.1429",
        "0.2143",
        "0.7143",
        "0.7857",
    ]
    user.type("Your draws", "0.72 0.42 0.83 0.51 0.05 0.3 0.6 0.99")
    user.click("Drawn table")
    assert user.column(user.detail.table, "Row") == list("54641448")


def test_ten_tenths_with_its_seed_and_with_the_books_draws(user):
    stumps = ["+1 where x > 0.75", "+1 everywhere", "+1 where x ≤ 0.3"]
    user.click("Ten tenths")
    assert rounds(user, "Stump") == [stumps]
    user.type("Draws' seed", "1")
    assert rounds(user, "Stump") != [stumps]
    user.click("Draws")
    for drawn in ("1 4 5 6 6 7 7 7 8 10", "1 1 2 2 2 2 3 3 3 3", "2 2 4 4 4 4 5 6 6 7"):
        user.press("Right")
        user.type("Your draws", drawn)
        assert "fitted to your draws" in user.sentence
    found, errors, alphas = rounds(user, "Stump", "ε", "α")
    assert (found, errors[0], alphas[0]) == (stumps, "3/10", "0.423649")


@pytest.mark.parametrize(
    ("title", "stumps", "errors", "alphas"),
    [
        ("Ten points on a line", "x ≤ 2.5|x ≤ 8.5|x > 5.5", "3/10 3/14 2/11", "0.423649 0.649641 0.752039"),
        (
            "Ten points in the plane",
            "x ≤ 2.5|x ≤ 8.5|y > 6.5",
            "3/10 3/14 3/22",
            "0.423649 0.649641 0.922913",
        ),
    ],
)
def test_the_ten_points(user, title, stumps, errors, alphas):
    user.click(title)
    assert rounds(user, "Stump", "ε", "α", "Train") == [
        [f"+1 where {side}" for side in stumps.split("|")],
        errors.split(),
        alphas.split(),
        ["30%", "30%", "0%"],
    ]


def test_the_weights_of_all_rounds_are_one_table(user):
    user.click("Ten points on a line")
    user.click("Weights")
    user.click("All rounds")
    assert user.column(user.detail.table, "After 3") == ["1/8"] * 3 + ["11/108"] * 3 + ["7/108"] * 3 + ["1/8"]
    user.detail.table.setFocus()
    user.press("Ctrl+C")
    copied = QApplication.clipboard().text().splitlines()
    assert copied[0] == "Row\tStart\tAfter 1\tAfter 2\tAfter 3" and len(copied) == 11
    assert list(map(float, copied[1].split())) == pytest.approx([1, 1 / 10, 1 / 14, 1 / 22, 1 / 8])
    user.choose("View", "Rounds still to come")
    assert user.detail.table.model().columnCount() == 2
