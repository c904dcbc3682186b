"""Mark the first cell of a round: the learner that the student chose."""

from dataclasses import dataclass, replace

import numpy as np

from boostviz.engine.resampling import TypedDraws
from boostviz.explain.homework.conventions import Convention
from boostviz.explain.homework.exercise import Mark, Verdict
from boostviz.explain.homework.following import thinned
from boostviz.explain.homework.learners import TIE, Guess, Learners
from boostviz.explain.homework.slips import Slip
from boostviz.explain.homework.steps import Working


@dataclass(frozen=True, eq=False)
class Chosen:
    workings: list[Working]
    mark: Mark | None = None
    convention: Convention | None = None


class Choosing:
    """Rounding can turn a tie into a lead, so a learner is right if it is best in any working."""

    def __init__(self, learners: Learners, workings: list[Working], drawn: Guess | None) -> None:
        """`drawn` is the run's own learner, where it was fitted to a random draw of the rows."""
        self._learners = learners
        self._workings = workings
        self._drawn = drawn
        self._exact = next(each for each in workings if each.exact)
        self.answer = drawn or learners.best(self._exact.weights)
        self._rivals = [best for best in (self.answer, learners.best(workings[0].weights)) if best]

    def _is_best(self, guess: Guess, working: Working) -> bool:
        return all(self._learners.is_as_good(guess, rival, working.weights) for rival in self._rivals)

    def _searched(self, working: Working) -> np.ndarray:
        """What the rows count for in the search."""
        return working.weights

    def unnamed(self) -> Chosen:
        """The cells that follow will tell which of the best it was."""
        if self._drawn:
            return Chosen([replace(each, missed=self._drawn.missed) for each in self._workings])
        tied = [each for each in self._learners.candidates if self._is_best(each, self._exact)]
        guesses = {each.missed.tobytes(): each for each in [*self._rivals, *tied]}.values()
        return Chosen(
            thinned(
                replace(each, missed=guess.missed)
                for each in self._workings
                for guess in guesses
                if self._is_best(guess, each) or (guess is self.answer and not each.slipped)
            )
        )

    def named(self, readings: list[Guess]) -> Chosen:
        """A text with several readings, such as a cut without its classes, is taken at its best."""
        learners = self._learners
        for guess in readings:
            if suited := [each for each in self._workings if self._is_best(guess, each)]:
                verdict = Verdict.FOLLOWS if all(each.slipped for each in suited) else Verdict.RIGHT
                differs = self._rivals and not any(self._is_same(guess, rival) for rival in self._rivals)
                other = Convention.OWN_DRAW if self._drawn else Convention.TIE
                return Chosen(self._taking(guess), Mark(verdict, guess.reading), other if differs else None)
        weights = self._searched(self._workings[0])
        guess = min(readings, key=lambda each: learners.error(each, weights))
        if self._drawn and learners.error(guess, weights) < 0.5 - TIE:
            return Chosen(self._taking(guess), Mark(Verdict.RIGHT, guess.reading), Convention.OWN_DRAW)
        slip = self._slip(guess)
        slipped = [replace(each, slipped=True) for each in self._taking(guess)]
        return Chosen(slipped, Mark(Verdict.WRONG, f"{slip.value} {guess.reading}".strip(), slip))

    def _is_same(self, guess: Guess, other: Guess) -> bool:
        return bool((guess.missed == other.missed).all())

    def _taking(self, guess: Guess) -> list[Working]:
        return [replace(each, missed=guess.missed) for each in self._workings]

    def _slip(self, guess: Guess) -> Slip:
        learners = self._learners
        working = self._workings[0]
        if self._is_best(learners.mended(guess, working.weights), working):
            return Slip.BACKWARDS
        stale = learners.best(working.earlier)
        if stale and learners.is_as_good(guess, stale, working.earlier):
            return Slip.STALE_LEARNER
        return Slip.NOT_BEST


class ChoosingByDraws(Choosing):
    """The round's draws were typed, so a learner is right if it is best on the drawn table."""

    def __init__(self, learners: Learners, workings: list[Working], typed: TypedDraws) -> None:
        super().__init__(learners, workings, None)
        self._typed = typed
        self.answer = learners.best_of_drawn(self._searched(self._exact))
        self._rivals = [self.answer] if self.answer else []

    def _searched(self, working: Working) -> np.ndarray:
        return self._learners.drawn(self._typed, working.weights)

    def _is_best(self, guess: Guess, working: Working) -> bool:
        counts = self._searched(working)
        rival = self._learners.best_of_drawn(counts)
        return rival is None or self._learners.is_as_good(guess, rival, counts)

    def _slip(self, guess: Guess) -> Slip:
        working = self._workings[0]
        mended = self._learners.mended(guess, self._searched(working))
        return Slip.BACKWARDS if self._is_best(mended, working) else Slip.NOT_BEST_DRAWN
