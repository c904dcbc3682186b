"""Gradient boosting in words."""

import numpy as np

from boostviz.engine.methods.gradient import Gradient
from boostviz.explain import fit
from boostviz.explain.amounts import amount
from boostviz.explain.formula import Formula, Over, Told
from boostviz.explain.frame import Frame
from boostviz.explain.methods.losses import LOSS_WORDS, Leaf, LogisticWords, LossWords, count
from boostviz.explain.methods.voice import Voice
from boostviz.explain.notation import Notation
from boostviz.explain.wording import fork_text, number


def loss_words(frame: Frame) -> LossWords:
    assert isinstance(frame.method, Gradient)
    return LOSS_WORDS[frame.method.objective.name]


def start(frame: Frame) -> Told:
    """F₀, and the residuals that follow from it."""
    standing, words = fit.after(frame), loss_words(frame)
    first = frame.unit.text(float(frame.model.start[frame.booster]))
    formula: Formula
    if standing.method.starts_at_zero:
        sentence = f"Every {'prediction' if frame.dataset.has_numbers else 'score'} starts at 0."
        formula = ("F₀ = 0",)
    elif isinstance(words, LogisticWords):
        share = float(np.average(frame.targets, weights=frame.document.start_rows.weights))
        sentence = f"Every score starts at {words.start} of {frame.vote_name(1)}."
        odds = Over(number(share, 4), number(1 - share, 4), bracketed=True)
        formula = (
            f"F₀ = {words.log}",
            Over("p", "1 − p", bracketed=True),
            f" = {words.log}",
            odds,
            f" = {first}",
        )
        if not share:
            formula = (f"F₀ would be −∞; it is held at {first}",)
    else:
        centre = words.start if standing.weights is None else f"weighted {words.start}"
        sentence = f"Every prediction starts at the labels' {centre}."
        formula = (f"F₀ = {centre} of y = {first}",)
    return Told(sentence, (formula, words.residual(standing, frame.unit)))


class GradientVoice(Voice):
    method = Gradient
    best_cut = "the least sum of squares"

    @property
    def w(self) -> str:
        """The starting weight as a factor, where there are any."""
        return "" if self.frame.document.start_rows.weights is None else "w "

    def says(self, leaf: int, notation: Notation) -> str:
        return notation.number(self.frame.unit.signed(self.learner.value(leaf)))

    def merit(self, leaf_of_row: np.ndarray) -> str:
        """What the search makes of rows that are parted like this."""
        return f"a sum of squares of {self._squares(leaf_of_row)}"

    def _squares(self, leaf_of_row: np.ndarray) -> str:
        return fit.residual_unit(self.frame).squared(fit.before(self.frame).squares(leaf_of_row))

    def rating(self) -> tuple[Formula, ...]:
        standing = fit.before(self.frame)
        leaf_of_row = standing.leaf_of_row(self.learner)
        return (
            (f"Σ {self.w}(r − its leaf's mean)² = {self._squares(leaf_of_row)}",),
            (f"with no cut: {fit.residual_unit(self.frame).squared(standing.uncut_squares)}",),
        )

    def search(self) -> Told:
        frame, learner = self.frame, self.learner
        if learner.feature is None:
            sentence = "No cut fits the residuals better than none, so all are in one leaf."
        elif frame.family.is_grown:
            sentence = f"From the top down, each fork parts the residuals by the cut with {self.best_cut}."
        else:
            sentence = (
                f"Of all cuts through the residuals, “{fork_text(frame, learner)}” has {self.best_cut}."
            )
        return Told(sentence, self.rating())

    def leaf_rule(self) -> str:
        return loss_words(self.frame).leaf_sentence

    def leaf_working(self, leaf: Leaf) -> Formula:
        return loss_words(self.frame).leaf(leaf, self.w, self.frame.unit)

    def _examples(self) -> tuple[str, dict[str, int]]:
        """How the rows are parted, and by name the leaves that there is room to work out."""
        frame, learner = self.frame, self.learner
        if learner.feature is None:
            return "There is one leaf.", {"all": learner.leaves[-1]}
        if len(learner.forks) > 1:
            lowest, *_, highest = sorted(learner.leaves, key=learner.value)
            return f"The tree has {len(learner.leaves)} leaves.", {"lowest": lowest, "highest": highest}
        no, yes = learner.sides()
        return f"Is “{fork_text(frame, learner)}”?", {"yes": yes, "no": no}

    def leaves(self) -> Told:
        standing = fit.before(self.frame)
        leaf_of_row = standing.leaf_of_row(self.learner)
        sums = standing.sums(leaf_of_row)
        parted, examples = self._examples()
        formulas: list[Formula] = []
        for name, leaf in examples.items():
            best = self.learner.value(leaf) / standing.method.rate
            value = self.frame.unit.signed(best)
            if sums[leaf].weight:
                working = self.leaf_working(Leaf(standing, leaf_of_row == leaf, sums[leaf], best))
                formulas.append((f"{name}:  ", *working, f" = {value}"))
            else:
                formulas.append((f"{name}:  empty, so {value}",))
        return Told(f"{parted} {self.leaf_rule()}", tuple(formulas))

    def progress(self) -> str:
        """What the round does for the fit, as the end of a sentence."""
        frame = self.frame
        if frame.dataset.has_numbers:
            old, new = frame.rows(test=False).errors[frame.round - 1 : frame.round + 1].tolist()
            return f"the mean squared error from {frame.unit.squared(old)} to {frame.unit.squared(new)}"
        old, new = fit.before(frame).mean_loss, fit.after(frame).mean_loss
        return f"the mean loss from {amount(old)} to {amount(new)}"

    def measure(self) -> Formula:
        """The number that `progress` ends on."""
        frame, words = self.frame, loss_words(self.frame)
        if isinstance(words, LogisticWords):
            return (f"mean of {words.loss} = {amount(fit.after(frame).mean_loss)}",)
        error, weight = (
            float(frame.rows(test=False).errors[frame.round]),
            frame.document.start_rows.total_weight,
        )
        squares = Over(frame.unit.squared(error * weight), count(weight))
        mean = Over(f"Σ {self.w}(y − F)²", "Σ w" if self.w else "n")
        return mean, " = ", squares, f" = {frame.unit.squared(error)}"

    def residual(self) -> Formula:
        """What this round's learner is fitted to."""
        return loss_words(self.frame).residual(fit.before(self.frame), self.frame.unit)

    def vote(self) -> Told:
        frame, learner = self.frame, self.learner
        leaves = learner.leaves if learner.feature is not None else learner.leaves[-1:]
        values = [frame.unit.signed(value) for value in sorted(map(learner.value, leaves))]
        found = " or ".join(values) if len(values) <= 2 else f"{values[0]} to {values[-1]}"
        scaled = f", scaled by the learning rate {frame.method.rate:g}" if self.rate else ""
        sentence = f"The {frame.noun} is added to the sum{scaled}. That takes {self.progress()}."
        return Told(sentence, ((f"F ← F + f,  f = {self.rate}leaf = {found}",), self.measure()))

    def reweight(self) -> Told:
        frame, words, standing = self.frame, loss_words(self.frame), fit.after(self.frame)
        if frame.dataset.has_numbers:
            largest = f"largest |y − F| = {frame.unit.text(float(np.abs(standing.support).max()))}"
        else:
            largest = f"largest |r| = {frame.unit.text(float(np.abs(standing.residuals).max()))}"
        sentence = words.residual_sentence.format(noun=frame.noun)
        return Told(sentence, (words.residual(standing, frame.unit), (largest,)))
