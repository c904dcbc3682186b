"""Exercises from books and courses. An entry here is a tile in the gallery and a name on the command line."""

from dataclasses import dataclass, replace

from boostviz.datasets.dataset import Dataset
from boostviz.datasets.examples import NO_YES, numbers_along, written_out
from boostviz.datasets.pools import lettered
from boostviz.engine.settings import Settings


@dataclass(frozen=True)
class Exercise:
    title: str
    credit: str  # follows “From”
    settings: Settings  # those of its course
    data: Dataset

    def dataset(self) -> Dataset:
        return replace(self.data, name=self.title)


EXERCISES = {
    "five-points": Exercise(
        "Five points",
        "Harrington, Machine Learning in Action, chapter 7",
        Settings(thresholds="steps:10", stop_at_zero=True),
        written_out({"x1": [1, 2, 1.3, 1, 2], "x2": [2.1, 1.1, 1, 1, 1]}, "++--+", label="y"),
    ),
    "ten-line": Exercise(
        "Ten points on a line",
        "Li Hang, Statistical Learning Methods, example 8.1",
        Settings(stop_at_zero=True),
        written_out({"x": range(10)}, "+++---+++-"),
    ),
    "ten-plane": Exercise(
        "Ten points in the plane",
        "the figures of Freund and Schapire's toy example",
        Settings(stop_at_zero=True),
        written_out(
            {"x": [1, 2, 6, 7, 8, 3, 4, 6, 9, 10], "y": [5, 2, 8, 9, 7, 1, 6, 5, 8, 2]}, "+++++-----"
        ),
    ),
    "heart": Exercise(
        "Heart disease",
        "Starmer, StatQuest: AdaBoost, Clearly Explained",
        Settings(criterion="gini", stop_at_zero=True),
        written_out(
            {
                "Chest Pain": "+-++--++",
                "Blocked Arteries": "++-+++-+",
                "Patient Weight": [205, 180, 210, 167, 156, 125, 168, 172],
            },
            "++++----",
            label="Heart Disease",
            classes=NO_YES,
        ),
    ),
    "ten-tenths": Exercise(
        "Ten tenths",
        "Tan, Steinbach and Kumar, Introduction to Data Mining",
        Settings(stop_at_zero=True, bootstrap=True, seed=44),  # This seed leads to the book's three stumps.
        written_out({"x": [tenths / 10 for tenths in range(1, 11)]}, "+++----+++", label="y"),
    ),
    "ten-numbers": Exercise(
        "Ten numbers",
        "Li Hang, Statistical Learning Methods, example 8.2",
        Settings(rounds=6, algorithm="gradient", start="zero"),
        numbers_along(range(1, 11), [5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05]),
    ),
    "pool-five": Exercise(
        "Pool, five points",
        "MIT 6.034, Artificial Intelligence",
        Settings(learner="pool", stop_at_zero=True),
        lettered("ABCDE", {"x<2": "BE", "x<4": "BCE", "x<6": "C", "x>2": "ACD", "x>4": "AD", "x>6": "ABDE"}),
    ),
    "pool-seven": Exercise(
        "Pool, seven points",
        "MIT 6.034, Artificial Intelligence",
        Settings(learner="pool", stop_at_zero=True),
        lettered("ABCDEFG", {"h1": "ABC", "h2": "ABD", "h3": "ABE"}),
    ),
}


def credit_line(name: str | None) -> str:
    """Empty unless that built-in is an exercise."""
    return f"From {EXERCISES[name].credit}." if name in EXERCISES else ""
