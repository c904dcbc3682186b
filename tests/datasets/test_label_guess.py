import pytest

from boostviz.datasets.tables.assembly import known_labels, with_test_table
from boostviz.datasets.tables.loading import load_table, open_table
from boostviz.datasets.tables.values import Reading


def table(header, row, rows=24):
    lines = [",".join(map(str, row(i))) for i in range(rows)]
    return "\n".join([header, *lines] if header else lines) + "\n"


def size(i):
    return i * 37 % 101 / 10 + 0.05


def word(i):
    return ["no", "yes"][i % 3 == 0]


def hot(i, count=3):
    return [int(i % count == k) for k in range(count)]


@pytest.mark.parametrize(
    ("header", "row", "rows", "label", "features"),
    [
        ("w,ripe,remark", lambda i: (size(i), word(i), "ok"), 24, "ripe", "w"),
        ("w,ripe,batch", lambda i: (size(i), word(i), 7), 24, "ripe", "w batch"),
        ("w,ripe,label", lambda i: (size(i), word(i), "ok"), 24, "ripe", "w"),
        ("y,x1,is_train", lambda i: (i % 11, size(i), int(i < 40)), 66, "y", "x1"),
        ("w,ripe,part", lambda i: (size(i), word(i), ["train", "test"][i > 5]), 8, "ripe", "w"),
        ("w,ripe,train", lambda i: (size(i), word(i), "TF"[i > 25]), 40, "ripe", "w"),
        ("w,age,test", lambda i: (size(i), 20 + i * 7 % 23, i % 2), 60, "test", "w age"),
        ("w,training,hired", lambda i: (size(i), i % 2, word(i)), 60, "hired", "w training"),
        ("t,ill,pulse", lambda i: (size(i), i % 2, 60 + i * 7 % 30), 90, "ill", "t pulse"),
        ("price,w,garage", lambda i: (900 + i * 37 % 101, size(i), word(i)), 40, "price", "w garage"),
        ("garage,price,w", lambda i: (word(i), size(i + 1) * 9, size(i)), 40, "garage", "price w"),
        (
            "w,garage,price,h",
            lambda i: (size(i), word(i), size(i + 1), size(i + 2)),
            40,
            "price",
            "w garage h",
        ),
        ("w,kind_a,kind_b,kind_c", lambda i: (size(i), *hot(i)), 9, "kind", "w"),
        ("w,c_a,c_b,c_c,class", lambda i: (size(i), *hot(i), word(i // 2)), 24, "class", "w c_a c_b c_c"),
        ("w,a,b,c,class", lambda i: (size(i), *hot(i), i % 3), 24, "class", "w"),
        ("w,class_id,class", lambda i: (size(i), i % 2, "ab"[i % 2]), 6, "class", "w"),
        ("w,code,class", lambda i: (size(i), i % 2, "ab"[i % 2]), 40, "class", "w"),
        ("w,wings,class", lambda i: (size(i), i % 2, "ab"[i % 2]), 14, "class", "w wings"),
        ("wings,class", lambda i: (i % 2, "ab"[i % 2]), 40, "class", "wings"),
        ("dose,w,class", lambda i: (i + 1, size(i), "ab"[i > 11]), 24, "class", "dose w"),
        ("obs,w,class", lambda i: (i + 1 + (i > 9), size(i), word(i)), 24, "class", "w"),
        ("Punkt,w,class", lambda i: ("ABCDE"[i], size(i), word(i)), 5, "class", "w"),
    ],
)
def test_label_and_features(write, header, row, rows, label, features):
    dataset = load_table(write(table(header, row, rows)))
    assert (dataset.label, [feature.name for feature in dataset.features]) == (label, features.split())


def test_a_close_call_names_the_runner_up_and_a_clear_one_does_not(write):
    def notes(header):
        return " ".join(load_table(write(table(header, lambda i: (size(i), size(i + 1), word(i))))).notes)

    assert "“garage” is a guess; the runner-up is “price”" in notes("w,price,garage")
    assert "guess" not in notes("w,price,class") + notes("w,h,garage")


def test_one_of_the_one_hot_columns_as_the_label_takes_the_others_out(write):
    path = write(table("w,kind_a,kind_b,kind_c,h", lambda i: (size(i), *hot(i), size(i + 1))))
    for label, classes in (("kind_b", ("0", "1")), ("kind", ("a", "b", "c"))):
        dataset = load_table(path, label)
        assert (dataset.classes, [feature.name for feature in dataset.features]) == (classes, ["w", "h"])


@pytest.mark.parametrize(
    ("header", "test"),
    [
        ("w,kind_a,kind_b,kind_c", "kind_c,kind_a,w,kind_b\n1,0,2.5,0\n0,1,3.5,0\n"),
        ("", "2.5,0,0,1\n3.5,1,0,0\n"),
    ],
)
def test_one_hot_labels_in_other_files_that_lack_a_class(write, header, test):
    dataset = load_table(write(table(header, lambda i: (size(i), *hot(i)))))
    rows = open_table(write(test, "other.csv"))
    assert with_test_table(dataset, rows, Reading()).test.labels.tolist() == [2, 0]
    assert known_labels(rows, dataset, []).tolist() == [2, 0]
