"""The rounds of a run as columns of numbers."""

from html import escape

import numpy as np

from boostviz.explain.frame import Frame
from boostviz.explain.markup import as_text, printable
from boostviz.explain.sheets import Field, Sheet
from boostviz.explain.wording import rule

_MOST_SHOWN = 20


class Table(dict[str, np.ndarray]):
    """Columns by name, as `pandas.DataFrame` and `polars.DataFrame` take them. Long ones show their ends."""

    def _sheet(self) -> Sheet:
        count = len(next(iter(self.values()), ()))
        half = _MOST_SHOWN // 2
        rows = (
            list(range(count)) if count <= _MOST_SHOWN else [*range(half), None, *range(count - half, count)]
        )

        def field(name: str, column: np.ndarray) -> Field:
            form = ".6g" if column.dtype.kind == "f" else ""
            texts = ["…" if row is None else format(column[row], form) for row in rows]
            return Field(name, texts.__getitem__, lambda: column, numeric=column.dtype.kind != "U")

        return Sheet(len(rows), [field(name, np.asarray(column)) for name, column in self.items()])

    def __repr__(self) -> str:
        return printable(as_text(self._sheet()))

    def _repr_html_(self) -> str:
        sheet = self._sheet()
        head = "".join(f"<th>{escape(field.title)}</th>" for field in sheet.fields)
        body = "".join(
            f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in sheet.cells(row))}</tr>"
            for row in range(sheet.count)
        )
        # The classes keep MathJax away from a dollar sign in a name.
        return f'<table class="tex2jax_ignore mathjax_ignore"><thead><tr>{head}</tr></thead>{body}</table>'


def rounds_table(frame: Frame, booster: int) -> Table:
    """A booster that stopped early has no rule and NaN from there on."""
    assert frame.run
    run = frame.run
    model = run.model
    learners = [model.learner(round + 1, booster) for round in range(run.rounds)]
    alive = np.arange(run.rounds) < model.lengths[booster]
    names = [feature.name for feature in frame.document.features]
    table = Table(
        round=np.arange(1, run.rounds + 1),
        rule=np.array([rule(frame, each) if each else "" for each in learners], str),
        feature=np.array(
            [names[each.feature] if each and each.feature is not None else "" for each in learners], str
        ),
        error=np.where(alive, model.error[:, booster], np.nan),
        alpha=np.where(alive, model.alpha[:, booster], np.nan),
    )
    if model.method.has_z:
        table["z"] = np.where(alive, model.z[:, booster], np.nan)
    table["train_error"] = run.train.errors[1:]
    if run.test:
        table["test_error"] = run.test.errors[1:]
    return table
