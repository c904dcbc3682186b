from dataclasses import replace

import numpy as np
import pytest

from boostviz.cli.main import main
from boostviz.datasets import edits, typed
from boostviz.datasets.tables.assembly import with_test_table
from boostviz.datasets.tables.loading import open_table, table_dataset
from boostviz.datasets.tables.values import Reading
from boostviz.document import storage
from boostviz.document.document import Document
from boostviz.document.work import Page, Work
from boostviz.errors import InputError

POINTS = "name,x,y,class\nA,1,5,+\nB,5,5,+\nC,3,3,-\nD,1,1,+\nÉ,5,1,+\n"


@pytest.fixture
def read(write):
    return lambda content, **options: table_dataset(open_table(write(content)), **options)


def names(dataset, test=False):
    return [dataset.row_name(row, test) for row in range(len(dataset.rows(test)))]


def table(header, first_cells, rows=30):
    return f"{header},x,class\n" + "".join(f"{first_cells(r)},{r + 1},{'ab'[r % 2]}\n" for r in range(rows))


@pytest.mark.parametrize(
    "content, second, features",
    [
        (POINTS, "B", 2),
        (table("id", lambda r: f"{r + 6:03}"), "007", 1),
        (table("id,Name", lambda r: f"{r},Ann {r}"), "Ann 1", 1),
        (table("remark,id", lambda r: f"seen {r} times,k{r}"), "k1", 1),
        (table("remark", lambda r: f"seen {r} times"), "seen 1 times", 1),
        (table("id", lambda r: 50 + r // 2), "2", 1),
        (table("name", lambda r: "pq"[r // 15]), "2", 2),
        (table("id", lambda r: f"k{r}", 10_001), "2", 1),
        ("name,class\nA,+\nB,-\n", "2", 1),
    ],
    ids=range(9),
)
def test_the_guess(read, content, second, features):
    dataset = read(content)
    assert (dataset.row_name(1), len(dataset.features)) == (second, features)


def test_any_column_names_the_rows_on_request(read):
    assert names(read(POINTS, names="y")) == list("55311")
    assert read(table("id", lambda r: f"k{r}", 10_001), names="id").row_name(10_000) == "k10000"
    with pytest.raises(InputError, match="cannot hold the names"):
        read(POINTS, names="class", label="class")


@pytest.mark.parametrize("header, prefix", [("id", "k"), ("z", "")])
def test_a_hold_out_renames_no_row(read, header, prefix):
    split = (
        read(table(header, lambda r: f"k{r + 1}" if prefix else r % 3)).with_holdout(0.5).with_holdout(0.3)
    )
    for test in (False, True):
        assert names(split, test) == [f"{prefix}{x:g}" for x in split.rows(test).columns[-1]]


def test_names_survive_edits_and_saving(read, write, tmp_path):
    dataset = with_test_table(
        read(POINTS), open_table(write("x,y,Name,class\n1,1,P,+\n2,2,Q,-\n")), Reading()
    )
    dataset = edits.add(edits.erase(dataset, np.array([1])), np.ones((2, 1)), 0)
    dataset = typed.set_cells(dataset, 0, 0, [["9"]])
    path = tmp_path / "named.boostviz"
    storage.save(path, Work.of(Page(Document(dataset))))
    back = storage.load(path).front.document.dataset
    assert (names(back), names(back, test=True)) == (list("ACDÉ5"), list("PQ"))

    damaged = replace(dataset, train=replace(dataset.train, names=dataset.train.names[:2]))
    storage.save(path, Work.of(Page(Document(damaged))))
    with pytest.raises(InputError, match="rows and names"):
        storage.load(path)


def test_an_exported_table_has_the_names(write, tmp_path, qapp):
    source, out = write(POINTS.replace("name", "who")), tmp_path / "weights.md"
    assert main(["export", str(source), "--names", "who", "--what", "weights", "-o", str(out)]) == 0
    assert [line.split()[1] for line in out.read_text("utf-8").splitlines()] == ["Name", ":--", *"ABCDÉ"]
