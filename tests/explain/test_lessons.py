import numpy as np
import pytest

from boostviz.document.lessons import lessons
from boostviz.explain.candidates import search
from boostviz.explain.frame import Frame
from boostviz.explain.plane import plane_of


def learners(frame):
    return [frame.model.learner(t) for t in range(1, frame.round + 1)]


def misses(frame):
    """How many learners so far have missed each row."""
    return sum(frame.votes_on(frame.run.train, learner) != frame.targets for learner in learners(frame))


def features_asked(frame):
    return [frame.learner.question(fork).feature for fork in frame.learner.forks]


def rim_weight(frame):
    """Of the points whose distance from the centre is within a fifth of the circle's radius."""
    rows = frame.dataset.train
    distance = np.hypot(*rows.columns)
    return frame.weights_after[np.abs(distance / distance[rows.labels == 1].max() - 1) < 0.2].sum()


MEASURES = {
    "train_error": lambda frame: frame.run.train.errors[frame.round],
    "test_error": lambda frame: frame.run.test.errors[frame.round],
    "epsilon": lambda frame: frame.learner.error,
    "cuts": lambda frame: len(frame.learner.forks),
    "ties": lambda frame: search(frame, [0, 1]).ties,
    "missed": lambda frame: frame.missed.sum(),
    "missed_weight": lambda frame: frame.weights_after[frame.missed].sum(),
    "selected_weight": lambda frame: frame.weights_after[frame.selected] / frame.weights_after.mean(),
    "heaviest_row": lambda frame: frame.weights_after.argmax(),
    "least_margin": lambda frame: frame.run.margins(frame.round).min(),
    "median_margin": lambda frame: np.median(frame.run.margins(frame.round)),
    "heaviest_margin": lambda frame: frame.run.margins(frame.round)[frame.weights_after.argmax()],
    "first_flawless_round": lambda frame: np.flatnonzero(frame.run.train.errors == 0)[0],
    "least_epsilon": lambda frame: min(learner.error for learner in learners(frame)),
    "cuts_so_far": lambda frame: sum(len(learner.forks) for learner in learners(frame)),
    "sides_cut": lambda frame: len({(each.feature, each.sign) for each in learners(frame) if each.forks}),
    "cuts_in_plot": lambda frame: sum(f in plane_of(frame).features for f in features_asked(frame)),
    "features_asked": lambda frame: len(set(features_asked(frame))),
    "most_misses": lambda frame: misses(frame).max(),
    "selected_misses": lambda frame: misses(frame)[frame.selected],
    "rim_weight": rim_weight,
}


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.title)
def test_what_a_lesson_claims_is_true(lesson):
    claims = [(step, claim) for step in lesson.steps() for claim in step.claims]
    assert claims
    for step, claim in claims:
        page = step.page
        document = page.document.with_settings(step.compared[claim["of"]]) if "of" in claim else page.document
        run = document.train()
        frame = Frame(document, run, min(claim.get("round", page.round), run.rounds), page.phase, page.view)
        value = MEASURES[claim["measure"]](frame)
        assert {"above", "below", "near"} & set(claim)
        assert claim.get("above", -1) < value < claim.get("below", 1e9), (claim, value)
        assert value == pytest.approx(claim.get("near", value), abs=1e-6), claim
