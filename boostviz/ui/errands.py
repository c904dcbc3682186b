"""Let a job on a worker have the window's thread do what only that thread may, such as painting a widget."""

import atexit
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import ContextVar
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal

from boostviz.task import Task

Result = TypeVar("Result")
_SECONDS_BETWEEN_LOOKS = 0.02
running_task: ContextVar[Task] = ContextVar("running_task")  # of the job on this thread


class _Courier(QObject):
    """It outlives every widget, so a job can send to it whatever has been closed meanwhile."""

    sent = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.sent.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, call: Callable[[], object]) -> None:
        call()


_courier = _Courier()
# A job that ends with the window leaves errands after the last turn. An open painter would crash the exit.
atexit.register(QCoreApplication.sendPostedEvents, _courier)


def post(call: Callable[[], object]) -> None:
    """Have the window's thread make a call in a turn of its own, and do not wait."""
    _courier.sent.emit(call)


def in_window(call: Callable[[], Result]) -> Result:
    """The result of a call on the window's thread. A job that is cancelled gets `Cancelled` instead."""
    if threading.current_thread() is threading.main_thread():
        return call()
    task = running_task.get()
    answer = Future[Result]()

    def run() -> None:
        try:
            task.check()
            answer.set_result(call())
        except Exception as error:
            answer.set_exception(error)

    post(run)
    # A window that closes cancels the job and waits for it, so it would never answer.
    while not wait([answer], _SECONDS_BETWEEN_LOOKS).done:
        task.check()
    return answer.result()


@contextmanager
def held_in_window(manager: AbstractContextManager[Result]) -> Iterator[Result]:
    """A context that the window's thread enters and leaves, even if the job is cancelled in between."""
    stack = ExitStack()
    try:
        yield in_window(lambda: stack.enter_context(manager))
        in_window(stack.close)
    except BaseException:
        if threading.current_thread() is threading.main_thread():
            stack.close()
        else:
            post(stack.close)
        raise
