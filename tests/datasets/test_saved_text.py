import io
import random

import numpy as np
import pytest

from boostviz import InputError
from boostviz.datasets.files import read_text
from boostviz.datasets.tables.layout import Overrides
from boostviz.datasets.tables.loading import load_table, open_table

VALUES = [[1.5 + i, -0.25 * (i * 7 % 11) - 0.125, i % 2] for i in range(12)]
NAMES = ["width", "height", "ripe"]


def body(separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in VALUES)


def saved(header, **options):
    text = io.StringIO()
    np.savetxt(text, VALUES, header=header, **options)
    return text.getvalue()


def wide(text):
    return "".join(chr(ord(c) + 0xFEE0) if c in "0123456789.-" else c for c in text)


HEAD = "width,height,ripe\n"
FORMS = {
    "numpy": saved("width height ripe"),
    "numpy with no-break spaces": saved("width height ripe").replace(" ", "\u00a0", 2),
    "numpy with commas": saved("width,height,ripe", delimiter=","),
    "numpy with tabs": saved("width\theight\tripe", delimiter="\t"),
    "numpy with commas in the header only": saved("width, height, ripe"),
    "numpy with remarks": saved(
        'Made by hand\nsee "notes\nwidth height ripe\ncm cm -', footer="the very end"
    ),
    "comment above a header": "# made by hand\nwidth height ripe\n" + body(" "),
    "comments among the rows": HEAD + body().replace("\n", "\n# 9,9,1\n# odd, this\n", 2),
    "long preamble": "# a remark, in passing\n" * 500 + HEAD + body(),
    "units": HEAD + "cm,kg/m²,\n" + body(),
    "units with a dash": HEAD + "°C,%,-\n" + body(),
    "units for every column": HEAD + "mm,years,yes/no\n" + body(),
    "units in brackets": HEAD + "[ells],(hands),[-]\n" + body(),
    "unknown units": HEAD + "Ellen,Fuß,\n" + body(),
    "units between spaces": "width height ripe\ncm cm\n" + body(" "),
    "tab, then space": "width\theight ripe\n" + "".join(f"{a}\t {b} {c}  \n" for a, b, c in VALUES),
    "doubled tabs": "width\theight\tripe\n" + body("\t").replace("\t", "\t\t", 3),
    "some lines with tabs": "width height ripe\n" + body(" ").replace(" ", "\t", 12),
    "full-width digits": HEAD + wide(body()),
    "full-width commas": (HEAD + wide(body())).replace(",", "，"),
    "full-width spaces": (HEAD + wide(body())).replace(",", "\u3000"),
    "full-width decimal commas": HEAD.replace(",", ";") + wide(body(";")).replace("．", "，"),
}


@pytest.mark.parametrize("form", FORMS)
def test_text_as_it_is_saved(write, form):
    table = open_table(write(FORMS[form]))
    assert [column.name for column in table.columns] == NAMES
    assert np.transpose([column.numbers for column in table.columns]).tolist() == VALUES


def test_what_is_left_out_is_noted(write):
    def notes(form):
        return " ".join(load_table(write(FORMS[form])).notes)

    assert "comment on line 1 is taken as the header" in notes("numpy")
    assert "Line 2 is taken as units" in notes("units")
    assert "“# ”: 4, first on line 3" in notes("comments among the rows")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("# made by hand in May\n" + body(" "), ("", "", "")),
        ("# 7.5,2,1\n" + body(), ("", "", "")),
        ("# of rooms,height,ripe\n" + body(), ("# of rooms", "height", "ripe")),
        ("#,height,ripe\n" + body(), ("#", "height", "ripe")),
        ("# w (cm) h [m] ripe\n" + body(" "), ("w (cm)", "h [m]", "ripe")),
        ("1990,2005,c\n" + "1985,2001,a\n" * 11, ("", "", "")),
        ("m,g,ripe\n" + body(), ("m", "g", "ripe")),
        ("no,x,y\n" + "".join(f"# {i},{i},{i % 2}\n" for i in range(12)), ("no", "x", "y")),
        ("no,x,y\n" + "".join(f"#{i},{i},{i % 2}\n" for i in range(12)), ("no", "x", "y")),
        ("home town\ty\n" + "New York\ta\nSan Jose\tb\n" * 6, ("home town", "y")),
        ("mass\ty\n" + "5 kg\ta\n7 kg\tb\n" * 6, ("mass", "y")),
        ("x,z,y\nNA,?,g\n" + "1,2,a\n" * 11, ("x", "z", "y")),
        ("x,z,y\nm,m,a\n" + "1,2,a\n" * 11, ("x", "z", "y")),
    ],
)
def test_lookalikes_lose_no_row(write, text, names):
    table = open_table(write(text))
    assert (table.layout.names, len(table.lines)) == (names, 12)


def test_a_comment_is_no_header_if_the_user_says_so(write):
    table = open_table(write(FORMS["numpy"]), Overrides(header=False))
    assert (table.columns[0].name, len(table.lines)) == ("column 1", 12)


def test_a_slip_in_the_first_row_is_not_units(write):
    with pytest.raises(InputError, match="Line 2: “three”"):
        load_table(write("x,y\nthree,c\n1,a\n2,b\n3,a\n4,b\n"))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r'"bolt 2\", bent"', 'bolt 2", bent'),
        (r'"a \"b\""', 'a "b"'),
        (r'"C:\new\"', "C:\\new\\"),
        (r'"a\""b"', r"a\"b"),
        ('"a\n# b"', "a\n# b"),
    ],
)
@pytest.mark.parametrize("before", [2, 25_000])
def test_quotes_inside_cells(write, written, meant, before):
    table = open_table(write("x,part,y\n" + '1,"nut, flat",a\n' * before + f"2,{written},b\n3,{written},b\n"))
    assert table.columns[1].words == ("nut, flat", meant) and table.columns[2].words == ("a", "b")


def test_a_late_comment_as_wide_as_the_table_is_no_row(write):
    table = open_table(write("kind size\n" + "apple small\npear large\n" * 12_000 + "# end\n"))
    assert table.columns[0].words == ("apple", "pear")


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        (
            "cp1252",
            "Größe München Süd grün Höhe Käse année catégorie Genève année año España sí São città Umeå",
        ),
        ("cp1250", "Łódź płeć wartość duży výška žena třída délka Győr súly"),
        ("cp1251", "возраст нет Москва класс рост город"),
        ("cp1253", "ηλικία όχι Αθήνα ύψος βάρος πόλη"),
        ("gb18030", "年龄 身高 体重 城市 价格 颜色"),
        ("cp932", "年齢 はい いいえ 身長 東京 ポイント"),
    ],
)
def test_small_tables_with_few_words_keep_their_letters(write, encoding, words):
    draw = random.Random(0)
    right = 0
    for _ in range(30):
        name, value = draw.sample(words.split(), 2)
        separator = draw.choice(",;|")
        rows = [[i, draw.randrange(999) / 10, draw.choice([value, "B"])] for i in range(20)]
        text = "".join(separator.join(map(str, row)) + "\n" for row in [["id", name, "type"], *rows])
        right += read_text(write(text.encode(encoding))) == text
    assert right >= 27
