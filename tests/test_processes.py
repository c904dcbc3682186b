import multiprocessing
import os
import time

import pytest

from boostviz import InputError, processes
from boostviz.datasets import files
from boostviz.datasets.tables.loading import open_table
from boostviz.errors import Cancelled
from boostviz.task import Task


def test_the_answer_comes_from_another_process():
    assert processes.apart(Task(), os.getppid) == os.getpid()


def test_cancelling_ends_the_other_process():
    task = Task()
    task.cancel()
    with pytest.raises(Cancelled):
        processes.apart(task, time.sleep, 600)
    assert not multiprocessing.active_children()


def test_a_large_file_is_judged_as_a_small_one_is(write, monkeypatch):
    text = "town,size\n" + "Oslo,1\nLima,2\n" * 50 + "Köln,3\nMünchen,4\nZürich,5\nDüsseldorf,6\n"
    paths = write(text, "a.csv", "utf-16"), write(text, "b.csv"), write(text, "c.csv", "cp1252")
    small = [open_table(path, task=Task()).layout.encoding for path in paths]
    monkeypatch.setattr(files, "_HELD_BYTES", 10)
    with monkeypatch.context() as here:
        here.setattr("chardet.detect", None)
        assert [open_table(path, task=Task()).layout.encoding for path in paths] == small
    assert len(set(small)) == 3
    with pytest.raises(InputError, match="is a binary file"):
        open_table(write(bytes(range(32)) * 9), task=Task())
