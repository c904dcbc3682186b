from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from boostviz.document.catalogue import generated
from boostviz.document.lessons import course
from boostviz.explain.alpha import with_tried_alpha
from boostviz.explain.candidates import search
from boostviz.explain.frame import Frame
from boostviz.explain.plane import plane_of
from tests.explain.descent import best_step, descend, negative_gradient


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


def miss_counts(frame):
    return [(frame.votes_on(frame.run.train, learner) != frame.targets).sum() for learner in learners(frame)]


def orange_above_cut(frame):
    rows = frame.dataset.train
    return rows.labels[rows.columns[frame.learner.feature] > frame.learner.threshold].mean()


def spoilt_among_wrong(frame):
    labels = frame.dataset.train.labels
    clean = replace(frame.document.generator, noise=0).dataset().train.labels
    return (labels != clean)[frame.predicted != labels].mean()


def wrong_on_slopes(frame):
    """The share of the wrong test points that lie within 0.6 of the hill's outline."""
    rows = frame.dataset.test
    x, y = rows.columns[:, frame.predicted_test != rows.labels]
    return (np.abs(y - 1.6 + 0.9 * np.abs(x - 0.3)) < 0.6).mean()


@cache
def logit_gaps(document):
    """AdaBoost's test error less LogitBoost's: on this sample, and on those of twenty other seeds."""

    def gap(seed):
        sample = replace(document.generator, seed=seed)
        runs = [
            generated(sample, document.settings.changed(algorithm=name)).train()
            for name in ("discrete", "logit")
        ]
        return runs[0].test.errors[-1] - runs[1].test.errors[-1]

    own = document.generator.seed
    return gap(own), np.array([gap(own + k) for k in range(1, 21)])


def samples_with_smaller_gap(frame):
    own, others = logit_gaps(frame.document)
    return (others < own).mean()


def signs(frame):
    return 2.0 * frame.dataset.train.labels - 1


def exponential_losses(frame):
    return np.exp(-signs(frame) * frame.scores()[0])


def alpha_off_the_least_loss(frame):
    says = 2.0 * frame.votes_on(frame.run.train, frame.learner) - 1
    return frame.learner.alpha - best_step(signs(frame), frame.run.train.scores(frame.round - 1)[0], says)


def weights_off_the_gradient(frame):
    gradient = negative_gradient(signs(frame), frame.scores()[0])
    return np.abs(gradient / np.abs(gradient).sum() - signs(frame) * frame.weights_after).max()


def scores_off_gradient_descent(frame):
    return np.abs(frame.scores()[0] - descend(frame.dataset.train.columns, signs(frame), frame.round)).max()


def fitted(frame):
    return frame.run.train.scores(frame.round)[0]


def residuals(frame):
    return frame.dataset.train.labels - fitted(frame)


def side_residual(frame):
    """The larger size of the mean residual on the two sides of this round's cut."""
    above = frame.dataset.train.columns[0] > frame.learner.threshold
    return max(abs(residuals(frame)[side].mean()) for side in (above, ~above))


def over_the_slope(frame, values):
    return values - (1 + 0.5 * frame.dataset.train.columns[0])


def outliers(frame):
    return over_the_slope(frame, frame.dataset.train.labels) > 3


MEASURES = {
    "z": lambda frame: frame.learner.z,
    "largest_z": lambda frame: frame.model.z.max(),
    "bound": lambda frame: frame.run.bound[frame.round],
    "least_room_under_bound": lambda frame: (frame.run.bound - frame.run.train.errors).min(),
    "rises_of_train_error": lambda frame: (np.diff(frame.run.train.errors) > 0).sum(),
    "mean_loss": lambda frame: exponential_losses(frame).mean(),
    "least_loss_of_wrong": lambda frame: exponential_losses(frame)[frame.predicted != frame.targets].min(),
    "highest_leaf": lambda frame: max(map(frame.learner.value, frame.learner.leaves)),
    "lowest_leaf": lambda frame: min(map(frame.learner.value, frame.learner.leaves)),
    "alpha_off_the_least_loss": alpha_off_the_least_loss,
    "weights_off_the_gradient": weights_off_the_gradient,
    "scores_off_gradient_descent": scores_off_gradient_descent,
    "points": lambda frame: len(frame.dataset.train),
    "test_points": lambda frame: len(frame.dataset.test),
    "features": lambda frame: len(frame.dataset.features),
    "wrong": lambda frame: (frame.predicted != frame.dataset.train.labels).sum(),
    "test_wrong": lambda frame: (frame.predicted_test != frame.dataset.test.labels).sum(),
    "alpha": lambda frame: frame.learner.alpha,
    "feature": lambda frame: frame.learner.feature,
    "threshold": lambda frame: frame.learner.question(0).threshold,
    "class_above": lambda frame: int(frame.learner.sign > 0),
    "largest_say": lambda frame: (
        max(each.alpha for each in learners(frame)) / sum(each.alpha for each in learners(frame))
    ),
    "fewest_missed": lambda frame: min(miss_counts(frame)),
    "missed_orange": lambda frame: frame.missed[frame.dataset.train.labels == 1].mean(),
    "most_weight": lambda frame: frame.weights.max(),
    "heaviest_tenth": lambda frame: np.sort(frame.overall_weights)[-len(frame.dataset.train) // 10 :].sum(),
    "least_weight": lambda frame: frame.weights.min(),
    "features_used": lambda frame: len({each.feature for each in learners(frame) if each.forks}),
    "test_wrong_on_slopes": wrong_on_slopes,
    "orange_above_cut": orange_above_cut,
    "spoilt_among_wrong": spoilt_among_wrong,
    "samples_with_smaller_gap": samples_with_smaller_gap,
    "samples_without_gap": lambda frame: (logit_gaps(frame.document)[1] <= 0).mean(),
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
    "farthest_orange_vote": lambda frame: np.abs(
        frame.dataset.test.columns[:, frame.predicted_test == 1]
    ).max(),
    "sides_cut": lambda frame: len({(each.feature, each.sign) for each in learners(frame) if each.forks}),
    "cuts_in_plot": lambda frame: sum(f in plane_of(frame).features for f in features_asked(frame)),
    "features_asked": lambda frame: len(set(features_asked(frame))),
    "most_misses": lambda frame: misses(frame).max(),
    "selected_misses": lambda frame: misses(frame)[frame.selected],
    "rim_weight": rim_weight,
    "start": lambda frame: frame.model.start[0],
    "mean_residual": lambda frame: residuals(frame).mean(),
    "side_residual": side_residual,
    "levels": lambda frame: len(np.unique(fitted(frame))),
    "outliers": lambda frame: outliers(frame).sum(),
    "outliers_pull": lambda frame: frame.weights_after[outliers(frame)].sum(),
    "least_spike": lambda frame: over_the_slope(frame, fitted(frame))[outliers(frame)].min(),
    "largest_spike": lambda frame: np.abs(over_the_slope(frame, fitted(frame))[outliers(frame)]).max(),
    "off_the_slope": lambda frame: np.abs(over_the_slope(frame, fitted(frame))[~outliers(frame)]).mean(),
}


@pytest.mark.parametrize("script", course(), ids=lambda script: script.title)
def test_what_a_lesson_claims_is_true(script):
    steps = zip(script.lesson.steps, script.entries, strict=True)
    claims = [(step, claim) for step, entry in steps for claim in entry.get("claims", [])]
    assert claims
    trained = cache(lambda document: document.train())
    for step, claim in claims:
        page = step.page
        document = page.document.with_settings(step.compared[claim["of"]]) if "of" in claim else page.document
        run = trained(document)
        frame = Frame(document, run, min(claim.get("round", page.round), run.rounds), page.phase, page.view)
        value = MEASURES[claim["measure"]](with_tried_alpha(frame))
        assert {"above", "below", "near"} & set(claim)
        assert claim.get("above", -np.inf) < value < claim.get("below", np.inf), (claim, value)
        assert value == pytest.approx(claim.get("near", value), abs=1e-6), claim


def test_texts_fit_a_projector_and_no_question_is_given_away_or_left_open():
    for script in course():
        lesson = script.lesson
        assert max(map(len, script.texts)) <= 175, script.title
        assert not lesson.steps[-1].question
        for at, step in enumerate(lesson.steps):
            if step.question:
                assert step.text.endswith("?")
                assert not any(lesson.shown(before).page.view.future for before in range(at + 1))
