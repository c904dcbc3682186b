X = "".join(f"{i * 7 % 5}.5,{i}.25\n" for i in range(6))
Y = "cat\ndog\ndog\ncat\ndog\ndog\n"


def test_the_partners_are_found_and_the_positive_class_is_chosen(user, write):
    for name, text in (("y_train.csv", Y), ("X_test.csv", X), ("y_test.csv", Y)):
        write(text, name)
    user.open(write(X, "X_train.csv"))
    assert "6 to train, 6 to test. 2 classes" in user.dialog.summary.text()
    assert "The labels are from “y_train.csv”" in user.dialog.notes.text()
    user.pick("Positive class", "cat")
    user.press("Return")
    dataset = user.points.session.document.dataset
    assert (dataset.classes, dataset.test.labels.tolist()) == (("dog", "cat"), [1, 0, 0, 1, 0, 0])


def test_a_partner_of_another_length_is_refused_until_another_is_chosen(user, write):
    write(Y + "cat\n", "y.csv")
    user.open(write(X, "X.csv"))
    assert "has 6 rows, but “y.csv” has 7 labels" in user.dialog.problem.text()
    user.pick("Labels in", "This table")
    assert "6 to train. Labels" in user.dialog.summary.text()
    user.pick("Labels in", "Another file…")
    user.choose_file(write(Y, "answers.txt"))
    assert "6 to train. 2 classes" in user.dialog.summary.text()


def test_a_flag_is_offered_as_the_split(user, write):
    user.open(write("w,part,class\n1.5,train,a\n2.5,train,b\n3.5,test,b\n4.5,train,a\n"))
    user.pick("Test rows", "As marked in “part”")
    assert "3 to train, 1 to test" in user.dialog.summary.text()


WIDE = "a,b,c,kind\n" + "".join(
    f"{i * 7 % 11},{i * 3 % 7},{i * 5 % 13}.5,{'pq'[i % 11 > 4]}\n" for i in range(120)
)


def test_a_test_file_with_the_same_columns_is_used(user, write):
    write("".join(WIDE.splitlines(keepends=True)[:8]), "test.csv")
    user.open(write(WIDE, "train.csv"))
    assert "120 to train, 7 to test" in user.dialog.summary.text()


def test_a_test_file_without_labels_is_only_offered(user, write):
    write("a,b,c\n1,2,3.5\n2,3,4.5\n", "test.csv")
    user.open(write(WIDE, "train.csv"))
    assert "to test" in user.dialog.summary.text() and "120 to train" not in user.dialog.summary.text()


def test_other_test_rows_do_not_count_as_a_choice_of_axes(user, write):
    # The two telling features of all rows are not those of the half that is left to train on.
    rows = [f"{i * 7 % 11},{i * 3 % 7},{i * 5 % 13},{i * 9 % 17},{'pq'[i * i % 7 > 2]}\n" for i in range(24)]
    user.open(write("a,b,c,d,kind\n" + "".join(rows)))
    before = user.dialog.across.value, user.dialog.up.value
    user.pick("Test rows", "Hold out 50%")
    assert (user.dialog.across.value, user.dialog.up.value) != before
    user.click("Open")
    assert not user.points.session.view.plane


def test_a_real_table_opens_on_its_result_and_an_exercise_at_its_start(user, write):
    for rows, at_end in ((120, True), (20, False)):
        user.open(write("".join(WIDE.splitlines(keepends=True)[: rows + 1]), f"{rows}.csv"))
        user.click("Open")
        session = user.points.session
        assert session.frame.round == (session.run.rounds if at_end else 0) and session.run.rounds
