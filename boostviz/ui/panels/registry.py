"""Every panel, for the window, lessons and exports alike."""

from boostviz.explain.frame import Frame
from boostviz.ui.panel import PanelType
from boostviz.ui.panels import (
    confusion,
    drawing,
    draws,
    features,
    formula,
    loss,
    mistakes,
    plots,
    point,
    pool,
    ranking,
    rivals,
    tables,
    weights,
)

# The order is that of the exports, and of the panels under each tab.
PANELS: list[PanelType] = [
    plots.FIELD,
    pool.GRID,
    plots.GALLERY,
    plots.MAPS,
    plots.ERRORS,
    plots.STUMPS,
    plots.IMAGE,
    drawing.DRAW,
    plots.IMAGE_CONFUSION,
    plots.CLASS_ERRORS,
    plots.CUT,
    plots.TREE,
    tables.ROUNDS,
    formula.FORMULA,
    formula.SUM,
    rivals.SEARCH,
    pool.SEARCH,
    weights.WEIGHTS,
    weights.RESIDUAL_TABLE,
    draws.DRAWS,
    point.POINT,
    point.NUMBER_POINT,
    pool.POINT,
    point.WEIGHT,
    plots.VOTES,
    plots.LEAF_VALUES,
    loss.LOSS,
    loss.ALPHA,
    plots.MARGINS,
    features.FEATURES,
    confusion.CONFUSION,
    mistakes.MISTAKES,
    ranking.ROC,
    plots.PREDICTED,
    tables.HEAVIEST,
    tables.LARGEST_MISSES,
]


def panels_for(frame: Frame) -> dict[str, PanelType]:
    """Those that apply, by name."""
    return {panel.name: panel for panel in PANELS if panel.needs.met_by(frame)}
