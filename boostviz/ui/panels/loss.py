"""The panels on the loss: what a weight is, and where α comes from."""

from boostviz.explain.alpha import has_one_alpha
from boostviz.explain.loss import own_loss
from boostviz.ui.panel import POINTS, Group, Need, PanelType, PictureExport
from boostviz.ui.plots.alpha import AlphaChart
from boostviz.ui.plots.loss import LossChart

_KNOWN_LOSS = Need(
    lambda frame: POINTS.met_by(frame) and own_loss(frame.method) is not None,
    "It needs a table or a pool of classifiers, and one of the usual losses.",
)
_ONE_ALPHA = Need(
    lambda frame: POINTS.met_by(frame) and has_one_alpha(frame),
    "It needs a table or a pool of classifiers, and Discrete AdaBoost or SAMME.",
)

LOSS = PanelType(
    name="loss",
    title="Loss",
    tooltip="Each point on the curve of the loss, which gives it its weight",
    build=LossChart,
    needs=_KNOWN_LOSS,
    exports=(PictureExport("loss", LossChart, LossChart.title, _KNOWN_LOSS),),
    group=Group.ROUND,
)
ALPHA = PanelType(
    name="alpha",
    title="Z(α)",
    tooltip="Why this α: drag it, and see what another would do",
    build=AlphaChart,
    needs=_ONE_ALPHA,
    exports=(PictureExport("alpha", AlphaChart, AlphaChart.title, _ONE_ALPHA),),
    group=Group.ROUND,
)
