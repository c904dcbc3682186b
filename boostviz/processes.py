"""Run a function in another process, where it cannot hold the GIL against the window."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from boostviz.task import Task

Result = TypeVar("Result")
POLL_SECONDS = 0.02


def start(function: Callable[..., object], *arguments: object) -> BaseProcess:
    """The process is ended when this one exits normally, and it fails in silence."""
    context = multiprocessing.get_context("spawn")
    process = context.Process(target=_run, args=(function, *arguments), daemon=True)
    process.start()
    return process


def _run(function: Callable[..., object], *arguments: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        function(*arguments)
    finally:
        os._exit(0)  # Freeing objects one by one would keep the window waiting.


def apart(task: Task, function: Callable[..., Result], *arguments: object) -> Result:
    """The function's result. If the other process gives none, the call is made here, and raises here."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    with suppress(EOFError, OSError), receiver:
        with sender:
            process = start(_answer, sender, function, *arguments)
        try:
            while not receiver.poll(POLL_SECONDS):
                task.check()
            return receiver.recv()
        finally:
            process.kill()
            process.join()
    return function(*arguments)


def _answer(sender: Any, function: Callable[..., object], *arguments: object) -> None:
    sender.send(function(*arguments))
