"""Load or compile the hot loops on a worker, so that the window's thread never waits for numba."""

import gc
import threading
import time
from dataclasses import replace

import numpy as np

import boostviz
from boostviz.document.catalogue import built_in
from boostviz.document.view import REWEIGHT, View
from boostviz.engine import head_start
from boostviz.engine.index import build_index
from boostviz.engine.model import Model
from boostviz.engine.run import Stop
from boostviz.engine.settings import Settings
from boostviz.engine.thresholds import parse_thresholds
from boostviz.engine.training import restore
from boostviz.explain.analysis import importances
from boostviz.explain.frame import Frame
from boostviz.explain.plane import anchor, plane_of
from boostviz.explain.regions import vote_regions
from boostviz.explain.search import search
from boostviz.task import Task

# Importing numba holds the GIL, so the window gets to paint first.
_FIRST_PAINT_SECONDS = 0.1
engine_ready, stamps_ready, views_ready = (threading.Event() for _ in range(3))


def warm_engine(task: Task) -> None:
    if engine_ready.is_set():
        return
    time.sleep(_FIRST_PAINT_SECONDS)
    if head_start.running():
        build_index(np.zeros((1, 2)), np.zeros(1, np.uint8), parse_thresholds(Settings().thresholds), task)
        warm_views(task)
        head_start.wait(task)
    boostviz.fit([0, 1], [0, 1]).votes(1)
    engine_ready.set()


def warm_views(task: Task) -> None:
    from boostviz.explain.raster import place, stamp

    none, placed, image = np.empty(0), np.empty((0, 4), np.int32), np.empty((1, 1), np.uint32)
    place(none, none, none, np.empty(0, np.uint8), 0, False, np.empty((1, 1), np.int32), placed)
    stamp(image, placed, np.empty(0, np.int64), image[0])
    stamps_ready.set()
    document = built_in("ten-plane").with_settings(Settings(1, depth=2))
    model = replace(Model.blank(document.settings, 2, document.categorical), lengths=np.ones(1, int))
    frame = Frame(document, restore(document.problem(), model, Stop.ROUNDS, task), 1, REWEIGHT, View())
    voting = replace(model, trees=model.trees._replace(value=model.trees.value + 1))
    for use in (
        lambda: frame.model.trace(anchor(frame)),
        lambda: vote_regions(frame.model, plane_of(frame), anchor(frame), (0, 1, 0, 1), (9, 9)),
        lambda: search(frame, [0]),
        lambda: importances(replace(frame, run=restore(document.problem(), voting, Stop.ROUNDS, task))),
    ):
        task.check()
        use()
    gc.freeze()  # Walking the compiler's objects would make each full collection a visible stall.
    views_ready.set()
