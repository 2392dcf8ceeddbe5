"""Single machine operations that numba does not offer: pointers, bit counts, the clock."""

import ctypes
import sys
from typing import Any

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.extending import intrinsic

I8, I16, I32, I64 = (ir.IntType(bits) for bits in (8, 16, 32, 64))

# `time.perf_counter_ns` as a C function that needs no GIL. It became public in Python 3.13.
_CLOCK = "PyTime_PerfCounterRaw" if sys.version_info >= (3, 13) else "_PyTime_GetPerfCounterWithInfo"
CLOCK_ADDRESS = ctypes.cast(getattr(ctypes.pythonapi, _CLOCK), ctypes.c_void_p).value


def call(builder: Any, name: str, returns: Any, *args: Any) -> Any:
    """Emit a call to one of LLVM's own functions."""
    signature = ir.FunctionType(returns, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), args)


def record_reader(dtype: np.dtype) -> Any:
    """Make `read(address, index)`, which gives a record in place, with no array around it."""
    record = from_dtype(dtype)

    @intrinsic
    def read(_typing: Any, address: Any, index: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            start = builder.add(args[0], builder.mul(args[1], I64(dtype.itemsize)))
            return builder.inttoptr(start, context.get_value_type(record))

        return record(types.int64, types.int64), emit

    return read


@intrinsic
def following(_typing: Any, record: Any) -> Any:
    """The next record in memory."""
    return record(record), lambda _context, builder, _signature, args: builder.gep(args[0], [I64(1)])


@intrinsic
def copy(_typing: Any, target: Any, source: Any) -> Any:
    """Copy one array field of a record to another of the same type."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        whole = ir.VectorType(context.get_data_type(target.dtype), target.nitems).as_pointer()
        to, of = (builder.bitcast(context.make_array(target)(context, builder, a).data, whole) for a in args)
        builder.store(builder.load(of, align=1), to, align=1)

    return types.void(target, source), emit


@intrinsic
def lowest_bit(_typing: Any, mask: Any) -> Any:
    """The place of the lowest set bit of a mask that is not 0."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.true_bit)

    return types.int64(types.int64), emit


@intrinsic
def bit_count(_typing: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _signature, args: builder.ctpop(args[0])


@intrinsic
def rotated(_typing: Any, bits: Any, places: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return call(builder, "llvm.fshl.i64", I64, args[0], args[0], args[1])

    return types.int64(types.int64, types.int64), emit


def _shared_access(integer: Any) -> tuple[Any, Any]:
    """Make `load(address)` and `store(address, value)`, for an integer that other threads also use."""
    pointer, size = integer.as_pointer(), integer.width // 8

    @intrinsic
    def load(_typing: Any, address: Any) -> Any:
        def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            return builder.sext(
                builder.load_atomic(builder.inttoptr(args[0], pointer), "monotonic", size), I64
            )

        return types.int64(types.int64), emit

    @intrinsic
    def store(_typing: Any, address: Any, value: Any) -> Any:
        def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
            target = builder.inttoptr(args[0], pointer)
            builder.store_atomic(builder.trunc(args[1], integer), target, "monotonic", size)

        return types.void(types.int64, types.int64), emit

    return load, store


shared_load, shared_store = _shared_access(I64)
shared_load_short, shared_store_short = _shared_access(I16)


def emit_prefetch(builder: Any, pointer: Any) -> None:
    call(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, I32(0), I32(3), I32(1))  # read, keep, data


@intrinsic
def prefetch(_typing: Any, address: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        emit_prefetch(builder, builder.inttoptr(args[0], cgutils.voidptr_t))

    return types.void(types.int64), emit


@intrinsic
def nanoseconds(_typing: Any, clock: Any) -> Any:
    """Read the clock at `CLOCK_ADDRESS`, which comes as an argument because it moves between runs."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        now = cgutils.alloca_once(builder, I64)
        function = ir.FunctionType(I32, [now.type, now.type])
        builder.call(builder.inttoptr(args[0], function.as_pointer()), [now, now.type(None)])
        return builder.load(now)

    return types.int64(types.int64), emit
