"""Draw what `run.plot` orders."""

from boostviz.api.messages import Answer, Order, Outcome
from boostviz.errors import InputError
from boostviz.explain.frame import Frame
from boostviz.explain.wording import caption, count_of
from boostviz.task import Task
from boostviz.ui.export.headless import meant_kind, off_screen
from boostviz.ui.export.kinds import Kind, OneFile, Request, export_kinds, telling_rounds

_OF_A_ROW = ("contributions", "point-weight", "point-margin")


def _chosen(what: str, frame: Frame) -> Kind:
    kinds = {name: kind for name, kind in export_kinds().items() if kind.preview}
    offered = [name for name, kind in kinds.items() if kind.needs.met_by(frame)]
    offer = f"This run offers {', '.join(sorted({'plot', *offered}))}."
    if what not in kinds:
        raise InputError(f"There is no plot “{what}”. {offer}")
    if what not in offered:
        raise InputError(f"“{what}” does not suit this run. {kinds[what].needs.reason} {offer}")
    if what in _OF_A_ROW and frame.selected is None:
        raise InputError(f"“{what}” is about one training row. Give its position, as in row=0.")
    return kinds[what]


def _moment(what: str, request: Request) -> str:
    if what == "sheet":
        return f"Rounds {', '.join(map(str, request.rounds or telling_rounds(request.frame)))}"
    if what in ("animation", "page"):
        return count_of(request.frame.model.rounds, "round")
    return caption(request.frame, brief=True)


def drawn(frame: Frame, order: Order, suffix: str | None) -> Answer:
    """With no suffix, in the form that a notebook shows."""
    request = Request(frame, order.size, order.rounds, inline=suffix is None)
    what = meant_kind(order.what, request)
    kind = _chosen(what, frame)
    if suffix is None:
        suffix = kind.suffixes[0]
    if suffix not in kind.suffixes:
        raise InputError(f"The name of a file for “{what}” must end in one of {', '.join(kind.suffixes)}.")
    assert isinstance(kind.save, OneFile)
    with off_screen(order.dark):
        contents = kind.save.contents(request, suffix, Task())
    return Answer(Outcome.DRAWN, f"{kind.title}. {_moment(what, request)}", contents, suffix)
