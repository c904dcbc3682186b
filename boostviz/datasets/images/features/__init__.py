"""What learners may ask about an image, one kind to a file. Saved models know a feature by its position."""

from boostviz.datasets.images.features.edges import Edges
from boostviz.datasets.images.features.kind import ImageFeatures, Pixels
from boostviz.datasets.images.features.rectangles import Rectangles

KINDS: dict[str, type[ImageFeatures]] = {kind.kind: kind for kind in (Pixels, Rectangles, Edges)}
