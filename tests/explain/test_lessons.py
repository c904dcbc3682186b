import pytest

from boostviz.explain.frame import Frame
from boostviz.explain.lessons import lessons
from boostviz.explain.search import search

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
