"""The process behind `run.plot`. It answers each question on standard input, until that closes."""

import io
import os
import sys
import traceback
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from boostviz.api.messages import Answer, FoldErrors, Outcome, Question, receive, send
from boostviz.cli import framing
from boostviz.document import storage
from boostviz.document.work import Page
from boostviz.engine.run import Run
from boostviz.engine.validation import Validation
from boostviz.errors import InputError
from boostviz.explain.frame import Folds

_KEPT_RUNS = 3


@dataclass(frozen=True)
class _Kept:
    page: Page
    run: Run
    folds: FoldErrors | None

    def folds_until(self, round: int) -> Folds:
        if not (self.folds and round):
            return Folds()
        errors, shares = np.array(self.folds.errors)[:, :round], np.array(self.folds.shares)
        return Folds(Validation(errors, shares, self.folds.baseline, self.folds.test_baseline))


def _drawn(kept: _Kept, question: Question) -> Answer:
    try:
        from boostviz.ui.export import requested
    except (ImportError, InputError) as error:
        return Answer(Outcome.FAILED, f"Drawing needs Qt, which cannot be loaded: {error}")

    order = question.order
    framing.check_round_count(order.what, order.rounds)
    view = kept.page.view.changed(selected=order.row)
    if order.booster is not None:
        view = view.changed(booster=order.booster)
    axes = None if order.plane is None else framing.plane_axes(kept.page.document, order.plane)
    frame = framing.exported_frame(order.what, replace(kept.page, view=view), kept.run, order.rounds, axes)
    return requested.drawn(replace(frame, folds=kept.folds_until(frame.model.rounds)), order, question.suffix)


def _answer(question: Question, runs: dict[str, _Kept]) -> Answer:
    """`runs` has the one last used at its end."""
    if question.document is not None:
        page = storage.read(io.BytesIO(question.document), Path("run")).front
        runs[question.key] = _Kept(page, page.run(), question.folds)
    if question.key not in runs:
        return Answer(Outcome.UNKNOWN_RUN)
    runs[question.key] = runs.pop(question.key)
    for key in list(runs)[:-_KEPT_RUNS]:
        del runs[key]
    return _drawn(runs[question.key], question)


def _answer_or_excuse(question: Question, runs: dict[str, _Kept]) -> Answer:
    try:
        return _answer(question, runs)
    except InputError as error:
        return Answer(Outcome.REFUSED, str(error))
    except Exception as error:
        return Answer(Outcome.FAILED, f"Drawing failed: {error!r}\n{traceback.format_exc()}")


def main() -> None:
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # What a library prints must not pass for an answer.
    runs: dict[str, _Kept] = {}
    with suppress(EOFError, BrokenPipeError):
        while True:
            send(answers, _answer_or_excuse(receive(sys.stdin.buffer, Question), runs))


if __name__ == "__main__":
    main()
