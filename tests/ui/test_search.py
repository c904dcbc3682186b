import pytest

TENTHS = "x,y\n" + "".join(f"{k / 10},{-1 if 3 < k < 8 else 1}\n" for k in range(1, 11))
YES_NO = "pain,ill\n" + "".join(
    f"{pair[0]},{pair[1]}\n" for pair in ["Yy", "Yy", "Yy", "Nn", "Nn", "Ny", "Yn"]
)


@pytest.fixture
def search_table(user, write):
    def opened(text):
        user.open(write(text))
        user.press("Return", "Right")
        user.click("Search")
        user.click("Table")
        return user.detail.table

    return opened


def marked(user, table):
    return [user.column(table, title)[table.currentIndex().row()] for title in ("Candidate", "")]


def test_the_marked_candidate_is_the_one_that_the_run_used(user, search_table):
    table = search_table(TENTHS)
    assert marked(user, table) == ["+1 where x ≤ 0.35", "tied best, chosen"]
    assert user.sentence.startswith("“+1 where x ≤ 0.35”")
    for text, standing in (("+1 where x > 0.75", "tied best, yours"), ("−1 everywhere", "dominated, yours")):
        user.click_cell(table, user.column(table, "Candidate").index(text), double=True)
        assert marked(user, table) == [text, standing] and user.sentence.startswith(f"Your stump “{text}”")


def test_a_cut_by_hand_marks_the_candidate_that_parts_the_rows_like_it(user, search_table):
    table = search_table(TENTHS)
    user.press("Alt+7")
    user.drag((0.72, 0.5))
    assert marked(user, table) == ["+1 where x > 0.75", "tied best, yours"]


def test_a_yes_no_column_has_each_stump_once(user, search_table):
    table = search_table(YES_NO)
    assert sorted(user.column(table, "Candidate")) == [
        "n everywhere",
        "y everywhere",
        "y where pain is N",
        "y where pain is Y",
    ]
    assert marked(user, table) == ["y where pain is Y", "best, chosen"]


def test_a_category_can_be_asked_whether_it_is_missing(user, search_table):
    table = search_table("colour,label\n" + "red,no\ngreen,no\nblue,no\nNA,yes\n" * 3)
    assert marked(user, table) == ["yes where colour is missing", "best, chosen"]
    assert user.sentence.startswith("“yes where colour is missing” alone misses 0 points")
    candidates = user.column(table, "Candidate")
    assert len(set(candidates)) == len(candidates) == 2 + 2 + 4 * 3
