"""A student of gradient boosting, who shares no code with the marker."""

import math
import random
import statistics
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal


def random_points(seed, classes):
    source = random.Random(seed)
    count = source.randint(7, 10)
    if classes:
        return source.sample([0, 1] * 5, count)
    return [round(source.uniform(1, 9) + x / 2, 2) for x in range(count)]


@dataclass
class Student:
    """The points lie at x = 1, 2, 3, …"""

    loss: str = "squared"
    rate: float = 0.5
    l2: float | None = None  # set for Newton's rule
    places: int | None = None
    carries: bool = False  # goes on from the rounded numbers
    habits: tuple[str, ...] = ()
    slip: str = ""  # made in round 2

    def note(self, place, value):
        if self.places is None:
            self.answers[place] = f"{value:.10f}"
            return value
        text = Decimal(f"{value:.10f}").quantize(Decimal(10) ** -self.places, ROUND_HALF_UP)
        self.answers[place] = str(text)
        return float(text) if self.carries else value

    def start(self, y):
        if "zero" in self.habits:
            return 0
        if self.loss == "logistic":
            return math.log(sum(y) / (len(y) - sum(y)))
        return statistics.mean(y) if self.loss == "squared" else statistics.median(y)

    def delta(self, gaps):
        return sorted(map(abs, gaps))[math.ceil(0.9 * len(gaps)) - 1]

    def residuals(self, y, scores):
        gaps = [round(a - b, 11) for a, b in zip(y, scores, strict=True)]
        if self.loss == "logistic":
            return [a - 1 / (1 + math.exp(-b)) for a, b in zip(y, scores, strict=True)]
        if self.loss == "absolute":
            return [math.copysign(1, gap) if gap else int("sign 0" not in self.habits) for gap in gaps]
        if self.loss == "huber":
            return [max(-self.delta(gaps), min(self.delta(gaps), gap)) for gap in gaps]
        return gaps

    def cut(self, r, h, slip):
        """How many points lie below it."""
        h = [1] * len(r) if self.l2 is None else h

        def gain(k):
            sides = (slice(k), slice(k, None)) if k else (slice(None),)
            return round(sum(sum(r[side]) ** 2 / (sum(h[side]) + (self.l2 or 0)) for side in sides), 9)

        cuts = range(len(r))
        if slip == "poor cut":
            return min(cuts[1:], key=gain)
        return max(reversed(cuts) if "last tie" in self.habits else cuts, key=gain)

    def leaf(self, r, h, gaps, delta, slip):
        if slip == "sum":
            return sum(r)
        if slip == "mean":
            return statistics.mean(r if self.loss == "logistic" else gaps)
        if self.loss in ("squared", "logistic"):
            return sum(r) / (sum(h) + (0 if slip == "no λ" else self.l2 or 0))
        middle = statistics.median(gaps) if "midpoint" in self.habits else statistics.median_low(gaps)
        if self.loss == "absolute":
            return middle
        return middle + statistics.mean(max(-delta, min(delta, gap - middle)) for gap in gaps)

    def solve(self, y, rounds=3):
        self.answers = {}
        rows = range(len(y))
        scores = [self.note((1, "start", None), self.start(y))] * len(y)
        r = None
        for t in range(1, rounds + 1):
            slip = self.slip if t == 2 else ""
            right = self.residuals(y, scores)
            r = {"F − y": [-each for each in right], "stale": r, "fits y": y}.get(slip, right)
            sign = -1 if "gradients" in self.habits else 1
            r = [sign * self.note((t, "residual", i), sign * r[i]) for i in rows]
            gaps = [y[i] - scores[i] for i in rows]
            if "differences" in self.habits:
                gaps = [self.note((t, "residual", i), gaps[i]) for i in rows]
            h = [abs(each) * (1 - abs(each)) if self.loss == "logistic" else 1 for each in r]
            k = self.cut(r, h, slip)
            self.answers[t, "cut", None] = f"x < {k + 0.5}" if k else "no cut"
            sides = slice(k or None), slice(k, None)
            leaves = [self.leaf(r[side], h[side], gaps[side], self.delta(gaps), slip) for side in sides]
            if slip == "exchanged":
                leaves.reverse()
            first = self.rate if "after rate" in self.habits else 1
            then = 1 if slip == "no rate" else self.rate / first
            steps = [then * self.note((t, "leaf", side), first * leaves[side]) for side in (0, 1)]
            scores = [self.note((t, "prediction", i), scores[i] + steps[i >= k]) for i in rows]
            if "probabilities" in self.habits:
                for i in rows:
                    self.note((t, "prediction", i), 1 / (1 + math.exp(-scores[i])))
            if self.loss == "logistic":
                total = sum(math.log(1 + math.exp(scores[i] * (1 - 2 * y[i]))) for i in rows)
            else:
                total = sum((y[i] - scores[i]) ** 2 for i in rows)
            self.note((t, "total", None), total / len(y) if "mean" in self.habits else total)
        return self.answers
