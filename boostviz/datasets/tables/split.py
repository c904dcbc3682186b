"""Training and test rows as a column of the table marks them."""

from dataclasses import replace

import numpy as np

from boostviz.datasets.dataset import Dataset
from boostviz.datasets.tables.bookkeeping import flagged_test_rows
from boostviz.datasets.tables.table import Column, Table
from boostviz.errors import InputError


def with_split(dataset: Dataset, table: Table, flag: Column) -> Dataset:
    """The dataset holds all of the table's rows that have a label."""
    tested = flagged_test_rows(flag)
    if tested is None:
        raise InputError(
            f"Column “{flag.name}” does not split the rows. It must say “train” or “test” in each, "
            "or be named like “is_train” or “is_test” and hold 1 and 0."
        )
    held = np.isin(dataset.train.lines, table.lines[tested])
    train = dataset.train.take(np.flatnonzero(~held))
    test = dataset.train.take(np.flatnonzero(held))
    note = f"Testing on the {len(test):,} rows that “{flag.name}” sets apart."
    split = replace(dataset, train=train, test=test, notes=(*dataset.notes, note))
    if not split.trainable:
        raise InputError(f"The training rows of “{flag.name}” are too few, or have only one class.")
    if not test.total_weight:
        raise InputError(f"No test row of “{flag.name}” has a label and a weight above 0.")
    return split
