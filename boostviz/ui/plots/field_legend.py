"""The points plot's legend: all that it can name, and which of that is in the plot now."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from boostviz.document.view import REWEIGHT
from boostviz.engine.learners.learner import Learner
from boostviz.explain.boundary import boundary_name
from boostviz.explain.draws import marked_counts, resamples
from boostviz.explain.frame import Frame
from boostviz.explain.markers import HOLLOW, MISSED, WRONG, Markers
from boostviz.explain.plane import plane_of, slice_note
from boostviz.ui import theme
from boostviz.ui.plots.legend import Entry, line_entry, marker_entry, ring_entry, sizes_entry, swatch_entry
from boostviz.ui.plots.pips import draw_legend_pip
from boostviz.ui.plots.shades import shade_table

_MOST_CLASS_ENTRIES = 26


def _cuts_the_plane(frame: Frame, learner: Learner | None) -> bool:
    questions = [learner.question(fork) for fork in learner.forks] if learner else []
    shown = plane_of(frame).features
    return any(each and not each.is_constant and each.feature in shown for each in questions)


def class_entries(frame: Frame) -> list[Entry]:
    classes = range(len(frame.dataset.classes))
    template = "{} predicted" if frame.view.predicted else "{}"
    entries = [marker_entry(template.format(frame.class_name(k)), k) for k in classes[:_MOST_CLASS_ENTRIES]]
    # A file's classes, such as Yes and No, may say nothing without the name of their column.
    return (
        [Entry(f"{frame.dataset.label}:"), *entries] if entries and frame.document.origin is None else entries
    )


def area_entry(frame: Frame) -> Entry:
    # The round's ε was summed from the weights before these.
    reweighted = frame.round > 0 and frame.phase == REWEIGHT
    area = "size of the gradient" if frame.has_residuals else "new weight" if reweighted else "weight"
    return sizes_entry(f"area = {area}")


def field_legend(frame: Frame, preview: Learner | None, parts: list[Markers], brief: bool) -> list[Entry]:
    colours = theme.current()
    entries = class_entries(frame)
    alone = preview is not None or frame.alone
    vote = frame.voted > 0 and not alone
    notes = [Entry(note, present=vote or alone) for note in [slice_note(frame)] if note]
    if frame.document.has_own_threshold:
        notes.append(Entry(boundary_name(frame), present=vote))
    if brief:
        return entries + notes
    styles = int(np.bitwise_or.reduce([np.bitwise_or.reduce(part.style) for part in parts]))
    shades = [
        QColor.fromRgb(shade) for shade in shade_table(colours, len(frame.dataset.classes))[1, ::10].tolist()
    ]
    if plane_of(frame).y is None:
        line = line_entry("score", colours.ink), vote or alone
    else:
        line = line_entry("vote", colours.ink), vote and np.ptp(frame.decided(test=False)) > 0
    cut = line_entry(frame.noun, colours.ink, Qt.PenStyle.DotLine)
    marks = [
        (cut, _cuts_the_plane(frame, preview or frame.learner)),
        (marker_entry(f"{frame.noun} misses", -1, MISSED), styles & MISSED),
        line,
        (marker_entry("vote wrong", -1, WRONG), styles & WRONG),
        (swatch_entry("surer", shades), vote or (alone and not frame.method.casts_votes)),
    ]
    if frame.family.has_pairs:
        marks.insert(1, (ring_entry("its two points", colours.ink), (preview or frame.learner) is not None))
    entries.append(area_entry(frame))
    if resamples(frame):
        entries.append(Entry("one draw", draw_legend_pip, 8, present=marked_counts(frame) is not None))
    if len(parts) > 1:
        entries.append(marker_entry("test point", -1, HOLLOW))
    return entries + [replace(entry, present=bool(present)) for entry, present in marks] + notes
