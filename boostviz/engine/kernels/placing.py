"""Turn a position among a feature's sorted rows into a threshold."""

import numpy as np

from boostviz._jit.compiling import helper
from boostviz.engine.kernels.layout import Columns, Index

_NO_BYTE = 256


@helper
def _bytes_around(column: np.ndarray, value: int, where: np.ndarray, node: int) -> tuple[int, int]:
    """Among the node's rows, the highest below a value, or −1, and the lowest from it on, or 256."""
    low, high, limit = np.int16(-1), np.int16(_NO_BYTE), np.int16(value)
    for i in range(len(where)):
        x, inside = np.int16(column[i]), where[i] == np.uint8(node)
        low = max(low, x if inside & (x < limit) else np.int16(-1))
        high = min(high, x if inside & (x >= limit) else np.int16(_NO_BYTE))
    return int(low), int(high)


@helper
def _first_cut_of_bytes(column: np.ndarray, index: Index, f: int, where: np.ndarray, node: int) -> int:
    least = _bytes_around(column, np.int64(0), where, node)[1]
    most = _bytes_around(column, np.int64(_NO_BYTE), where, node)[0]
    for s in range(index.start[f], index.start[f + 1] - 1):
        if least < index.lowest[s] <= most:
            return index.edge[s]
    return 0


@helper
def _first_cut_of_floats(index: Index, f: int, where: np.ndarray, node: int) -> int:
    seen, position = False, 0
    for p in range(index.edge[index.start[f + 1] - 1]):
        if seen and position == 0 and index.cut[f, p]:
            position = p
        if where[index.order[f, p]] == node:
            if position:
                return position
            seen = True
    return 0


@helper
def first_cut(columns: Columns, index: Index, where: np.ndarray, node: int) -> tuple[int, int]:
    """The first candidate that parts the node's rows at all, as its feature and position, or feature −1."""
    for f in range(len(index.start) - 1):
        if len(columns.bytes):
            position = _first_cut_of_bytes(columns.bytes[f], index, f, where, node)
        else:
            position = _first_cut_of_floats(index, f, where, node)
        if position:
            return f, position
    return -1, 0


@helper
def is_candidate(index: Index, f: int, position: int) -> bool:
    """The search may also end at a feature's first or last position, to set its missing values apart."""
    if position == index.edge[index.start[f + 1] - 1]:
        return index.ends[f, 1] != 0
    return (position > 0) | (index.ends[f, 0] != 0)


@helper
def _neighbours(
    columns: Columns, index: Index, f: int, position: int, where: np.ndarray, node: int
) -> tuple[float, float]:
    """The node's values on either side of a position. With none: −∞ below, and the lower one above."""
    if len(columns.bytes):
        slot = index.start[f]
        while index.edge[slot] < position:
            slot += 1
        value = np.int64(index.lowest[slot]) if position < len(where) else _NO_BYTE
        under, over = _bytes_around(columns.bytes[f], value, where, node)
        low = float(under) if under >= 0 else -np.inf
        return low, float(over) if over < _NO_BYTE else low
    column, order = columns.floats[f], index.order[f]
    below, above = position - 1, position
    while below >= 0 and where[order[below]] != node:
        below -= 1
    while above < len(order) and where[order[above]] != node:
        above += 1
    low = column[order[below]] if below >= 0 else -np.inf
    return low, column[order[above]] if above < len(order) else low


@helper
def threshold_at(
    columns: Columns, index: Index, f: int, position: int, where: np.ndarray, node: int
) -> float:
    """The lowest candidate that parts the node's rows as `position` does."""
    low, high = _neighbours(columns, index, f, position, where, node)
    for candidate in index.grid[f]:
        if candidate >= low:
            return candidate
    middle = low / 2 + high / 2
    # Between neighbouring floats the middle can round up to the higher one.
    return middle if low <= middle < high else low
