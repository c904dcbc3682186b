import zipfile

import openpyxl
import pytest

from boostviz import InputError
from boostviz.datasets.tables.loading import load_table, open_table

ROWS = [[1.5 * i, i * i % 7 + 0.5, "ab"[i // 4]] for i in range(8)]


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    for row in [[2019, 2020, "kind"], *ROWS]:
        book.active.append(row)
    return book


@pytest.fixture
def saved(tmp_path):
    def save(book):
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_read_only_on_request(book, saved, state):
    lookup = book.create_sheet("Lookup")
    lookup.sheet_state = state
    for i in range(50):
        lookup.append([i + 0.5, i, i, i])
    assert len(open_table(saved(book)).lines) == 8
    assert len(open_table(saved(book), sheet="Lookup").lines) == 50


def test_numbers_in_the_header_read_as_they_show(book, saved):
    assert [feature.name for feature in load_table(saved(book)).features] == ["2019", "2020"]


def test_merged_labels_apply_to_all_their_rows_but_titles_and_headers_come_once(book, saved):
    sheet = book.active
    sheet.insert_rows(2)
    sheet.insert_rows(1, 2)
    sheet["A1"] = "Survey"
    for cells in ("A1:C2", "A3:A4", "B3:B4", "C3:C4", "C5:C8", "C9:C14"):
        sheet.merge_cells(cells)
    dataset = load_table(saved(book))
    assert (dataset.label, dataset.class_counts()) == ("kind", {"a": 4, "b": 4})


@pytest.mark.parametrize("error", ["#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"])
def test_an_error_is_a_word_among_numbers(book, saved, error):
    book.active["B4"] = error
    with pytest.raises(InputError) as refusal:
        load_table(saved(book))
    assert f"Line 4: “{error}”" in str(refusal.value)


def test_not_available_is_missing(book, saved):
    book.active["B4"] = "#N/A"
    assert load_table(saved(book)).has_missing == [False, True]


def test_an_opendocument_sheet(tmp_path):
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = (
        f"<table:table-row>{cell.format(i + 0.5)}{cell.format(i % 2)}</table:table-row>" for i in range(6)
    )
    with zipfile.ZipFile(tmp_path / "book.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="Data">{"".join(rows)}</table:table>')
    assert load_table(tmp_path / "book.ods").class_counts() == {"0": 3, "1": 3}
