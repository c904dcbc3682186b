"""Documents that a released boostviz wrote, beside what it showed for them. Never write these again."""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest

from boostviz.document import reports, storage

DOCUMENTS = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*/*.boostviz"))


def holds(value, expected):
    """Whether a dataclass has the fields that were recorded. It may have gained others."""
    return expected.items() <= json.loads(json.dumps(asdict(value))).items()


def recorded_since_format_2(work):
    document = work.front.document
    return {
        "names": [document.dataset.row_name(row) for row in range(len(document.dataset.train))],
        "answers": [asdict(answer) for answer in document.answers],
        "draws": [list(key) for key in document.draws],
        "steps": [
            [
                each.text,
                each.page.document.dataset.name,
                each.page.round,
                each.beside,
                each.question,
                len(each.compared),
            ]
            for each in (work.lesson.steps if work.lesson else ())
        ],
    }


@pytest.mark.parametrize("path", DOCUMENTS, ids=lambda path: path.stem)
@pytest.mark.parametrize("saved_again", [False, True])
def test_a_released_document_opens_with_its_model_and_view(path, saved_again, tmp_path):
    work, expected = storage.load(path), json.loads(path.with_suffix(".json").read_text("utf-8"))
    if saved_again:
        storage.save(tmp_path / path.name, work)
        work = storage.load(tmp_path / path.name)
    page = work.front
    assert (work.tab, work.compared_round) == (expected["tab"], expected["compared_round"])
    assert all(holds(*pair) for pair in zip(work.compared, expected["compared"], strict=True))
    assert (page.round, page.phase) == (expected["round"], expected["phase"])
    assert page.view.plane == expected["view"].get("plane", True)  # Format 1 knew no other picture.
    assert page.view.judge_test == page.view.test
    assert holds(page.view, expected["view"]) and holds(page.document.settings, expected["settings"])
    assert [list(key) for key in page.document.choices] == expected["choices"]
    for name, found in recorded_since_format_2(work).items():
        assert found == expected.get(name, found), name
    assert (page.trained is not None) == ("rounds" in expected)
    if page.trained:
        run = page.run()
        assert run.stopped == expected["stopped"]
        for found, due in zip(
            reports.run_report(page.document, run)["rounds"], expected["rounds"], strict=True
        ):
            assert found.pop("learners") == due.pop("learners")
            # The errors are summed again, in an order that depends on the processor's vectors.
            assert found == {name: error and pytest.approx(error, rel=1e-14) for name, error in due.items()}
        np.testing.assert_allclose(run.train.scores(run.rounds), expected["scores"], rtol=0, atol=1e-12)
        np.testing.assert_allclose(run.weights(run.rounds), expected["weights"], rtol=0, atol=1e-12)
