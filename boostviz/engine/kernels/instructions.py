"""Processor instructions that numba has no name for. LLVM finds an equivalent on any processor."""

from typing import Any

import numba
from llvmlite import ir
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic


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


@intrinsic
def equal_bytes(_context: Any, _address: Any, _value: Any) -> Any:
    """One bit for each of the 64 bytes from an address, set where the byte has the value."""

    def emit(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        block, lanes = ir.VectorType(ir.IntType(8), 64), ir.VectorType(ir.IntType(32), 64)
        found = builder.load(builder.inttoptr(arguments[0], block.as_pointer()), align=1)
        first = builder.insert_element(block(None), arguments[1], lanes.element(0))
        wanted = builder.shuffle_vector(first, first, lanes(None))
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
