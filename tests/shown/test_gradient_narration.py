"""Every sentence and formula of gradient boosting is read in full, and set against the textbook."""

import re
from dataclasses import replace

import numpy as np
import pytest

from boostviz.document.view import MISTAKES, REWEIGHT, SEARCH, VOTE
from boostviz.engine.learners.family import Stump
from boostviz.explain.amounts import amount
from boostviz.explain.candidates import as_learner
from boostviz.explain.formula import formula_text
from boostviz.explain.narration import narrate, narrate_turn
from tests.engine.gradient_oracle import lower_quantile
from tests.shown.cases import Data
from tests.shown.gradient_cases import NUMBER, ROUNDS, GradientCase, each_gradient, shows, works_out
from tests.shown.reading import holds

N = f"({NUMBER})"
LEAF_RULES = {
    "squared": "Each leaf takes the mean of its residuals.",
    "absolute": "Each leaf takes the median of its y − F; of two in the middle, the lower.",
    "huber": "Each leaf takes the median of its y − F, plus their mean offset from it, held within ±δ.",
    "logistic": "Each leaf takes one Newton step: its residuals over their curvature.",
    "exponential": "Each leaf takes one Newton step: its residuals over their curvature.",
}
NEXT = {
    "squared": "What is still missed",
    "absolute": "only the sign",
    "huber": "within ±δ, which covers 90%",
    "logistic": "largest where the score is most wrong",
    "exponential": "AdaBoost's weights",
}


def told(case, t, phase=None):
    narration = narrate(case.frame(t) if phase is None else case.frame(t, phase, phases=True))
    return narration.sentence, *map(formula_text, narration.formulas)


def parts(pattern, text):
    match = re.fullmatch(pattern, text)
    assert match, f"“{text}” is not {pattern}"
    return match.groups()


def symbols(case, round, rows=slice(None)):
    w, r = case.w[rows], round.r[rows]
    G, H = -w @ r, w @ round.h[rows]
    return {
        "y": case.y[rows],
        "F": round.F[rows],
        "w": w,
        "r": r,
        "a": abs(r),
        "n": len(r),
        "G": G,
        "H": H,
        "λ": case.l2,
    }


def check_chain(text, symbols, value):
    *sides, last = text.split(" = ")
    assert shows(last, value), f"{text} is not {value}"
    for side in sides:
        if "/" in side and side.startswith("Σ"):  # A stacked fraction's halves are sums of their own.
            side = "({})/({})".format(*side.split("/"))
        assert works_out(side, symbols, value), f"“{side}” is not {value}"


def check_residual(case, round, text):
    if case.loss == "huber":
        (delta,) = parts(f"r = y − F, held within ±δ,  δ = {N}", text)
        assert shows(delta, round.delta)
    elif case.loss == "absolute":
        assert text == "r = sign(y − F)"
    else:
        (formula,) = parts("r = (.+)" if case.numbers else "r = (.+),  y = ±1", text)
        assert works_out(formula, symbols(case, round), round.r)


def check_progress(case, t, text):
    old, new = parts(f"the mean {'squared error' if case.numbers else 'loss'} from {N} to {N}", text)
    assert shows(old, case.mean_loss(t - 1)) and shows(new, case.mean_loss(t))


def check_measure(case, t, text):
    after = symbols(case, case.round(t + 1))
    if case.numbers:
        check_chain(text, after, case.mean_loss(t))
    else:
        loss, value = parts(f"mean of (.+) = {N}", text)
        check_chain(f"(Σ w {loss})/(Σ w) = {value}", after, case.mean_loss(t))


def check_cut(case, round, condition):
    above = holds(condition, case.X)
    assert all(above[rows].all() or not above[rows].any() for rows in round.leaves) and 0 < above.mean() < 1
    return above


def check_rule(case, round, rule):
    yes, condition, no = parts(f"{N} where (.+), else {N}", rule)
    assert all(map(shows, np.where(check_cut(case, round, condition), yes, no), round.f))


@each_gradient()
def test_the_start(case):
    sentence, first, residual = told(case, 0)
    start = case.scores[0, 0]
    check_residual(case, case.round(1), residual)
    if case.settings.get("start") == "zero":
        assert sentence.startswith("Every prediction starts at 0.") and first == "F₀ = 0"
    elif case.numbers:
        centre = ("" if case.weights is None else "weighted ") + (
            "mean" if case.loss == "squared" else "median"
        )
        assert sentence.startswith(f"Every prediction starts at the labels' {centre}.")
        assert shows(*parts(f"F₀ = {centre} of y = {N}", first), start)
    else:
        half = "half " if case.loss == "exponential" else ""
        assert sentence.startswith(
            f"Every score starts at {half}the log-odds of {case.classes[case.positive]}."
        )
        check_chain(first.removeprefix("F₀ = "), {"p": np.average(case.target, weights=case.w)}, start)


@each_gradient()
def test_whole_rounds(case):
    for t in range(1, ROUNDS + 1):
        round, (sentence, residual, measure) = case.round(t), told(case, t)
        subject, progress = parts(r"(.+) takes (.+)\.", sentence)
        if len(round.leaves) > 2:
            assert subject == f"This tree of {len(round.leaves)} leaves"
        else:
            check_rule(case, round, subject.strip("“”"))
        check_progress(case, t, progress)
        check_residual(case, round, *parts("fitted to (.+)", residual))
        check_measure(case, t, measure)


@each_gradient()
def test_the_search(case):
    for t in range(1, ROUNDS + 1):
        round, (sentence, first, second) = case.round(t), told(case, t, SEARCH)
        goal = "the greatest gain" if case.newton else "the least sum of squares"
        if case.settings["depth"] > 1:
            assert sentence == f"From the top down, each fork parts the residuals by the cut with {goal}."
        else:
            check_cut(case, round, *parts(f"Of all cuts through the residuals, “(.+)” has {goal}.", sentence))
        if case.newton:
            assert first == "gain = Σ G²/(H + λ) of the leaves − that of all rows"
            check_chain(second, {}, case.merit(round, round.leaves))
            assert shows(second.split()[-3], case.similarity(round, slice(None)))
        else:
            w = "" if case.weights is None else "w "
            assert shows(
                *parts(rf"Σ {w}\(r − its leaf's mean\)² = {N}", first), case.merit(round, round.leaves)
            )
            assert shows(*parts(f"with no cut: {N}", second), case.squares(round, [slice(None)]))


@each_gradient()
def test_the_leaves(case):
    for t in range(1, ROUNDS + 1):
        round, (sentence, *formulas) = case.round(t), told(case, t, MISTAKES)
        parted, rule = parts(r"(.+?[?.]) (Each .+)", sentence)
        if len(round.leaves) > 2:
            assert parted == f"The tree has {len(round.leaves)} leaves."
            ordered = sorted(round.leaves, key=lambda rows: round.f[rows][0])
            named = {"lowest": ordered[0], "highest": ordered[-1]}
        else:
            above = check_cut(case, round, *parts(r"Is “(.+)”\?", parted))
            named = {"yes": above, "no": ~above}
        for formula, (name, rows) in zip(formulas, named.items(), strict=True):
            (working,), own = parts(f"{name}:  (.+)", formula), symbols(case, round, rows)
            words = {"absolute": "median of y − F = ", "huber": "median + offset = "}.get(case.loss, "")
            assert working.startswith(words)
            if case.loss == "huber":
                median = working.removeprefix(words).split()[0]
                assert shows(median, lower_quantile(own["y"] - own["F"], own["w"], 0.5))
            check_chain(working.removeprefix(words), own, round.f[rows][0] / case.rate)
        if case.newton:
            G, H = parts(
                r"Each leaf takes one Newton step, with G = (.+) and H = (.+)\.",
                rule,
            )
            assert works_out(G, own, own["G"]) and works_out(H, own, own["H"])
        else:
            assert rule == LEAF_RULES[case.loss]


@each_gradient()
def test_adding_and_the_new_residuals(case):
    for t in range(1, ROUNDS + 1):
        round, (sentence, update, measure) = case.round(t), told(case, t, VOTE)
        scaled, factor = (
            (f", scaled by the learning rate {case.rate}", f"{case.rate} · ") if case.rate < 1 else ("", "")
        )
        check_progress(case, t, *parts(rf"The \w+ is added to the sum{scaled}\. That takes (.+)\.", sentence))
        between = "or" if len(round.leaves) == 2 else "to"
        low, high = parts(rf"F ← F \+ f,  f = {factor}leaf = {N} {between} {N}", update)
        assert shows(low, round.f.min()) and shows(high, round.f.max())
        check_measure(case, t, measure)

        following, (sentence, residual, largest) = case.round(t + 1), told(case, t, REWEIGHT)
        assert NEXT[case.loss] in sentence
        check_residual(case, following, residual)
        what, value = parts(rf"largest \|(.+)\| = {N}", largest)
        assert shows(value, abs({"r": following.r, "y − F": case.y - following.F}[what]).max())


@each_gradient("squared", "newton, logistic")
def test_a_tried_cut_and_an_own_stump_are_set_against_the_best(case):
    stump, round = Stump(1, 0.505), case.round(2)
    above = case.X[:, 1] > 0.505
    own = case.document.with_choice(2, 0, stump)
    chosen = replace(case.frame(2), document=own, run=own.train())
    merit = "a gain" if case.newton else "a sum of squares"
    for narration in (
        narrate_turn(case.frame(2), as_learner(case.frame(2), stump)),
        narrate_turn(chosen, None),
    ):
        rule = f"{N} where x1 > 0.505, else {N}"
        pattern = rf"Your \w+ “{rule}” has {merit} of {N}\. The search's stump has {merit} of {N}\."
        yes, no, mine, best = parts(pattern, narration.sentence)
        for text, rows in ((yes, above), (no, ~above)):
            assert shows(text, round.r[rows].sum() / (round.h[rows].sum() + case.l2))
        assert shows(mine, case.merit(round, [above, ~above])) and shows(
            best, case.merit(round, round.leaves)
        )


@pytest.mark.parametrize(
    ("x", "y", "rounds", "ending"),
    [
        ([1, 2, 3, 4], [5, 5, 7, 7], 1, "Every label is now met, so the run ends."),
        ([1, 1, 2, 2], [4, 6, 6, 8], 1, "The next stump would add nothing, so the run ends."),
        ([1, 2, 3, 4], [5, 5, 5, 5], 0, "The first stump would add nothing, so the run ends."),
    ],
)
def test_each_reason_for_stopping(x, y, rounds, ending):
    case = GradientCase(Data(np.array(x, float)[:, None], np.array(y, float)))
    assert case.run.rounds == rounds
    assert told(case, rounds)[0].endswith(ending) and told(case, rounds, REWEIGHT)[0].endswith(ending)


def test_amounts_read_well_at_any_size():
    values = 0, 1.93001, -0.17218, 0.00123456, 250_000.4, 6.4e9, 1.5e-9, 2e15
    texts = "0", "1.9300", "−0.1722", "0.00123", "250,000", "6.400e9", "1.500e−9", "2.000e15"
    assert tuple(map(amount, values)) == texts
