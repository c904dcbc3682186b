"""What the boosters see in images. Each kind of feature has a `Depiction`, in a file of its own."""

from boostviz.datasets.images.features import Edges, Pixels, Rectangles
from boostviz.explain.frame import Frame
from boostviz.explain.images.depiction import Depiction
from boostviz.explain.images.edges import EdgeDepiction
from boostviz.explain.images.pixels import PixelDepiction
from boostviz.explain.images.rectangles import RectangleDepiction

DEPICTIONS: dict[str, type[Depiction]] = {
    Pixels.kind: PixelDepiction,
    Rectangles.kind: RectangleDepiction,
    Edges.kind: EdgeDepiction,
}


def depiction_of(frame: Frame) -> Depiction:
    features = frame.document.image_features
    assert features
    return DEPICTIONS[features.kind](features.shape)
