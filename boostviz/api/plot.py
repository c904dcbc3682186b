"""What `run.plot` takes and returns."""

import io
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

from PIL import Image

from boostviz import limits
from boostviz.api.drawing import Subject, draw
from boostviz.api.messages import Order
from boostviz.document.atomic import write_bytes
from boostviz.errors import InputError
from boostviz.explain.markup import printable

_DENSITY = 2
_FRAME_STYLE = (
    "box-sizing: border-box; width: 100%; max-width: 900px; height: 500px; "
    "border: 1px solid #8884; border-radius: 8px"
)


class Plot:
    """A picture, an animation or a web page. It shows in a notebook, and can be saved."""

    def __init__(self, subject: Subject, order: Order) -> None:
        self._subject = subject
        self._order = order
        self._shown = draw(subject, order, None)

    def save(self, path: str | PathLike[str]) -> None:
        """A picture as .png, .svg or .pdf, the animation as .gif, and the page as .html."""
        path = Path(path).expanduser()
        suffix = path.suffix.lower()
        is_at_hand = suffix == self._shown.suffix and not self._is_page  # The page shown is a lighter one.
        drawn = self._shown if is_at_hand else draw(self._subject, self._order, suffix)
        write_bytes(path, drawn.contents)

    @property
    def _is_page(self) -> bool:
        return self._shown.suffix == ".html"

    def __repr__(self) -> str:
        return printable(f"<{self._shown.text}>")

    def _repr_mimebundle_(
        self, include: object = None, exclude: object = None
    ) -> tuple[dict[str, str], dict[str, Any]]:
        contents = self._shown.contents
        description = self._shown.text
        if self._is_page:
            # Without allow-same-origin, nothing in the frame can reach the notebook.
            frame = (
                f'<iframe sandbox="allow-scripts" title="{escape(description)}" style="{_FRAME_STYLE}" '
                f'srcdoc="{escape(contents.decode())}"></iframe>'
            )
            return {"text/html": frame}, {}
        with Image.open(io.BytesIO(contents)) as image:
            kind = Image.MIME[str(image.format)]
            width = image.width // _DENSITY
        encoded = b64encode(contents).decode()
        # JupyterLab gives a plain image no alt text, and not every editor shows a GIF. The PNG is for LaTeX.
        tag = f'<img alt="{escape(description)}" width="{width}" src="data:{kind};base64,{encoded}">'
        if self._shown.suffix == ".gif":
            return {"text/html": tag}, {}
        return {"text/html": tag, kind: encoded}, {kind: {"width": width, "alt": description}}


def _is_whole(value: Any) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _listed(values: Any) -> list[Any]:
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]


def position(value: int, count: int, noun: str) -> int:
    if not (_is_whole(value) and -count <= value < count):
        raise InputError(f"There is no {noun} {value!r}: the run has {count}, counted from 0.")
    return int(value) % count


def checked_rounds(round: int | Iterable[int] | None, last: int) -> list[int]:
    rounds = [] if round is None else _listed(round)
    for each in rounds:
        if not (_is_whole(each) and 0 <= each <= last):
            raise InputError(f"There is no round {each!r}: the run has {last}.")
    return list(map(int, rounds))


def checked_size(size: tuple[int, int] | None) -> tuple[int, int] | None:
    if size is None:
        return None
    sides = _listed(size)
    allowed = limits.EXPORT_SIDES
    if len(sides) != 2 or not all(_is_whole(side) and side in allowed for side in sides):
        raise InputError(f"The size is (width, height) in pixels, each from {allowed[0]} to {allowed[-1]}.")
    return int(sides[0]), int(sides[1])


def checked_plane(plane: bool | tuple[str | int, str | int], features: list[str]) -> list[str] | None:
    if isinstance(plane, bool):
        return [] if plane else None
    return [
        str(each) if isinstance(each, str) else features[position(each, len(features), "feature")]
        for each in _listed(plane)
    ]
