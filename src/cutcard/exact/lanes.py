"""A row of numbers that a kernel handles as one value, in the processor's vector registers.

Numba vectorises simple loops by itself, but it will not keep a row of running sums in registers
across an outer loop. With this type a kernel is written as if for one shoe, and is vector code on
every processor. Only kernels can use these functions.
"""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

from cutcard._compiled import Floats, kernel

LANES = 32  # a power of two

_CACHE_LINE = 64
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_MAY_FUSE = ("contract",)  # lets a product and a sum become one instruction


@kernel
def new_rows(count: int) -> Floats:
    """Unfilled rows of lanes. They start on a cache line, since a read across two costs double."""
    space = np.empty(count * LANES + _CACHE_LINE // 8)
    start = -np.int64(space.ctypes.data) % _CACHE_LINE // 8
    return space[start : start + count * LANES].reshape(count, LANES)


class _LanesType(types.Type):
    pass


_lanes = _LanesType("Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)  # type: ignore[no-untyped-call]


def _address(context: Any, builder: Any, array_type: Any, array: Any, row: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [row])


def _as_vector(context: Any, builder: Any, value: Any, value_type: Any) -> Any:
    """Lanes as they are, or a number copied to every lane."""
    if value_type == _lanes:
        return value
    number = context.cast(builder, value, value_type, types.float64)
    first = builder.insert_element(_VECTOR(ir.Undefined), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


if TYPE_CHECKING:
    Lanes = Any

    def load(rows: Floats, row: Any) -> Lanes: ...
    def store(rows: Floats, row: Any, value: Lanes) -> None: ...
    def spread(number: float) -> Lanes: ...

else:

    @intrinsic
    def load(typing_context, rows, row):
        """The `row`th run of LANES numbers in a contiguous array."""

        def generate(context, builder, signature, values):
            return builder.load(_address(context, builder, rows, *values), align=8)

        return _lanes(rows, types.intp), generate

    @intrinsic
    def store(typing_context, rows, row, value):
        """Overwrite what `load(rows, row)` reads."""

        def generate(context, builder, signature, values):
            builder.store(values[2], _address(context, builder, rows, *values[:2]), align=8)

        return types.void(rows, types.intp, _lanes), generate

    @intrinsic
    def spread(typing_context, number):
        """`number` in every lane."""

        def generate(context, builder, signature, values):
            return _as_vector(context, builder, values[0], number)

        return _lanes(number), generate


def _define(operators: tuple[Callable[..., Any], ...], instruction: str) -> None:
    """Let these operators work lane by lane, on lanes or on lanes and a number."""

    def lane_by_lane(typing_context: Any, left: Any, right: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            pairs = zip(values, (left, right), strict=True)
            vectors = [_as_vector(context, builder, *pair) for pair in pairs]
            return getattr(builder, instruction)(*vectors, flags=_MAY_FUSE)

        return _lanes(left, right), generate

    apply: Any = intrinsic(lane_by_lane)

    def implement(left, right):  # type: ignore[no-untyped-def]
        return (lambda left, right: apply(left, right)) if _lanes in (left, right) else None

    for function in operators:
        overload(function, jit_options={"forceinline": True})(implement)


_define((operator.add, operator.iadd), "fadd")
_define((operator.sub,), "fsub")
_define((operator.mul, operator.imul), "fmul")
