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
