"""Share a table's width among its columns, so that it never has to scroll sideways."""

from collections.abc import Sequence
from typing import NamedTuple


class Claim(NamedTuple):
    """The pixels that a column asks for."""

    least: int  # with its words cut short
    fair: int  # less needed columns step aside to leave it this
    wanted: int
    priority: int


def pages(claims: Sequence[Claim], room: int) -> list[list[int]]:
    """The columns that are seen together, from the most needed on. The first column is on every page."""
    if not claims:
        return [[]]
    found = [[0]]
    for c in sorted(range(1, len(claims)), key=lambda c: claims[c].priority):
        fits = sum(claims[k].fair for k in (*found[-1], c)) <= room
        if not fits and claims[c].priority and len(found[-1]) > 1:
            found.append([0])
        found[-1].append(c)
    return [sorted(page) for page in found]


def widths(claims: Sequence[Claim], room: int) -> list[int]:
    """Of the columns of one page. Together they fill the room and never exceed it."""
    least = sum(claim.least for claim in claims)
    wanted = sum(claim.wanted for claim in claims)
    if wanted <= room:
        return [claim.wanted + (room - wanted) // len(claims) for claim in claims]
    if least >= room:
        return [claim.least * room // least for claim in claims]
    return [
        claim.least + (claim.wanted - claim.least) * (room - least) // (wanted - least) for claim in claims
    ]
