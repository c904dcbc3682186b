"""The run as an animated GIF."""

import io
from collections.abc import Iterator

import numpy as np
from PIL import Image

from boostviz.explain.frame import Frame
from boostviz.task import Task
from boostviz.ui.export.palette import paletted
from boostviz.ui.export.pictures import (
    MakePlot,
    Picture,
    Size,
    as_pillow,
    at_round,
    caption_height,
    layout_size,
    paint_captioned,
    staged,
)

_MOST_FRAMES = 60


def shown_rounds(frame: Frame) -> list[int]:
    """Every early round, where most changes, and then ever larger steps."""
    last = frame.run.rounds if frame.run else 0
    if last <= _MOST_FRAMES:
        return list(range(last + 1))
    return sorted({0, *np.geomspace(1, last, _MOST_FRAMES + 15).round().astype(int).tolist()})


def few_rounds(last: int, count: int) -> list[int]:
    """The same pattern in `count` rounds, or all if there are no more."""
    rounds = [0]
    while rounds[-1] < last:
        latest = rounds[-1]
        growth = (last / max(latest, 1)) ** (1 / (count - len(rounds)))
        rounds.append(max(latest + 1, round(latest * growth)))
    return rounds


def milliseconds_on(round: int) -> int:
    return 900 if round < 4 else 450 if round < 10 else 160


def animation(plot: MakePlot, frame: Frame, size: Size, task: Task) -> bytes:
    rounds = shown_rounds(frame)
    layout = layout_size(size)
    file = io.BytesIO()
    with staged(plot, (layout[0], layout[1] - caption_height())) as paint_frame:

        def still(round: int) -> Image.Image:
            picture = Picture(
                layout,
                size,
                lambda painter: paint_captioned(
                    painter, paint_frame, at_round(frame, round), layout[0], False
                ),
            )
            return paletted(as_pillow(picture))

        def later_stills() -> Iterator[Image.Image]:
            for k, round in enumerate(rounds[1:], 1):
                task.report(k / len(rounds))
                yield still(round)

        milliseconds = [milliseconds_on(round) for round in rounds[:-1]] + [2500]
        still(0).save(file, "GIF", save_all=True, append_images=later_stills(), duration=milliseconds, loop=0)
    return file.getvalue()
