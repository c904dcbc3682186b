"""A student with a pencil, who shares no code with the app. Habits and slips can be planted."""

import math
import random
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Student:
    places: int | None = None  # None writes fractions
    carries: bool = False  # goes on from the rounded numbers, and not from the calculator's
    half: bool = True
    base: float = math.e
    beta: bool = False
    normalises: bool = True
    over_n: bool = False
    last_tie: bool = False
    slip: str = ""
    slip_round: int = 2

    def write(self, value):
        """The text, and the number that the student goes on with."""
        if self.places is None:
            fraction = Fraction(value).limit_denominator(10**5)
            return (str(fraction) if abs(fraction - value) < 1e-14 else repr(value)), value
        text = f"{value:.{self.places}f}"
        return text, float(text) if self.carries else value

    def solve(self, points, labels, rounds):
        """The answers by (round, quantity, row), or None if the exercise ends early."""
        n = len(labels)
        stumps = all_stumps(points, labels)
        weights = earlier = [self.write(1 / n)[1]] * n
        answers = {}
        for t in range(1, rounds + 1):
            slip = self.slip if t == self.slip_round else ""
            errors = [weighed(missed, weights) for _, missed in stumps]
            best = [k for k, error in enumerate(errors) if error < min(errors) + 1e-12]
            chosen = best[-1] if self.last_tie else best[0]
            if slip == "not best":
                worse = [k for k, error in enumerate(errors) if min(errors) + 0.05 < error < 0.47]
                if not worse:
                    return None
                chosen = worse[0]
            answers[t, "learner", None], missed = stumps[chosen]
            if not 0 < errors[chosen] / sum(weights) < 0.48:
                return None

            error = errors[chosen] / (1 if self.normalises or slip == "not normalised" else sum(weights))
            error = {"counted": sum(missed) / n, "stale error": weighed(missed, earlier)}.get(slip, error)
            answers[t, "error", None], error = self.write(error / n if self.over_n else error)
            if not 0 < error < 1:
                return None

            odds = error / (1 - error) if slip == "upside down" else (1 - error) / error
            vote = 1 / odds if self.beta else math.log(odds, self.base) / (2 if self.half else 1)
            answers[t, "alpha", None], vote = self.write(vote)

            if self.beta:
                up, down = 1, vote
            else:
                power = -vote if slip == "sign" else vote
                up, down = self.base**power, self.base**-power if self.half else 1
            source = earlier if slip == "stale weights" else weights
            products = [self.write(w * (up if m else down))[1] for w, m in zip(source, missed, strict=True)]
            total = sum(products) if self.normalises else 1
            earlier, weights = weights, []
            for row, product in enumerate(products):
                answers[t, "weight", row], weight = self.write(product / total)
                weights.append(weight)
        return answers


def weighed(missed, weights):
    return sum(w for w, m in zip(weights, missed, strict=True) if m)


def all_stumps(points, labels):
    stumps = []
    for f in range(2):
        values = sorted({point[f] for point in points})
        for cut in [values[0] - 1, *(value + 0.25 for value in values[:-1])]:
            for above in (True, False):
                missed = [((p[f] > cut) == above) != y for p, y in zip(points, labels, strict=True)]
                stumps.append((f"+ if x{f + 1} {'>' if above else '<'} {cut}", missed))
    return stumps


def random_exercise(seed):
    dice = random.Random(seed)
    n = dice.randint(5, 10)
    points = list(zip(dice.sample(range(12), n), dice.sample(range(12), n), strict=True))
    labels = [True, False, *(dice.random() < 0.5 for _ in range(n - 2))]
    return points, labels
