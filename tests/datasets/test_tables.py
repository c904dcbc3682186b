import csv
import io
import json

import numpy as np
import openpyxl
import pytest

from boostviz import InputError, limits
from boostviz.datasets.dataset import UNSEEN
from boostviz.datasets.files import read_text
from boostviz.datasets.tables.assembly import with_test_table
from boostviz.datasets.tables.layout import Overrides
from boostviz.datasets.tables.loading import load_table, open_table, table_dataset
from boostviz.datasets.tables.roles import Role
from boostviz.datasets.tables.values import Reading

HEADER = ["größe", "weight kg", "colour", "kind"]
ROWS = [
    [
        f"{1 + i * 37 % 23 / 8:g}",
        "NA" if i % 9 == 4 else str(50 + i * 7 % 31),
        ["grün", "weiß", "red"][i % 3],
        ["No", "Yes"][i * i % 3],
    ]
    for i in range(30)
]


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


CLEAN = written([HEADER, *ROWS])
COMMAS = [HEADER, *([cell.replace(".", ",") for cell in row] for row in ROWS)]
FORMS = {
    "semicolons": written([HEADER, *ROWS], delimiter=";"),
    "tabs": written([HEADER, *ROWS], delimiter="\t"),
    "bars": written([HEADER, *ROWS], delimiter="|"),
    "aligned": "".join(
        "".join(f"{f'{chr(34)}{cell}{chr(34)}' if ' ' in cell else cell:>14}" for cell in row) + "\n"
        for row in [HEADER, *ROWS]
    ),
    "decimal commas": written(COMMAS, delimiter=";"),
    "decimal commas in quotes": written(COMMAS),
    "decimal commas and tabs": written(COMMAS, delimiter="\t"),
    "all quoted": written([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
    "comma and space": CLEAN.replace(",", ", "),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.strip(),
    "title": "Survey results, spring\n\n" + CLEAN,
    "padded title": "Survey,,,\nExported,2020-01-05,,\n,,,\n" + CLEAN,
    "group names": "body,body,look,\n" + CLEAN,
    "sep line": "sep=;\n" + written([HEADER, *ROWS], delimiter=";"),
    "comments and fence": "```csv\n# made by hand\n" + CLEAN + "```\n",
    "empty rows": CLEAN.replace("Yes\n", "Yes\n\n  \n,,,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separator in the header": CLEAN.replace("\n", ",\n", 1),
    "pandas index": written([["", *HEADER], *([i, *row] for i, row in enumerate(ROWS))]),
    "R row names": written([HEADER, *([f"r{i}", *row] for i, row in enumerate(ROWS))], delimiter=" "),
    "id column": written([["PatientID", *HEADER], *([i // 2 + 900, *row] for i, row in enumerate(ROWS))]),
    "free text": written(
        [["remark", *HEADER], *([f"seen,\non day {i}", *row] for i, row in enumerate(ROWS))]
    ),
    "spellings": CLEAN.replace("Yes", " yes", 2).replace("No\n", "No.\n", 1).replace("grün", "gru\u0308n", 1),
    "other missing marks": CLEAN.replace("NA", "?", 1).replace("NA", "", 1).replace("NA", "-"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
}


def assert_same(found, expected):
    assert (found.features, found.label, found.classes) == (
        expected.features,
        expected.label,
        expected.classes,
    )
    np.testing.assert_array_equal(found.train.columns, expected.train.columns)
    np.testing.assert_array_equal(found.train.labels, expected.train.labels)


def test_the_clean_file(write):
    table = load_table(write(CLEAN))
    assert [(each.name, each.categories) for each in table.features] == [
        ("größe", None),
        ("weight kg", None),
        ("colour", ("grün", "red", "weiß")),
    ]
    assert table.class_counts() == {"No": 10, "Yes": 20} and table.train.lines[4] == 6
    np.testing.assert_array_equal(table.train.columns[:, 4], [2.25, np.nan, 2])


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_one_table_read_alike(write, form):
    assert_same(load_table(write(FORMS[form], "other")), load_table(write(CLEAN)))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_a_german_export_with_few_words(write, encoding):
    rows = (
        f"K-{i};{('Nord', 'Süd', 'Ost')[i % 3]};{200 + 7 * i},60 €;{('ja', 'nein')[i % 2]}"
        for i in range(400)
    )
    table = load_table(write("\r\n".join(["Kundennr;Region;Umsatz;Gekündigt", *rows]).encode(encoding)))
    assert table.label == "Gekündigt" and table.features[0].categories == ("Nord", "Ost", "Süd")
    assert table.train.columns[1, :2].tolist() == [200.6, 207.6]


def test_a_column_with_no_number_is_never_read_as_all_missing(write):
    table = open_table(write("day,x,label\n" + "".join(f"{d}.5.2020,{d},{d % 2}\n" for d in range(1, 9))))
    with pytest.raises(InputError, match="“day” should hold numbers, but has none: line 2"):
        table_dataset(table, roles={"day": Role.NUMBER}, reading=Reading(strays_missing=True))


def test_a_column_with_gaps_is_an_unlikely_label(write):
    rows = (
        f"{('low', 'mid', 'high')[i % 3]},{i}.5,{('DE', 'FR', '', 'DE')[i % 4]},{i}.25" for i in range(40)
    )
    assert load_table(write("\n".join(["tier,moisture,origin,weight", *rows]))).label == "tier"


def test_a_short_row_under_a_short_header_is_refused(write):
    with pytest.raises(InputError):
        load_table(write("a,b\n1,2,x\n3,4,y\n5\n6,7,x\n"))


def test_text_that_ends_inside_a_character_is_refused(write):
    with pytest.raises(InputError, match="cut short"):
        read_text(write(("0.5 " * 50).encode("utf-16") + b"9"))


def test_a_workbook(write, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Data")
    for row in [
        ["Survey"],
        [],
        HEADER,
        *([float(a), None if b == "NA" else int(b), c, d] for a, b, c, d in ROWS),
    ]:
        sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    found = load_table(tmp_path / "book.xlsx")
    assert_same(found, load_table(write(CLEAN)))
    assert found.train.lines[0] == 4 and found.notes[0] == "Read the sheet “Data”; there is also “Sheet”."


def test_a_workbook_with_real_numbers_beside_numbers_typed_as_text(tmp_path):
    book = openpyxl.Workbook()
    for row in [["x", "z", "y"], ["1,5", 1.125, "a"], ["2,5", 2.375, "b"]]:
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    assert load_table(tmp_path / "book.xlsx").train.columns.tolist() == [[1.5, 2.5], [1.125, 2.375]]


def test_percentages_are_not_matched_with_bare_numbers(write):
    train = load_table(write("x,y\n10%,a\n70%,b\n"))
    with pytest.raises(InputError, match="% sign in only one"):
        with_test_table(train, open_table(write("x,y\n0.75,b\n")), Reading())


def test_gbk_text(write):
    text = "颜色,甜度,好吃\n" + "青绿,0.5,是\n乌黑,0.7,否\n浅白,0.2,是\n" * 6
    assert load_table(write(text, "水果.csv", "gbk")).class_counts() == {"否": 6, "是": 12}


def test_oddities_late_in_a_long_file_keep_their_lines(write):
    lines = [f"{i % 97 / 4},{i % 13},{'ab'[i % 2]}" for i in range(90_000)]
    lines[40_000], lines[60_000], lines[70_000] = "\nNA,3,a", '1.5,2,"b\n"', "2.5,7,ç"
    table = load_table(write("p,q,kind\n" + "\n".join(lines)))
    assert table.class_counts() == {"a": 44_998, "b": 45_001, "ç": 1}
    assert np.isnan(table.train.columns[0, 40_000]) and table.train.lines[-1] == 90_003
    lines[80_000] = "1.5,1o,a"
    with pytest.raises(InputError, match="Line 80004: “1o” in column “q”"):
        load_table(write("p,q,kind\n" + "\n".join(lines)))


@pytest.mark.parametrize(
    ("text", "label", "features"),
    [
        (
            "species,mass,year\n" + "".join(f"{'ab'[i % 2]},{i * 1.5},{2007 + i % 3}\n" for i in range(30)),
            "species",
            ["mass", "year"],
        ),
        ("x,y,c\n1,5,+\n2,2,+\n3,1,-\n4,6,-\n", "c", ["x", "y"]),
        ("x,y\n" + "".join(f"{i},{1 if i % 4 else -1}\n" for i in range(10)), "y", ["x"]),
        ("a,a,b\n1,2,p\n3,1,q\n", "b", ["a", "a (2)"]),
        ("outlook,windy,play\nsunny,no,no\nrain,yes,no\nsunny,yes,yes\n", "play", ["outlook", "windy"]),
        (
            "".join(f"{1000025 + 131 * (i * 7 % 29)},{i % 10},{i % 7},{2 + i % 2 * 2}\n" for i in range(30)),
            "column 4",
            ["column 2", "column 3"],
        ),
        ("doors,kind\n" + "2,a\n3,b\n4,a\n5more,b\n" * 5, "kind", ["doors"]),
        ("sender,link,spam\nknown,yes,ham\nunknown,yes,spam\nknown,no,ham\n", "spam", ["sender", "link"]),
        ("2019,2020,passed\n1,2,1\n3,1,0\n2,2,1\n", "passed", ["2019", "2020"]),
        ("0,1\n1.5,a\n2.5,a\n3.5,b\n", "1", ["0"]),
        ("Table 1, tennis\nwind,play\n" + "weak,yes\nstrong,no\n" * 3, "play", ["wind"]),
        ("| a | y |\n|---|---|\n| 1 | p |\n| –2 | q |\n| 3 | q |\n", "y", ["a"]),
    ],
)
def test_roles_are_guessed(write, text, label, features):
    table = load_table(write(text))
    assert (table.label, [feature.name for feature in table.features]) == (label, features)


def test_numbers_as_people_write_them(write):
    table = load_table(write('price,share,kind\n"$1,200.50",12%,1\n$30,−3%,1.0\n$0,0.5%,2\n'))
    assert table.train.columns.tolist() == [[1200.5, 30, 0], [12, -3, 0.5]] and table.class_counts() == {
        "1": 2,
        "2": 1,
    }


def test_unlabelled_rows_are_reported(write):
    assert load_table(write("x,kind\n1,a\n2,\n3,b\n4,NA\n")).notes == (
        "2 rows have no label and cannot be used (first on line 3).",
    )


def test_case_can_be_kept(write):
    table = open_table(write("gene,kind\nAA,p\nAa,q\naa,p\nAa,q\n"))
    assert "counted “AA” as “Aa”" in table_dataset(table).notes[0]
    assert len(table_dataset(table, reading=Reading(match_case=True)).features[0].categories) == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("\n \n", "holds no table"),
        ("a,b,c\n", "no data rows"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
        (b"PK\x03\x04broken", "not a readable workbook"),
        ("x,kind\n1,a\n2,a\n", "only one class, “a”"),
        ("x,z,kind\n1,2,a\n3,b\n4,5,b\n6,7,a\n", "Line 3 has 2 cells"),
        ("x,kind\n1,a\n2,b\nthree,a\n4,b\n", "Line 4: “three” in column “x”"),
        ("x,kind\n1,a\n2,b\ninf,a\n4,b\n", "Line 4: “inf”"),
        ('x,kind\n1,a\n2,b\n3,"a\n4,b\n', "Line 4 opens a quote"),
        ("x\tkind\n1,234\ta\n999\tb\n", "decimal mark or a thousands separator"),
        ("pay;kind\n1.200;a\n950;b\n", "“1.200” could have a decimal mark"),
        ("5.1x,3.5,a\n4.9,3.0,a\n6,2,b\n7,3,b\n", "Line 1: “5.1x”"),
        ("Homework 3, problem 2\nx,y\n1,1\n2,1\n3,0\n4,0\n", "title or units"),
        ("x,y\n1,5,a\n2,25,a\n3,75,b\n", "decimal comma in quotes"),
        ("x,0,1,2,3,4,5\ny,1,1,-1,-1,1,1\n", "on its side"),
        ("who,a,y\np,5,1\nq,6,0\np,2,1\nTotal,13,2\n", "Line 5 starts with “Total”"),
    ],
)
def test_bad_files_name_their_cause(write, content, cause):
    with pytest.raises(InputError, match=cause):
        load_table(write(content))


def test_an_override_settles_an_ambiguous_mark(write):
    table = open_table(write("x\tkind\n1,234\ta\n999\tb\n"), Overrides(decimal="."))
    assert table_dataset(table).train.columns.tolist() == [[1234, 999]]


@pytest.mark.parametrize("limit", ["FILE_BYTES", "ROWS", "COLUMNS", "CELLS"])
def test_limits_are_enforced(write, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(InputError, match="the limit is 3"):
        load_table(write(CLEAN))


def test_a_test_file_is_matched_by_name(write):
    clean = load_table(write(CLEAN))
    test = with_test_table(
        clean, open_table(write("KIND,colour,Weight_kg,größe\nyes,blue,1,2\nNo,RED,,3\n")), Reading()
    ).test
    np.testing.assert_array_equal(test.columns, [[2, 3], [1, np.nan], [UNSEEN, 1]])
    assert test.labels.tolist() == [1, 0]
    with pytest.raises(InputError, match="lacks the column “weight kg”"):
        with_test_table(clean, open_table(write("kind,colour,größe\nYes,red,1\n")), Reading())


def test_the_holdout_is_seeded_stratified_and_reversible(write):
    clean = load_table(write(CLEAN))
    split = clean.with_holdout(0.2, 1)
    assert np.bincount(split.test.labels).tolist() == [2, 4]
    assert split.test.lines.tolist() == split.with_holdout(0.5).with_holdout(0.2, 1).test.lines.tolist()
    assert split.test.lines.tolist() != clean.with_holdout(0.2, 2).test.lines.tolist()
    assert_same(split.with_holdout(0), clean)
    assert clean.with_holdout(0.99).trainable


def test_published_tables(reference):
    for entry in json.loads((reference / "tables/expected.json").read_text("utf-8")):
        table = load_table(reference / "tables" / entry["file"])

        def name(column):
            return column if isinstance(column, str) and column else f"column {(column or 0) + 1}"

        assert (table.label, table.class_counts(), len(table.train)) == (
            name(entry["label"]),
            entry["class_counts"],
            entry["rows"],
        )
        assert not {name(column) for column in entry["id_like_columns"]} & {
            feature.name for feature in table.features
        }
