"""A method and a family of learners that are defined here, outside the package."""

import json
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pytest

from boostviz.cli.main import main
from boostviz.engine.learners import FAMILIES
from boostviz.engine.learners.listed import Listed
from boostviz.engine.learners.question import Question
from boostviz.engine.methods import METHODS
from boostviz.engine.methods.rated import ConfidenceRated
from boostviz.explain.methods import VOICES, Voice
from boostviz.ui.panels.registry import panels_for


class Mada(ConfidenceRated):
    """No weight ever grows past its start."""

    algorithm = "mada"
    title = "MadaBoost"

    def loss(self, support):
        return np.where(support > 0, np.exp(-support), 1 - support)

    def log_weights(self, support):
        return np.minimum(-support, 0)

    def value(self, leaf, rows):
        return (leaf.plus - leaf.minus) / (leaf.plus + leaf.minus)


class MadaVoice(Voice):
    method = Mada
    leaf_sentence = "Each leaf adds its lean."


@dataclass(frozen=True)
class Band(Question):
    low: float
    high: float

    def answers(self, columns):
        return (self.low < columns[self.feature]) & (columns[self.feature] <= self.high)

    def text(self, words, yes):
        where = "in" if yes else "outside"
        return f"{words.name(self.feature)} is {where} ({self.low:g}, {self.high:g}]"

    def edges(self, feature):
        return [self.low, self.high]


class Bands(Listed):
    learner, noun, title, question = "band", "band", "bands", Band

    def candidates(self, columns):
        cuts = [np.unique(column) + 0.5 for column in columns]
        return [Band(f, low, high) for f, own in enumerate(cuts) for low, high in combinations(own, 2)]


@dataclass(frozen=True)
class Diagonal(Question):
    offset: float
    features = (0, 1)

    def answers(self, columns):
        return columns[1] - columns[0] > self.offset

    def text(self, words, yes):
        return f"{words.name(1)} − {words.name(0)} {'>' if yes else '≤'} {self.offset:g}"


class Diagonals(Listed):
    learner, noun, title, question = "diagonal", "diagonal", "diagonals", Diagonal

    def candidates(self, columns):
        return [Diagonal(0, offset + 0.5) for offset in np.unique(columns[1] - columns[0])]


@pytest.fixture(autouse=True)
def registered():
    additions = [(METHODS, Mada), (FAMILIES, Bands()), (FAMILIES, Diagonals())]
    for registry, added in additions:
        registry.append(added)
    yield
    for registry, added in additions:
        registry.remove(added)


def choose(user, data, algorithm, learner):
    user.click(data)
    user.pick("Algorithm", algorithm)
    user.pick("Learner", learner)


def test_a_new_method_trains_by_its_own_formulas_and_borrows_no_others(user):
    choose(user, "Ten points on a line", "MadaBoost", "Stumps")
    user.press("Right")
    assert user.sentence.startswith("−0.143 where x > 2.5, else +1.000".join("“”"))
    assert user.formulas == "ε = missed weight = 0.3000; f = −0.143 or +1.000"
    user.click("Weights")
    weights = np.exp([-1] * 3 + [-1 / 7] * 3 + [0] * 3 + [-1 / 7])
    assert list(map(float, user.column(user.detail.table, "w after"))) == pytest.approx(
        weights / weights.sum(), abs=1e-4
    )
    user.press("F", "Left")
    assert user.sentence == "Each leaf adds its value to the score."
    VOICES.append(MadaVoice)
    try:
        user.press("Left", "Right")
        assert user.sentence == "Each leaf adds its lean."
    finally:
        VOICES.remove(MadaVoice)


def test_a_new_family_is_told_drawn_and_worked_in_fractions(user):
    choose(user, "Ten points on a line", "Discrete AdaBoost", "Bands")
    user.press("Right")
    assert user.sentence.startswith("“+1 where x is outside (2.5, 5.5]” alone misses 1 point.")
    assert "1/10" in user.formulas and [user.side(x, -0.5) for x in (1.5, 4.5, 7.5)] == [1, -1, 1]


def test_a_slanted_outline_is_drawn(user):
    choose(user, "Ten points in the plane", "Discrete AdaBoost", "Diagonals")
    user.press("Right")
    assert user.sentence.startswith("“+1 where y − x > -0.5” alone misses 2 points.")
    assert [user.side(2.5, 2.9), user.side(5, 2.9), user.side(5, 7.3), user.side(9.9, 7.3)] == [1, -1, 1, -1]


@pytest.mark.parametrize(("data", "learner"), [("Ten points in the plane", "Diagonals"), ("Iris", "Bands")])
def test_every_panel_and_phase_shows_them_and_they_are_saved(
    launch, tmp_path, capsys, monkeypatch, data, learner
):
    monkeypatch.setattr("boostviz.explain.cells._MOST_SLANTED_CELLS", 24)  # Thumbnails paint each one.
    user = launch()
    user.type("Rounds", "4")
    choose(user, data, "MadaBoost", learner)
    user.press("F")
    user.points.intents.see(selected=1)
    told = set()
    for panel in panels_for(user.points.session.frame).values():
        user.press("Right")
        told.add(user.sentence)
        user.points.intents.see(detail=panel.name)
        user.settle()
        user.window.grab()
    assert len(told) > 4
    user.press("Ctrl+S")
    user.choose_file(tmp_path / "toy")
    second = launch()
    second.open(tmp_path / "toy.boostviz")
    assert (second.sentence, second.picture()) == (user.sentence, user.picture())
    assert main(["fit", str(tmp_path / "toy.boostviz"), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert sum(report["importance"].values()) == pytest.approx(1)
    assert {"low", "offset"} & set(report["rounds"][0]["learners"][0]["tree"])
