"""Work that a job hands to the window's thread."""

import subprocess
import sys
from pathlib import Path

QUITTING = """
import threading
from contextlib import nullcontext, suppress
from PySide6.QtCore import QCoreApplication
from boostviz.errors import Cancelled
from boostviz.task import Task
from boostviz.ui.errands import held_in_window, in_window, running_task

class Painting(nullcontext):
    def __exit__(self, *_):
        print("ended on", threading.current_thread().name)

def job():
    running_task.set(task)
    with suppress(Cancelled), held_in_window(Painting()):
        in_window(close)
        task.check()

def close():
    task.cancel()
    thread.join()
    app.exit()

app, task, thread = QCoreApplication(), Task(), threading.Thread(target=job)
thread.start()
app.exec()
"""


def test_what_a_job_holds_is_let_go_when_the_program_quits_under_it():
    root = Path(__file__).parents[2]
    result = subprocess.run([sys.executable, "-c", QUITTING], cwd=root, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "ended on MainThread\n")
