"""Every panel, for the window, lessons and exports alike."""

from boostviz.explain.frame import Frame
from boostviz.ui.panel import PanelType
from boostviz.ui.panels import drawing, features, plots, point, rivals, tables

# The order is that of the details and of the exports. The first detail that applies is the default.
PANELS: list[PanelType] = [
    plots.FIELD,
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
    rivals.SEARCH,
    tables.WEIGHTS,
    point.POINT,
    point.WEIGHT,
    tables.HEAVIEST,
    plots.VOTES,
    plots.MARGINS,
    features.FEATURES,
    plots.CONFUSION,
    plots.ROC,
]


def panels_for(frame: Frame) -> dict[str, PanelType]:
    """Those that apply, by name."""
    return {panel.name: panel for panel in PANELS if panel.needs.met_by(frame)}
