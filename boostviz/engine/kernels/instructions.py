"""Processor instructions that numba has no name for. LLVM finds an equivalent on any processor."""

from typing import Any

import numba
from llvmlite import ir
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic

WIDE = 32


@intrinsic
def add_pair(_context: Any, _address: Any, _first: Any, _second: Any) -> Any:
    """Add to the two floats at an address in one step."""

    def emit(_target: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        pair = ir.VectorType(ir.DoubleType(), 2)
        place, added = builder.inttoptr(arguments[0], pair.as_pointer()), pair(None)
        for lane in range(2):
            added = builder.insert_element(added, arguments[1 + lane], ir.IntType(32)(lane))
        builder.store(builder.fadd(builder.load(place, align=8), added), place, align=8)

    return numba.void(numba.uint64, numba.float64, numba.float64), emit


@intrinsic
def larger(_context: Any, _first: Any, _second: Any) -> Any:
    """The maximum of two floats that are not NaN. A running maximum by `max` is never vectorised."""

    def emit(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        real = ir.DoubleType()
        call = get_or_insert_function(builder.module, ir.FunctionType(real, [real, real]), "llvm.maxnum.f64")
        return builder.call(call, arguments, fastmath=("nnan", "nsz"))

    return numba.float64(numba.float64, numba.float64), emit


def _repeated(builder: Any, kind: Any, value: Any) -> Any:
    lanes = ir.VectorType(ir.IntType(32), kind.count)
    first = builder.insert_element(kind(None), value, lanes.element(0))
    return builder.shuffle_vector(first, first, lanes(None))


@intrinsic
def descend_wide(
    _context: Any, _values: Any, _nodes: Any, _threshold: Any, _missing_above: Any, _at: Any
) -> Any:
    """`descend` for WIDE floats and their nodes, by address. By itself, LLVM takes four at a time."""

    def emit(_target: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        values, nodes, threshold, missing_above, at = arguments
        reals, small = ir.VectorType(ir.DoubleType(), WIDE), ir.VectorType(ir.IntType(8), WIDE)
        x = builder.load(builder.inttoptr(values, reals.as_pointer()), align=8)
        limit = _repeated(builder, reals, threshold)
        passes = builder.select(
            missing_above, builder.fcmp_unordered(">", x, limit), builder.fcmp_ordered(">", x, limit)
        )
        below = builder.add(builder.add(at, at), at.type(1))
        child = builder.add(_repeated(builder, small, below), builder.zext(passes, small))
        place = builder.inttoptr(nodes, small.as_pointer())
        node = builder.load(place, align=1)
        is_here = builder.icmp_unsigned("==", node, _repeated(builder, small, at))
        builder.store(builder.select(is_here, child, node), place, align=1)

    return numba.void(numba.int64, numba.int64, numba.float64, numba.boolean, numba.uint8), emit


@intrinsic
def equal_bytes(_context: Any, _address: Any, _value: Any) -> Any:
    """One bit for each of the 64 bytes from an address, set where the byte has the value."""

    def emit(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        block = ir.VectorType(ir.IntType(8), 64)
        found = builder.load(builder.inttoptr(arguments[0], block.as_pointer()), align=1)
        wanted = _repeated(builder, block, arguments[1])
        return builder.bitcast(builder.icmp_unsigned("==", found, wanted), ir.IntType(64))

    return numba.uint64(numba.int64, numba.uint8), emit


@intrinsic
def lowest_bit(_context: Any, _bits: Any) -> Any:
    """The position of the lowest bit that is set."""

    def emit(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(0))

    return numba.uint64(numba.uint64), emit


@intrinsic
def prefetch(_context: Any, _address: Any) -> Any:
    """Ask the processor to start loading an address. It cannot foresee a sparse list of rows."""

    def emit(_target: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        call = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(call, [builder.inttoptr(arguments[0], pointer), number(0), number(3), number(1)])

    return numba.void(numba.int64), emit
