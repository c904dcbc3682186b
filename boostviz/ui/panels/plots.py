"""The panels that are one plot and nothing more."""

from boostviz.ui.panel import (
    CLASSES,
    FEATURED,
    IMAGES,
    NUMBERS,
    POINTS,
    TABLE,
    Group,
    Need,
    PanelType,
    PictureExport,
    with_classes,
)
from boostviz.ui.panels.errors import ErrorsPanel
from boostviz.ui.plots.boosters import AttentionMaps, CutHistogram
from boostviz.ui.plots.curves import ClassErrorChart, ErrorChart, VoteChart
from boostviz.ui.plots.gallery import Gallery
from boostviz.ui.plots.image_question import ImageQuestion
from boostviz.ui.plots.learners import TreeDiagram
from boostviz.ui.plots.main_picture import MainPicture
from boostviz.ui.plots.predictions import AgreementChart
from boostviz.ui.plots.quality import ConfusionGrid, MarginChart
from boostviz.ui.plots.strip import VoteStrip

FIELD = PanelType(
    name="plot",
    title="Plot",
    tooltip="The points and the decision regions",
    build=MainPicture,
    needs=TABLE,
    exports=(PictureExport("plot", MainPicture, MainPicture.title, TABLE),),
    group=None,
)
GALLERY = PanelType(
    name="gallery",
    title="Gallery",
    tooltip="The images and their predicted labels",
    build=Gallery,
    needs=IMAGES,
    exports=(PictureExport("gallery", Gallery, Gallery.title, IMAGES),),
    group=None,
)
MAPS = PanelType(
    name="maps",
    title="Maps",
    tooltip="What each booster looks for",
    build=AttentionMaps,
    needs=IMAGES,
    exports=(PictureExport("maps", AttentionMaps, AttentionMaps.title, IMAGES),),
    group=None,
)
ERRORS = PanelType(
    name="errors",
    title="Errors",
    tooltip="Training, test and cross-validated error over the rounds",
    build=ErrorsPanel,
    exports=(PictureExport("errors", ErrorChart, ErrorChart.title),),
    group=Group.QUALITY,
)
STUMPS = PanelType(
    name="stumps",
    title="Vote",
    tooltip="The vote, learner by learner",
    build=VoteStrip,
    needs=POINTS,
    exports=(PictureExport("stumps", VoteStrip, VoteStrip.title, POINTS),),
    group=None,
)
IMAGE = PanelType(
    name="image",
    title="Image",
    tooltip="This round's question, and the selected image's scores and evidence",
    build=ImageQuestion,
    needs=IMAGES,
    exports=(PictureExport("image", ImageQuestion, ImageQuestion.title, IMAGES),),
    group=Group.VOTE,
)
IMAGE_CONFUSION = PanelType(
    name="confusion",
    title="Confusion",
    tooltip="Click a cell to see its images",
    build=ConfusionGrid,
    needs=IMAGES,
    group=Group.QUALITY,
)
CLASS_ERRORS = PanelType(
    name="classes",
    title="Per class",
    tooltip="The error curve of each class",
    build=ClassErrorChart,
    needs=IMAGES,
    exports=(PictureExport("class-errors", ClassErrorChart, ClassErrorChart.title, with_classes(FEATURED)),),
    group=Group.QUALITY,
)
CUT = PanelType(
    name="cut",
    title="Cut",
    tooltip="This round's threshold on the weighted histograms",
    build=CutHistogram,
    needs=IMAGES,
    exports=(PictureExport("histogram", CutHistogram, CutHistogram.title, IMAGES),),
    group=Group.ROUND,
)
TREE = PanelType(
    name="tree",
    title="Learner",
    tooltip="This round's stump or tree",
    build=TreeDiagram,
    needs=IMAGES,
    exports=(PictureExport("tree", TreeDiagram, TreeDiagram.title, FEATURED),),
    group=Group.ROUND,
)
VOTES = PanelType(
    name="votes",
    title="ε and α",
    tooltip="Each round's error and vote",
    build=VoteChart,
    needs=Need(
        lambda frame: POINTS.met_by(frame) and frame.method.casts_votes,
        "It needs a table or a pool, and a method that casts votes.",
    ),
    exports=(PictureExport("votes", VoteChart, VoteChart.title, CLASSES),),
    group=Group.ROUND,
)
LEAF_VALUES = PanelType(
    name="votes",
    title="ε and leaf",
    tooltip="Each round's error and largest leaf value",
    build=VoteChart,
    needs=with_classes(
        Need(
            lambda frame: POINTS.met_by(frame) and not frame.method.casts_votes,
            "It needs a table, and a method that fits real values.",
        )
    ),
    group=Group.ROUND,
)
MARGINS = PanelType(
    name="margins",
    title="Margins",
    tooltip="How sure the vote is of the training points",
    build=MarginChart,
    needs=with_classes(POINTS),
    exports=(PictureExport("margins", MarginChart, MarginChart.title, CLASSES),),
    group=Group.VOTE,
)
PREDICTED = PanelType(
    name="predicted",
    title="Predicted",
    tooltip="Each row's predicted number against its true one",
    build=AgreementChart,
    needs=NUMBERS,
    exports=(PictureExport("predicted", AgreementChart, AgreementChart.title, NUMBERS),),
    group=Group.QUALITY,
)
