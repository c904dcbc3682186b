import re
from dataclasses import replace

import pytest

from boostviz.document.view import MISTAKES, REWEIGHT, SEARCH, VOTE
from boostviz.explain.formula import formula_text
from boostviz.explain.narration import narrate, narrate_turn
from tests.shown.cases import CASES, each_of
from tests.shown.expressions import comes_to, evaluate
from tests.shown.formulas import checked_formula
from tests.shown.reading import describes, reads
from tests.shown.sentences import check_sentences


def topics_due(case, round, phase):
    if phase is None:
        return ["error", "vote"]
    if phase != REWEIGHT:
        return [{SEARCH: "error" if round.own else "goal", MISTAKES: "error", VOTE: "vote"}[phase]]
    if case.book.discrete:
        return ["weights", "factors"] if round.error else []
    return ["weights", "responses"] if case.book.algorithm == "logit" else ["weights"]


def narrations(case, t):
    """The whole round, under the phase None, and then each phase."""
    yield None, narrate(case.frame(t))
    for phase in (SEARCH, MISTAKES, VOTE, REWEIGHT):
        yield phase, narrate(case.frame(t, phase, phases=True))


@each_of()
def test_every_formula_is_true_in_symbols_and_in_numbers(case):
    for t, round in case.rounds:
        for phase, narration in narrations(case, t):
            topics = [checked_formula(case, round, formula_text(each)) for each in narration.formulas]
            assert topics == topics_due(case, round, phase)


@each_of()
def test_every_sentence_is_true(case):
    names = {None: "", SEARCH: ": search", MISTAKES: ": mistakes", VOTE: ": vote", REWEIGHT: ": reweight"}
    for t in range(case.book.rounds + 1):
        for phase, narration in narrations(case, t):
            name = names[phase] if case.book.round(t, case.booster) else ""
            assert narration.title == f"Round {t} of {case.book.rounds}{name}"
            check_sentences(case, t, narration.sentence)


@each_of("own, fractions", "own, decimals")
def test_an_own_stump_is_set_against_the_best(case):
    round = case.book.round(2, 0)
    sentence = narrate_turn(case.frame(2), None).sentence
    rule, error, best = re.fullmatch(
        r"Your stump “(.+)” has ε = (\S+)\. The best has ε = (\S+)\.", sentence
    ).groups()
    assert describes(case, rule, round) and reads(error, round.error) and round.error > 0.5
    assert reads(best, min(loss for *_, loss in case.candidates(round)))


@each_of("fractions", "samme")
def test_the_starting_weight(case):
    (formula,) = narrate(case.frame(0)).formulas
    name, *sides = formula_text(formula).split(" = ")
    assert name == "w" and len(sides) == 2
    assert all(comes_to(side, {"n": len(case.data.X)}, case.book.weights(0, 0)) for side in sides)


def test_the_ten_points_on_a_line_are_worked_in_the_books_fractions():
    case = CASES["one feature"]
    errors = [formula_text(narrate(case.frame(t)).formulas[0]).split(" = ")[2] for t in (1, 2, 3)]
    assert errors == ["3/10", "3/14", "2/11"]
    assert [round.alpha for _, round in case.rounds[:3]] == pytest.approx(
        [0.423649, 0.649641, 0.752039], 1e-5
    )


@pytest.mark.parametrize("text", ["sin ε", "ε ε)", "(1 − ε", "ε^2", "1 −"])
def test_mathematics_that_is_not_understood_is_an_error(text):
    with pytest.raises((AssertionError, LookupError)):
        evaluate(text, {"ε": 0.25})


def test_under_gini_a_stump_is_not_set_against_a_best_error():
    case = replace(CASES["gini"], own={(3, 0): (0, 0.65, 1)})
    own, found = map(
        float, re.findall(r"ε = (0\.\d+)", sentence := narrate_turn(case.frame(3), None).sentence)
    )
    assert (
        own < found == pytest.approx(CASES["gini"].book.round(3, 0).error, abs=1e-4)
        and "best" not in sentence
    )
