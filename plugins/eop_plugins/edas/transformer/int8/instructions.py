"""The two inner loops that Numba cannot vectorise by itself, written as LLVM instructions.

PyTorch has no public 8-bit matrix product. Numba's cache does not notice a change to this file,
so delete __pycache__ here after editing it.
"""

import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from eop_py.toolkit.neural.processor import FEATURES

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

_LANES = 16 if "avx512vnni" in FEATURES else 8
HAS_VNNI = bool(FEATURES & {"avx512vnni", "avxvnni"})
# A tile is as much of a product as the vector registers can hold.
BYTE_ROWS, BYTE_COLUMNS = (6, 64) if _LANES == 16 else (4, 16)
FLOAT_ROWS, FLOAT_COLUMNS = (8, 32) if _LANES == 16 else (4, 16)
ROTATED = 128
"""The number of channels that one rotation mixes."""

_INT = ir.IntType(32)
_INTS, _FLOATS = ir.VectorType(_INT, _LANES), ir.VectorType(ir.FloatType(), _LANES)
_BYTES, _SHORTS = (ir.VectorType(ir.IntType(bits), _LANES * 32 // bits) for bits in (8, 16))


def compiled(function: Function) -> Function:
    """Compile a function that allocates nothing. Sums may be reordered, to vectorise them."""
    options: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
    fastmath = {"reassoc", "contract", "nsz", "arcp"}
    return cast(Function, njit(cache=True, nogil=True, fastmath=fastmath, **options)(function))


def _instructions(function: Callable[..., Any]) -> Callable[..., None]:
    return cast(Callable[..., None], intrinsic(function))


@_instructions
def multiply_tile(_: Any, left: Any, right: Any, out: Any) -> Any:
    """Compute the top left tile of `left @ right` into `out`. Bounds are not checked.

    The matrices are float32 or int32, with contiguous rows. Each int32 of `left` holds four
    unsigned bytes, and each of `right` the four signed bytes that they are multiplied by.
    """
    rows, columns, vector, add_product = (
        (FLOAT_ROWS, FLOAT_COLUMNS, _FLOATS, _add_float_product)
        if left.dtype == types.float32
        else (BYTE_ROWS, BYTE_COLUMNS, _INTS, _add_byte_products)
    )

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        left, right, out = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args, arguments, strict=True)
        )

        def address(matrix: Any, row: Any, column: Any, kind: Any) -> Any:
            row, column = (cgutils.intp_t(n) if isinstance(n, int) else n for n in (row, column))
            start = builder.bitcast(matrix.data, cgutils.voidptr_t)
            start = builder.gep(start, [builder.mul(row, builder.extract_value(matrix.strides, 0))])
            element = builder.gep(builder.bitcast(start, matrix.data.type), [column])
            return builder.bitcast(element, kind.as_pointer())

        starts = range(0, columns, _LANES)
        sums = {
            (row, start): cgutils.alloca_once_value(builder, vector(None))  # type: ignore[no-untyped-call]
            for row in range(rows)
            for start in starts
        }
        with cgutils.for_range(builder, builder.extract_value(right.shape, 0)) as loop:
            across = [builder.load(address(right, loop.index, n, vector), align=4) for n in starts]
            for row in range(rows):
                one = builder.load(address(left, row, loop.index, vector.element))
                repeated = builder.insert_element(vector(None), one, _INT(0))
                repeated = builder.shuffle_vector(repeated, repeated, _INTS(None))
                for start, factor in zip(starts, across, strict=True):
                    total = sums[row, start]
                    builder.store(
                        add_product(builder, builder.load(total), repeated, factor), total
                    )
        for (row, start), total in sums.items():
            builder.store(builder.load(total), address(out, row, start, vector), align=4)

    return types.void(left, right, out), generate


@_instructions
def rotate(_: Any, source: Any, target: Any) -> Any:
    """Flips some signs of the first ROTATED floats, and writes their Hadamard transform."""
    block = ir.VectorType(ir.FloatType(), ROTATED)
    # Without the flips, channels that are all positive would pile up in the first output.
    flips = np.random.RandomState(0).choice([-1.0, 1.0], ROTATED).tolist()

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        source, target = (
            builder.bitcast(
                context.make_array(kind)(context, builder, value).data, block.as_pointer()
            )
            for kind, value in zip(signature.args, arguments, strict=True)
        )
        values = builder.fmul(builder.load(source, align=4), block(flips))
        for step in (1 << bit for bit in range(ROTATED.bit_length() - 1)):
            partners = ir.VectorType(_INT, ROTATED)([at ^ step for at in range(ROTATED)])
            signs = block([-1.0 if at & step else 1.0 for at in range(ROTATED)])
            swapped = builder.shuffle_vector(values, values, partners)
            values = _call(builder, f"llvm.fma.v{ROTATED}f32", block, values, signs, swapped)
        builder.store(values, target, align=4)

    return types.void(source, target), generate


def _add_float_product(builder: Any, total: Any, left: Any, right: Any) -> Any:
    return _call(builder, f"llvm.fma.v{_LANES}f32", _FLOATS, left, right, total)


def _add_byte_products(builder: Any, total: Any, left: Any, right: Any) -> Any:
    if HAS_VNNI:
        return _call(builder, f"llvm.x86.avx512.vpdpbusd.{32 * _LANES}", _INTS, total, left, right)
    as_bytes = (builder.bitcast(side, _BYTES) for side in (left, right))
    pairs = _call(builder, "llvm.x86.avx2.pmadd.ub.sw", _SHORTS, *as_bytes)
    ones = _SHORTS([1] * _SHORTS.count)
    return builder.add(total, _call(builder, "llvm.x86.avx2.pmadd.wd", _INTS, pairs, ones))


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)  # type: ignore[no-untyped-call]


def aligned(shape: tuple[int, ...], dtype: type[np.generic]) -> Array:
    """Return zeros aligned to a cache line, since a vector that spans two lines loads slowly."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + size].view(dtype).reshape(shape)
