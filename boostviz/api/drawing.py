"""Have runs drawn by one long-lived process, which cli/drawing.py is the other end of."""

import atexit
import io
import os
import subprocess
import sys
import threading
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from typing import Any
from uuid import uuid4

from boostviz.api import child
from boostviz.api.messages import Answer, FoldErrors, Order, Outcome, Question, receive, send
from boostviz.document import storage
from boostviz.document.work import Work
from boostviz.engine.validation import Validation
from boostviz.errors import InputError


class DrawingError(RuntimeError):
    """Drawing failed, and not because of what was asked for."""


@dataclass(frozen=True)
class Subject:
    """A run to draw. The process knows it again by its key."""

    work: Work
    validation: Validation | None
    key: str = field(default_factory=lambda: uuid4().hex)


def _with_run(subject: Subject, order: Order, suffix: str | None) -> Question:
    document = io.BytesIO()
    storage.write(document, subject.work)
    question = Question(subject.key, order, suffix, document.getvalue())
    if found := subject.validation:
        errors = found.fold_errors.tolist()
        question.folds = FoldErrors(errors, found.shares.tolist(), found.baseline, found.test_baseline)
    return question


class _Painter:
    def __init__(self) -> None:
        self.complaints = TemporaryFile()  # noqa: SIM115 (It lives as long as the process.)
        self.process = child.start("boostviz.cli.drawing", subprocess.PIPE, self.complaints)

    def ask(self, question: Question) -> Answer:
        assert self.process.stdin and self.process.stdout
        try:
            send(self.process.stdin, question)
            return receive(self.process.stdout, Answer)
        except (EOFError, OSError):
            ending = f"The process that draws has ended with code {self.process.wait()}."
            raise DrawingError(f"{ending} {child.last_words(self.complaints)}") from None

    def let_go(self) -> None:
        """Beneath the buffers, so that no half-written question is sent after all."""
        pipes: list[Any] = [self.process.stdin, self.process.stdout]
        for pipe in pipes:
            pipe.raw.close()
        self.complaints.close()


class _Studio:
    """One question at a time, to a painter that is started when there is none."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._painter: _Painter | None = None

    def answer(self, subject: Subject, order: Order, suffix: str | None) -> Answer:
        with self._lock:
            if self._painter and self._painter.process.poll() is not None:
                self.close()
            try:
                self._painter = painter = self._painter or _Painter()
                answer = painter.ask(Question(subject.key, order, suffix))
                if answer.outcome is Outcome.UNKNOWN_RUN:
                    answer = painter.ask(_with_run(subject, order, suffix))
            except BaseException:
                # An interrupted painter would go on working, and give its answer to the next question.
                self.close()
                raise
            return answer

    def close(self) -> None:
        painter, self._painter = self._painter, None
        if painter:
            painter.process.kill()
            painter.process.wait()
            painter.let_go()

    def after_fork(self) -> None:
        """The painter stays the parent's, and the lock may be held by a thread that is not here."""
        self._lock = threading.Lock()
        painter, self._painter = self._painter, None
        if painter:
            painter.let_go()
            painter.process.poll()  # It learns that it has no child to wait for.


_studio = _Studio()
atexit.register(_studio.close)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_studio.after_fork)


def draw(subject: Subject, order: Order, suffix: str | None) -> Answer:
    try:
        answer = _studio.answer(subject, order, suffix)
    except OSError as error:
        raise DrawingError(f"The process that draws cannot start: {error}") from None
    if answer.outcome is Outcome.REFUSED:
        raise InputError(answer.text)
    if answer.outcome is Outcome.FAILED:
        raise DrawingError(answer.text)
    return answer
