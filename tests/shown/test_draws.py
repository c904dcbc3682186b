"""What is shown of resampling, against a textbook that is given the same draws."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pytest

from boostviz.engine.resampling import MOST_ATTEMPTS, TypedDraws
from boostviz.engine.training import replay_draw
from boostviz.explain.candidate_table import candidates_sheet
from boostviz.explain.candidates import search
from boostviz.explain.draw_sheets import cumulative_sheet, draw_summary, drawn_sheet
from boostviz.explain.draws import draw_of, marked_counts
from boostviz.explain.formula import formula_text
from boostviz.explain.narration import ending, narrate_turn
from tests.shown.cases import CASES, FEW, FEW_OF_THREE, MANY, WORSE_THAN_CHANCE, Case, each_of
from tests.shown.formulas import checked_formula
from tests.shown.reading import describes, reads
from tests.shown.sentences import check_sentences
from tests.shown.test_narration import narrations
from tests.shown.test_tables import check_sheet, columns_of, feature_columns, row_columns
from tests.shown.textbook import Textbook


@dataclass(eq=False)
class Resampled(Case):
    typed: tuple = ()  # the rows of round 3

    @cached_property
    def document(self):
        plain = Case(self.data, self.settings | {"bootstrap": True}, self.own).document
        return replace(plain, draws={(3, 0): TypedDraws(self.typed)} if self.typed else {})

    def draw(self, t, booster=None):
        return replay_draw(self.run, t, self.booster if booster is None else booster, self.document.draws)

    def counts(self, t):
        return np.bincount(self.draw(t).rows, minlength=len(self.data.X))

    @cached_property
    def book(self):
        def drawn(t, booster):
            return self.draw(t, booster).rows

        return Textbook(self.data.X, self.data.labels, own=self.own, drawn=drawn, **self.settings)


RESAMPLED = {
    "fractions": Resampled(FEW),
    "typed": Resampled(FEW, typed=(0, 0, 1, 2, 3, 3, 3, 5, 8, 9, 10, 12, 13, 13)),
    "own": Resampled(FEW, own=WORSE_THAN_CHANCE),
    "gini": Resampled(FEW, {"criterion": "gini"}),
    "decimals": Resampled(MANY),
    "rest": Resampled(FEW_OF_THREE, booster=1),
    "samme": Resampled(FEW_OF_THREE, {"multiclass": "samme"}),
}


@each_of(among=RESAMPLED)
def test_every_sentence_and_formula_is_true(case):
    for t, round in case.rounds:
        for _, narration in narrations(case, t):
            check_sentences(case, t, narration.sentence)
            assert all(checked_formula(case, round, formula_text(each)) for each in narration.formulas)


@each_of(among=RESAMPLED)
def test_the_cumulative_weights_the_drawn_table_and_the_dots(case):
    for t, round in case.rounds:
        frame, draw, counts = case.frame(t), case.draw(t), case.counts(t)
        cumulative = np.cumsum(round.before)
        times = [f"{count}×" if count else "" for count in counts]
        check_sheet(
            cumulative_sheet(frame),
            row_columns(case) | {"Weight": round.before, "Cumulative": cumulative, "Drawn": times},
        )
        columns = row_columns(case) | feature_columns(case)
        columns = {title: [cells[row] for row in draw.rows] for title, cells in columns.items()}
        if draw.numbers is not None:
            columns["Number"] = draw.numbers
            assert [np.argmax(cumulative >= number) for number in draw.numbers] == draw.rows.tolist()
        check_sheet(drawn_sheet(frame), columns | {"Draw": range(1, len(counts) + 1)})
        assert marked_counts(frame).tolist() == counts.tolist()
        due = f"{'Your' if case.typed and t == 3 else 'The'} {len(counts)} draws hit"
        due += f" {np.count_nonzero(counts)} of {len(counts)} rows."
        if draw.attempt > 1:
            due += f" This is try {draw.attempt}: no earlier one beat chance."
        if round.own:
            due += " Your own stump ignores them."
        assert draw_summary(frame, draw_of(frame)) == due


@each_of("fractions", "typed", "gini", "decimals", "rest", "samme", among=RESAMPLED)
def test_the_search_rates_the_cuts_of_the_drawn_table_on_that_table(case):
    for t, round in case.rounds:
        frame, counts = case.frame(t), case.counts(t)
        sheet, _, used = candidates_sheet(frame, search(frame, [0, 1, 2]))
        found = case.book.candidates(round.y, round.z, counts / counts.sum(), counts > 0)
        title = "Error on draws" if case.book.by_error else "Impurity of draws"
        (losses,) = (field for field in sheet.fields if field.title == title)
        assert sorted(losses.values) == pytest.approx(sorted(loss for *_, loss in found))
        texts = columns_of(sheet)
        for text, value in zip(texts[losses.title], losses.values, strict=True):
            assert all(reads(side, value) for side in text.split(" = "))
        assert texts[""][used].endswith("best, chosen")
        assert not case.book.opposed or describes(case, texts["Candidate"][used], round)


def test_an_own_stump_is_set_against_what_the_draw_gives():
    sentence = narrate_turn(RESAMPLED["own"].frame(2), None).sentence
    found = re.search(r"The search, on the drawn rows, finds ε = (\S+)\.$", sentence)[1]
    assert reads(found, RESAMPLED["fractions"].book.round(2, 0).error)


def test_the_end_of_the_redraws_is_told():
    case = Resampled(CASES["chance"].data)
    assert case.run.rounds == 1 and case.draw(2).attempt == MOST_ATTEMPTS
    assert ending(case.frame(1)) == "In 25 tries, no draw gave a stump that beats chance, so the run ends."
