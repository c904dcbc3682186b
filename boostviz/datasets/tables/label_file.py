"""Labels in a file of their own, joined to their table as its last column."""

import csv
import io
from dataclasses import replace
from pathlib import Path

import numpy as np

from boostviz.datasets.dataset import Dataset
from boostviz.datasets.files import text_stream
from boostviz.datasets.tables.assembly import with_test_table
from boostviz.datasets.tables.bookkeeping import is_headed_as_id
from boostviz.datasets.tables.cells import name_key, parse_number
from boostviz.datasets.tables.column_facts import distinct_count, has_fractions, value_keys
from boostviz.datasets.tables.headings import hints_at_label, says_label
from boostviz.datasets.tables.layout import Overrides, guess_layout
from boostviz.datasets.tables.one_hot import are_one_hot, merged
from boostviz.datasets.tables.partners import held_out_beside, labels_beside
from boostviz.datasets.tables.records import SPACES
from boostviz.datasets.tables.roles import find_column, listing
from boostviz.datasets.tables.source import Source, open_source
from boostviz.datasets.tables.table import Column, Table, read_table
from boostviz.datasets.tables.values import Reading
from boostviz.errors import InputError
from boostviz.task import Task

LabelFile = Path | Source  # beside the table, or in the same zip


def found_labels(table: Table) -> LabelFile | None:
    """The label file that the table's own name points to."""
    if not table.files:
        return None
    has_own_label = any(says_label(column.written) for column in table.columns)
    if table.source.labels and not has_own_label:
        return table.source.labels
    return labels_beside(table.files[0], has_own_label or hints_at_label(table.columns[-1].written))


def found_test_pair(path: Path) -> Path | None:
    """The test file beside a training file, if it has a label file too."""
    test = held_out_beside(path)
    return test if test and labels_beside(test, has_own_label=False) else None


def _read(source: Source, overrides: Overrides, task: Task) -> Table:
    return read_table(source, guess_layout(source, overrides), task)


def _stood_up(labels: Table, task: Task) -> Table:
    """A single row as a single column."""
    text = io.StringIO()
    csv.writer(text).writerows([cell] for cell in labels.layout.sample[0][1][: len(labels.columns)])
    source = replace(Source.pasted(text.getvalue()), name=labels.name, files=labels.files)
    return _read(source, Overrides(separator=",", decimal=labels.layout.decimal, skip=0), task)


def _is_split_at_spaces(source: Source, overrides: Overrides) -> bool:
    """Whether “not ripe” or “class A” would be taken for two cells."""
    layout = guess_layout(source, overrides)
    firsts = [cells[0] for _, cells in layout.sample]
    return layout.separator == SPACES and len(set(firsts)) < len(firsts) and firsts[-1][:1].isalpha()


def _other_header(labels: Table, table: Table) -> bool | None:
    """What the number of rows says about a first line that could be either. It must not hide a lost row."""
    surplus = len(labels.lines) - len(table.lines)
    if surplus == 1 and table.layout.header and not labels.layout.header:
        first = [cell.strip() for cell in labels.layout.sample[0][1]]
        if first == [str(c) for c in range(len(first))]:  # as pandas heads columns that have no name
            return True
    if surplus == -1 and labels.layout.header and not table.layout.header:
        last = labels.columns[-1]
        is_heading = says_label(last.written) or hints_at_label(last.written) or last.written.lower() == "y"
        if not last.number_count and not is_heading and distinct_count(last, 2) > 2:
            return False
    return None


def _is_one_line(source: Source) -> bool:
    return len(source.data[:1_000_000].strip().splitlines()) == 1


def _label_table(path: LabelFile, table: Table, task: Task, notes: list[str]) -> Table:
    source = open_source(path, task=task) if isinstance(path, Path) else path
    overrides = Overrides()
    if _is_one_line(source):
        overrides = Overrides(header=False, skip=0)
    elif table.layout.decimal == ",":  # Alone on its line, “1,5” looks like two cells.
        overrides = Overrides(separator=table.layout.separator, decimal=",")
    elif _is_split_at_spaces(source, overrides):
        overrides = Overrides(separator=",")
    labels = _read(source, overrides, task)
    if len(labels.lines) == 1 < len(table.lines):
        return _stood_up(labels, task)
    if (header := _other_header(labels, table)) is not None:
        notes.append(
            f"Its first line is taken as {'a header' if header else 'a label'}, so that the rows match."
        )
        return _read(source, replace(overrides, header=header), task)
    return labels


def _index_of(labels: Table) -> Column | None:
    """A column headed as an id, or the first of several if it only tells the rows apart."""
    if headed := [column for column in labels.columns if is_headed_as_id(column)]:
        return headed[0]
    first = labels.columns[0]
    if len(labels.columns) == 1 or says_label(first.written) or has_fractions(first):
        return None
    return first if len(np.unique(value_keys(first))) == len(labels.lines) > 2 else None


def _check_order(table: Table, labels: Table, index: Column) -> None:
    """Rows are paired by position, which an index in both files can prove wrong."""
    if not (table.layout.header and labels.layout.header):
        return
    twin = next((each for each in table.columns if name_key(each.written) == name_key(index.written)), None)
    if twin is None or (twin.codes is None and np.array_equal(twin.numbers, index.numbers)):
        return
    for row, (ours, theirs) in enumerate(zip(twin.read_again(), index.read_again(), strict=True)):
        if ours.strip() != theirs.strip():
            raise InputError(
                f"Line {table.lines[row]} of “{table.name}” is the row “{ours[:40]}”, but line "
                f"{labels.lines[row]} of “{labels.name}” is “{theirs[:40]}”. Put both in the same order."
            )


def _label_column(labels: Table, columns: tuple[Column, ...]) -> Column:
    if not columns:
        raise InputError(f"“{labels.name}” holds only ids, and no labels.")
    if len(columns) == 1 or are_one_hot(columns):
        return merged(columns)
    varied = [column for column in columns if distinct_count(column, 1) > 1]
    if len(varied) == 1:
        return varied[0]
    if named := [column for column in columns if says_label(column.written)]:
        return named[-1]
    raise InputError(
        f"“{labels.name}” has several columns that could be the label: "
        f"{listing([column.name for column in columns])}. Keep one, or name it (--label on the command line)."
    )


def _one_a_line(source: Source) -> list[str]:
    """Each line whole, so that “shirt, blue” is one label and “#” is no comment."""
    lines = text_stream(source.data, guess_layout(source, Overrides()).encoding)
    try:
        labels = [label for line in lines if (label := line.strip(' \t,;"\r\n\ufeff'))]
    except UnicodeError:
        raise InputError(f"“{source.name}” is not readable text.") from None
    if len(labels) == 1:
        return labels[0].replace(",", " ").replace(";", " ").split()
    first, *others = labels or [""]
    heads_numbers = first.isalpha() and all(parse_number(label, ".") is not None for label in others)
    return others if heads_numbers or says_label(first) or name_key(first) == "digit" else labels


def listed_labels(path: Path, task: Task) -> tuple[list[str], list[str] | None]:
    """The labels of something that is no table, as written, with their ids if the file has any."""
    source = open_source(path, task=task)
    if _is_one_line(source) or _is_split_at_spaces(source, Overrides()):
        return _one_a_line(source), None
    labels = _read(source, Overrides(), task)
    index = _index_of(labels) if len(labels.columns) > 1 else None
    columns = tuple(column for column in labels.columns if column is not index)
    is_headed = labels.layout.header and any(says_label(column.written) for column in columns)
    if index is None and (len(columns) == 1 or not (is_headed or are_one_hot(columns))):
        return _one_a_line(source), None
    ids = None if index is None else [cell.strip() for cell in index.read_again()]
    return [cell.strip() for cell in _label_column(labels, columns).read_again()], ids


def _free_name(column: Column, table: Table) -> str:
    name = column.written if column.written not in ("", "0") else "label"
    taken = {name_key(each.name) for each in table.columns}
    while name_key(name) in taken:
        name += " (label)"
    return name


def with_labels(table: Table, path: LabelFile, task: Task, wanted: str | None = None) -> Table:
    """`wanted` is a column of the label file."""
    notes = [f"The labels are from “{path.name}”."]
    try:
        labels = _label_table(path, table, task, notes).with_missing(table.layout.missing)
    except InputError as error:
        raise InputError(f"In the label file “{path.name}”: {error}") from None
    if len(labels.lines) != len(table.lines):
        under = " under its header" if labels.layout.header else ""
        raise InputError(
            f"“{table.name}” has {len(table.lines):,} rows, but “{path.name}” has {len(labels.lines):,} "
            f"labels{under}. If they do not belong together, choose a column as the label "
            "(--label on the command line)."
        )
    columns = labels.columns
    if index := _index_of(labels):
        _check_order(table, labels, index)
        columns = tuple(column for column in columns if column is not index)
    column = _label_column(labels, columns) if wanted is None else labels.columns[find_column(labels, wanted)]
    name = _free_name(column, table)
    width = len(table.columns)
    sample = tuple(
        (line, [*cells[:width], cell])
        for (line, cells), cell in zip(table.layout.sample, column.read_again(), strict=False)
    )
    layout = replace(
        table.layout, names=(*table.layout.names, name), sample=sample, notes=(*notes, *table.layout.notes)
    )
    joined = (*table.columns, replace(column, name=name, written=name))
    return replace(table, layout=layout, columns=joined, files=table.files + labels.files)


def with_labels_named(table: Table, name: str, path: LabelFile | None, task: Task) -> Table:
    """A test table with the labels of `path` or else of its partner, under the training label's name."""
    if path is None and all(name_key(column.name) != name_key(name) for column in table.columns):
        path = found_labels(table)
    if path is None:
        return table
    joined = with_labels(table, path, task)
    others = tuple(column for column in table.columns if name_key(column.name) != name_key(name))
    return replace(joined, columns=(*others, replace(joined.columns[-1], name=name)))


def with_test_pair(
    dataset: Dataset, table: Table, labels: Path | None, reading: Reading, task: Task
) -> Dataset:
    """Test on a table whose labels are in itself, in `labels`, or in the file beside it."""
    labelled = with_labels_named(table, dataset.label, labels, task)
    tested = with_test_table(dataset, labelled, reading)
    title = table.source.part or table.name
    if labelled is not table and (label_file := labels or found_labels(table)):
        note = f"Testing on “{title}”, with the labels in “{label_file.name}”."
    elif table.source.part:
        note = f"Testing on “{title}”."
    else:
        return tested
    return replace(tested, notes=(*tested.notes, note))
