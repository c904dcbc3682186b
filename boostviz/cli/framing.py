"""From the rounds and the plane that are asked for to the frame that an export shows."""

from dataclasses import replace

from boostviz.datasets.tables.cells import name_key
from boostviz.datasets.tables.roles import listing
from boostviz.document.document import Document
from boostviz.document.view import REWEIGHT
from boostviz.document.work import Page
from boostviz.engine.run import Run, Stop
from boostviz.errors import InputError
from boostviz.explain.frame import Frame
from boostviz.explain.scores import opening_axes, shows_scores

# The other exports show one round of the run.
_OF_ALL_ROUNDS = ("model", "rounds", "animation", "page", "worksheet")


def check_round_count(what: str, rounds: list[int]) -> None:
    if len(rounds) > 1 and what not in ("plot", "sheet"):
        raise InputError(f"“{what}” takes one round. Only a sheet shows several.")


def checked_round(round: int, rounds: int) -> int:
    if round > rounds:
        raise InputError(f"There is no round {round}: the run has {rounds}.")
    return round


def _ended_at(page: Page, run: Run, round: int) -> Page:
    """The page as if training had been set to stop there."""
    settings = page.document.settings.changed(rounds=max(round, 1))
    model = replace(run.model.window(0, round), settings=settings)
    return replace(page, document=page.document.with_settings(settings), trained=(model, Stop.ROUNDS))


def _feature_called(document: Document, wanted: str) -> int:
    names = [feature.name for feature in document.features]
    for normal in (str, name_key):
        if normal(wanted) in (keys := list(map(normal, names))):
            return keys.index(normal(wanted))
    raise InputError(f"There is no feature “{wanted}”. Choose from {listing(names, 12)}.")


def plane_axes(document: Document, names: list[str]) -> list[int]:
    dataset = document.dataset
    if dataset.is_pool or dataset.image_shape or len(dataset.features) < 2:
        raise InputError("The plane needs a table with two features or more.")
    axes = [_feature_called(document, name) for name in names]
    if axes and not len(axes) == len(set(axes)) == 2:
        raise InputError("The plane takes two different features, or none.")
    return axes


def _in_the_plane(frame: Frame, axes: list[int]) -> Frame:
    if not axes and not shows_scores(frame):
        return frame
    x, y = axes or opening_axes(frame)
    return replace(frame, view=frame.view.changed(plane=True, x=x, y=y, follow=False, zoom=None))


def exported_frame(what: str, page: Page, run: Run, rounds: list[int], axes: list[int] | None) -> Frame:
    """With no rounds, that of the page. With empty `axes`, the plane of the most important features."""
    for round in rounds:
        checked_round(round, run.rounds)
    if rounds and what in _OF_ALL_ROUNDS:
        page = _ended_at(page, run, rounds[0])
        run = page.run()
    saved = page.trained is not None and not rounds and what not in ("model", "animation")
    round = rounds[-1] if rounds else min(page.round, run.rounds) if saved else run.rounds
    frame = Frame(page.document, run, round, page.phase if saved else REWEIGHT, page.view)
    return frame if axes is None else _in_the_plane(frame, axes)
