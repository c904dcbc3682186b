import pytest

from boostviz.cli.arguments import command_parser
from boostviz.cli.main import main
from boostviz.cli.sources import page_from
from boostviz.errors import InputError

X = "".join(f"{i * 7 % 5}.5,{i}.25,1.{i},2.{i * 3 % 7}\n" for i in range(6))
NAMED_X = "a,b,c,d\n" + X
Y = [0, 1, 1, 0, 1, 1]


def lines(form, header=""):
    return header + "".join(
        form.format(i=i, y=y, n=1 - y, word=["cat", "dog"][y]) + "\n" for i, y in enumerate(Y)
    )


def dataset(*arguments):
    return page_from(command_parser("fit").parse_args(list(map(str, arguments)))).document.dataset


@pytest.mark.parametrize(
    "labels",
    [
        lines("{y}"),
        lines("{y}.000000e+00"),
        lines("{word}"),
        lines("a {word}"),
        lines("{word}", "animal\n"),
        lines("{y}", "0\n"),
        lines("{i},{y}", ",0\n"),
        lines("{i},{word}"),
        lines("r{i},{y}", "Id,ripe\n"),
        lines("{y},{i},seen", "ripe,id,remark\n"),
        lines("{n},{y}"),
        lines("{i},{n},{y}", ",cat,dog\n"),
        "0 1 1 0 1 1",
        "cat,dog,dog,cat,dog,dog\n",
    ],
)
def test_label_files_as_they_are_saved(write, labels):
    found = dataset(write(NAMED_X), "--labels", write(labels, "answers.txt"))
    assert (found.train.labels.tolist(), len(found.features), found.image_shape) == (Y, 4, None)


@pytest.mark.parametrize(
    "names",
    [
        "X_train.csv y_train.csv X_test.csv y_test.csv",
        "train_x.txt train_y.txt test_x.txt test_y.txt",
        "train.csv train_labels.csv test.csv test_labels.csv",
        "trainX.csv trainY.csv testX.csv testY.csv",
        "xtrain.csv ytrain.txt xtest.csv ytest.txt",
        "train_data.csv train_labels.csv test_data.csv test_labels.csv",
    ],
)
def test_the_partner_and_the_test_pair_are_found_and_named(write, names):
    paths = list(map(write, [X, lines("{y}"), X, lines("{n}")], names.split()))
    found = dataset(paths[0])
    assert (found.train.labels.tolist(), (1 - found.test.labels).tolist()) == (Y, Y)
    assert set(found.files) == set(paths)
    assert all(path.name in " ".join(found.notes) for path in paths[1:])
    assert dataset(paths[0], "--holdout", 0).test is None


@pytest.mark.parametrize(
    ("rows", "labels", "cause"),
    [
        (X, lines("{y}", "0\n"), "has 6 rows, but “y.csv” has 7 labels"),
        (NAMED_X, "ripe\n" + "a\nb\n" * 2 + "a\n", "has 5 labels under its header"),
        (X, lines("{i}", "id\n"), "only ids"),
        (X, lines("{y},{y}", "p,q\n"), "several columns"),
        (lines("{i},{i}.5", "id,w\n"), "id,y\n1,a\n0,b\n2,a\n3,b\n4,a\n5,b\n", "same order"),
    ],
)
def test_a_partner_that_does_not_fit_is_refused(write, rows, labels, cause):
    write(labels, "y.csv")
    with pytest.raises(InputError, match=cause):
        dataset(write(rows, "X.csv"))


def test_a_table_with_its_own_label_needs_no_partner(write):
    write("cat\ndog\n", "labels.csv")
    assert dataset(write(lines("{i}.5,{y}", "w,class\n"), "data.csv")).label == "class"


def test_predict_scores_by_the_partner_and_never_replaces_it(write, tmp_path, capsys):
    rows, labels, model = write(X, "X.csv"), write(lines("{y}"), "y.csv"), str(tmp_path / "m.boostviz")
    assert main(["fit", str(rows), "--save", model]) == 0
    capsys.readouterr()
    assert main(["predict", model, str(rows), "-o", str(labels)]) == 2
    assert "The labels are from “y.csv”" in capsys.readouterr().err
    assert labels.read_text("utf-8") == lines("{y}")


def test_a_flag_splits_and_either_class_can_be_positive(write):
    path = write("w,is_test,class\n1.5,0,a\n2.5,0,b\n3.5,1,b\n4.5,0,a\n")
    found = dataset(path, "--split", "is_test", "--positive", "a")
    assert (found.classes, found.train.labels.tolist()) == (("b", "a"), [1, 0, 1])
    assert (found.test.columns.tolist(), found.test.labels.tolist()) == ([[3.5]], [0])
    with pytest.raises(InputError, match="no class “c”"):
        dataset(path, "--positive", "c")
    with pytest.raises(InputError, match="does not split"):
        dataset(write("w,h,class\n1,0,a\n2,1,b\n"), "--split", "h")
