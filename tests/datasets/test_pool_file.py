import pytest

from boostviz.datasets import pools
from boostviz.datasets.tables.pool_file import read_pool
from boostviz.datasets.tables.source import open_source
from boostviz.errors import InputError

PLAIN = "classifier,A,B,Ç\nx<2,,x,x\nh 2,x,,\n"


@pytest.fixture
def read(write):
    return lambda text, encoding="utf-8": read_pool(open_source(write(text, encoding=encoding)))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (PLAIN, "utf-8"),
        (PLAIN.replace(",", ";").replace("\n", "\r\n"), "utf-8-sig"),
        (PLAIN.replace(",", "\t"), "utf-16"),
        ("sep=;\n" + PLAIN.replace(",", ";"), "utf-8"),
        ("Quiz 2,,,\n,,,\n" + PLAIN + ",,,\nSource: the tutor,,,\n", "utf-8"),
        ('"Classifier" , A , B , Ç,,\n\n"x<2", , X ,✓,,\n\nh 2,1', "utf-8"),
        (",classifier,A,B,Ç\n0,x<2,,x,x\n1,h 2,x,,\n", "utf-8"),
        ("| classifier | A | B | Ç |\n|---|---|---|---|\n| x<2 | | x | x |\n| h 2 | x | | |\n", "utf-8"),
    ],
)
def test_a_pool_reads_the_same_however_it_was_saved(read, text, encoding):
    pool = read(text, encoding)
    assert pools.classifier_names(pool) == ["x<2", "h 2"] and pools.point_names(pool) == ["A", "B", "Ç"]
    assert pool.train.columns.tolist() == [[0, 1, 1], [1, 0, 0]]


def test_lines_and_columns_that_may_be_no_part_of_it_are_named(read):
    assert read(PLAIN).notes == ()
    assert "“Source”, that misses no point" in read(PLAIN + "Source\n").notes[0]
    assert "“easy” on line 2, under the point “Note”" in read("classifier,A,Note\na,x,easy\nb,x,\n").notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "classifier,accuracy,kind\nsvm,0.9,a\ntree,0.8,b\n",
        "role,size,kind\nclassifier,,a\nregressor,2,b\n",
        "x,y\n1,2\n",
    ],
)
def test_other_tables_are_left_to_the_table_reader(read, text):
    assert read(text) is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("classifier,A,B\nh1,0,1\n", "Line 2 has “0” under “A”"),
        ("classifier,A,B\nh1,x,\n,,x\n", "Line 3 has marks, but"),
        ("classifier,A,B\nh1,,,x\n", "Line 2 has a mark beyond the last point"),
        ("classifier,A,A\nh1,x,\n", "Two points are called “A”"),
        ("classifier,A,B\nh1,x,\nh1,,x\n", "Two classifiers are called “h1”"),
        ("classifier,A,B\n", "at least one classifier"),
        ("classifier,A,B\n" + "".join(f"h{k},x,\n" for k in range(101)), "the limit is 100"),
        ("classifier," + ",".join(map(str, range(101))) + "\nh1,x\n", "the limit is 100"),
    ],
)
def test_a_faulty_pool_is_refused_by_its_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
