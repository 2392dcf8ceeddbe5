"""The network's arithmetic, written as LLVM vectors so that every CPU gets its widest instructions.

It is all in integers, so every CPU also gets the same answer.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from uttt_ai.kernel.intrinsics import I8, I16, I32, I64, call, emit_prefetch
from uttt_ai.kernel.layout import (
    ACTIVATION_BITS,
    HIDDEN,
    LANES,
    LOGIT,
    MAX_HIDDEN,
    NETWORK,
    TOP,
    WEIGHT_BITS,
    turned,
)
from uttt_ai.kernel.patterns import PATTERNS

_CACHE_LINE = 64
_ONE = 1 << ACTIVATION_BITS
_X86_PAIR_PRODUCTS = (
    ("+avx512bw", "llvm.x86.avx512.pmaddw.d.512", 32),
    ("+avx2", "llvm.x86.avx2.pmadd.wd", 16),
    ("+sse2", "llvm.x86.sse2.pmadd.wd", 8),
)


class _Vectors:
    """Emits vector operations into one function."""

    def __init__(self, context: Any, builder: Any, network: Any) -> None:
        self.context, self.builder, self.network = context, builder, network
        self.features = context.codegen().magic_tuple()[2].split(",")

    def field(self, name: str) -> Any:
        assert NETWORK.fields is not None
        address = self.builder.add(self.network, I64(NETWORK.fields[name][1]))
        return self.builder.inttoptr(address, I8.as_pointer())

    def data(self, array_type: Any, array: Any) -> Any:
        return self.context.make_array(array_type)(self.context, self.builder, array).data

    def row(self, start: Any, index: Any, count: int, element: Any = I16) -> Any:
        """A pointer to the `index`th vector of `count` elements."""
        rows = self.builder.bitcast(start, ir.VectorType(element, count).as_pointer())
        return self.builder.gep(rows, [index])

    def load(self, start: Any, index: Any, count: int, element: Any = I16) -> Any:
        return self.builder.load(self.row(start, index, count, element), align=2)

    def pick(self, first: Any, places: Any, second: Any = None) -> Any:
        mask = ir.Constant(ir.VectorType(I32, len(places)), list(places))
        return self.builder.shuffle_vector(first, first if second is None else second, mask)

    def join(self, parts: list[Any]) -> Any:
        while len(parts) > 1:
            halves = zip(parts[::2], parts[1::2], strict=True)
            parts = [self.pick(low, range(2 * low.type.count), high) for low, high in halves]
        return parts[0]

    def clamp(self, vector: Any, least: int, most: int) -> Any:
        for comparison, bound in (("<", least), (">", most)):
            limit = vector.type([bound] * vector.type.count)
            vector = self.builder.select(self.builder.icmp_signed(comparison, vector, limit), limit, vector)
        return vector

    def pair_products(self, left: Any, right: Any) -> Any:
        """Multiply 16-bit lanes and add each two neighbours into 32 bits."""
        builder, count = self.builder, left.type.count
        for feature, name, width in _X86_PAIR_PRODUCTS:
            if feature in self.features:
                sums = ir.VectorType(I32, width // 2)
                spans = [range(start, start + width) for start in range(0, count, width)]
                return self.join(
                    [call(builder, name, sums, self.pick(left, s), self.pick(right, s)) for s in spans]
                )
        wide = ir.VectorType(I32, count)
        products = builder.mul(builder.sext(left, wide), builder.sext(right, wide))
        return builder.add(self.pick(products, range(0, count, 2)), self.pick(products, range(1, count, 2)))

    def total(self, parts: list[Any]) -> Any:
        while len(parts) > 1:
            parts = [self.builder.add(a, b) for a, b in zip(parts[::2], parts[1::2], strict=True)]
        return parts[0]

    def layer(self, inputs: Any, name: str, outputs: int) -> Any:
        """A dense layer from 16-bit inputs to 32-bit outputs on the same scale.

        The weights lie along the matrix's diagonals (see `layout.diagonals`). So the inputs stay in
        their lanes, the diagonals' sums do not wait for each other, and each is turned into place once.
        """
        builder, count = self.builder, inputs.type.count
        turns = min(count // 2, outputs)
        starts = range(0, count, 2 * turns)
        chunks = [
            self.pick(inputs, [at + lane % (2 * turns) for lane in range(2 * outputs)]) for at in starts
        ]
        weights, sums = self.field(f"{name}_weights"), []
        for turn in range(turns):
            rows = (self.load(weights, I64(turn * len(chunks) + n), 2 * outputs) for n in range(len(chunks)))
            diagonal = self.total([self.pair_products(*pair) for pair in zip(chunks, rows, strict=True)])
            sums.append(self.pick(diagonal, [turned(lane, -turn, turns) for lane in range(outputs)]))
        biased = builder.add(self.total(sums), self.load(self.field(f"{name}_bias"), I64(0), outputs, I32))
        return builder.ashr(biased, biased.type([WEIGHT_BITS] * outputs))

    def weighted(self, vector: Any, name: str) -> Any:
        return self.builder.mul(vector, self.load(self.field(name), I64(0), vector.type.count, I32))

    def board_row(self, board: Any, pattern: Any, view: int) -> Any:
        builder = self.builder
        index = builder.add(builder.mul(board, I64(PATTERNS)), builder.xor(pattern, I64(view)))
        return self.load(self.field("board_rows"), index, LANES)


@intrinsic
def replace_row(_typing: Any, network: Any, target: Any, source: Any, board: Any, old: Any, new: Any) -> Any:
    """Set the accumulator `target` to `source`, with one board's pattern changed from `old` to `new`."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        vectors = _Vectors(context, builder, args[0])
        to, of = vectors.data(target, args[1]), vectors.data(source, args[2])
        for view in (0, 1):
            without = builder.sub(
                vectors.load(of, I64(view), LANES), vectors.board_row(args[3], args[4], view)
            )
            total = builder.add(without, vectors.board_row(args[3], args[5], view))
            builder.store(total, vectors.row(to, I64(view), LANES), align=2)

    return types.void(types.int64, target, source, types.int64, types.int64, types.int64), emit


@intrinsic
def prefetch_rows(_typing: Any, network: Any, board: Any, pattern: Any, forced_pattern: Any) -> Any:
    """Start to load both views' rows of a board's pattern, which are neighbours, and a forced pattern's."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        vectors = _Vectors(context, builder, args[0])
        both_views = builder.lshr(builder.add(builder.mul(args[1], I64(PATTERNS)), args[2]), I64(1))
        for name, index in (("board_rows", both_views), ("forced_pattern_rows", args[3])):
            start = builder.bitcast(vectors.row(vectors.field(name), index, 2 * LANES), I8.as_pointer())
            for offset in range(0, 2 * LANES * I16.width // 8, _CACHE_LINE):
                emit_prefetch(builder, builder.gep(start, [I64(offset)]))

    return types.void(types.int64, types.int64, types.int64, types.int64), emit


@intrinsic
def read_out(_typing: Any, network: Any, accumulator: Any, side: Any, forced: Any, pattern: Any) -> Any:
    """The score for `side`, to move on board `forced`, whose `pattern` is as that side sees it."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        vectors = _Vectors(context, builder, args[0])
        views = vectors.data(accumulator, args[1])
        lanes = vectors.join([vectors.load(views, v, LANES) for v in (args[2], builder.xor(args[2], I64(1)))])
        lanes = builder.add(lanes, vectors.load(vectors.field("forced_board_rows"), args[3], 2 * LANES))
        lanes = builder.add(lanes, vectors.load(vectors.field("forced_pattern_rows"), args[4], 2 * LANES))
        limit = MAX_HIDDEN * _ONE
        hidden = vectors.clamp(vectors.layer(vectors.clamp(lanes, 0, _ONE), "hidden", HIDDEN), -limit, limit)
        active = builder.trunc(vectors.clamp(hidden, 0, limit), ir.VectorType(I16, HIDDEN))
        top = vectors.clamp(vectors.layer(active, "top", TOP), 0, limit)
        terms = vectors.weighted(top, "out_weights")
        parts = [vectors.pick(terms, range(start, start + HIDDEN)) for start in range(0, TOP, HIDDEN)]
        terms = builder.add(vectors.total(parts), vectors.weighted(hidden, "skip_weights"))
        total = call(builder, f"llvm.vector.reduce.add.v{HIDDEN}i32", I32, terms)
        total = builder.add(total, builder.load(builder.bitcast(vectors.field("out_bias"), I32.as_pointer())))
        return builder.sext(
            builder.ashr(total, I32(ACTIVATION_BITS + WEIGHT_BITS - LOGIT.bit_length() + 1)), I64
        )

    return types.int64(types.int64, accumulator, types.int64, types.int64, types.int64), emit
