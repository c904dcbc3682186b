"""A pool's classifiers as a table."""

import numpy as np

from boostviz.datasets.pools import classifier_names, missed_points
from boostviz.explain.draws import draw_of, exact_searched_weights, searched_weights
from boostviz.explain.frame import Frame
from boostviz.explain.pool import Shares, errors_under, never_picked, weights_before
from boostviz.explain.sheets import EXTRA, USEFUL, Field, Sheet, number_field, with_fractions


def classifiers_sheet(frame: Frame) -> Sheet:
    """With the ε that the weights going into this round give them."""
    dataset = frame.dataset
    names = classifier_names(dataset)
    errors = errors_under(frame, weights_before(frame))
    dominated = never_picked(frame)
    fields = [
        Field("Classifier", names.__getitem__, lambda: np.arange(len(names)), numeric=False),
        Field(
            "Misses",
            lambda classifier: ", ".join(missed_points(dataset, classifier)),
            lambda: dataset.train.columns.sum(axis=1),
            numeric=False,
            wraps=True,
        ),
        with_fractions(
            number_field("ε", lambda: errors.values, about="The weight of the missed points"),
            lambda classifier: errors.exact[classifier] if errors.exact else None,
        ),
    ]
    if draw_of(frame):
        drawn = errors_under(frame, Shares(searched_weights(frame), exact_searched_weights(frame)))
        fields.append(
            with_fractions(
                number_field("Error on draws", lambda: drawn.values, about="What the pick goes by"),
                lambda classifier: drawn.exact[classifier] if drawn.exact else None,
            )
        )
    elif frame.method.reverses:
        fields.append(number_field("|½ − ε|", lambda: np.abs(0.5 - errors.values), priority=USEFUL))
    if dominated.any():
        fields.append(
            Field(
                "Dominated",
                lambda classifier: "yes" if dominated[classifier] else "",
                lambda: dominated,
                numeric=False,
                about="Another one does better, whatever the weights",
                priority=EXTRA,
            )
        )
    return Sheet(len(names), fields)
