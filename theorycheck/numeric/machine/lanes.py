"""A Numba type for one number at each of several points, which compiles to vector instructions.

Kernels are written as if for one point, with `where` in place of a branch.
"""

import operator
from collections.abc import Callable
from itertools import product
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import alloca_once, get_or_insert_function
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

LANES = 16
SCRATCH = 192
"""The registers of `scratch`, which fill half of the processor's first cache."""

Lanes = Any
Bank = Any
"""Consecutive `Lanes` in memory. It takes `[i]` and `[i:]`, and checks no bounds."""
Places = Any
"""The like for numbers of registers."""

_INDEX = ir.IntType(64)
_FLOATS, _WHOLE = ir.VectorType(ir.DoubleType(), LANES), ir.VectorType(_INDEX, LANES)


class _Raw(types.Type):  # type: ignore[misc]
    """A value that is one of LLVM's own."""

    def __init__(self, name: str, llvm: ir.Type) -> None:
        self.llvm = llvm
        super().__init__(name)


@register_model(_Raw)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, raw: _Raw) -> None:
        super().__init__(manager, raw, raw.llvm)


_LANES, _MASK = _Raw("Lanes", _FLOATS), _Raw("Mask", ir.VectorType(ir.IntType(1), LANES))
_BANK = _Raw("Bank", _FLOATS.as_pointer())
_PLACES = _Raw("Places", ir.IntType(32).as_pointer())


def _define(
    function: Any, result: Any, operands: tuple[Any, ...], emit: Callable[..., Any]
) -> None:
    """Teach Numba a function, which `emit` writes in LLVM. A number may stand for `Lanes`."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def converted(value: Any, given: Any, wanted: Any) -> Any:
            if wanted is _LANES and given != _LANES:
                return _spread(builder, context.cast(builder, value, given, types.float64))
            return value

        return emit(builder, *map(converted, values, signature.args, operands))

    choices = [(wanted, types.float64) if wanted is _LANES else (wanted,) for wanted in operands]
    cases = [result(*given) for given in product(*choices) if _Raw in map(type, given)]
    template = type("Template", (ConcreteTemplate,), {"key": function, "cases": cases})
    infer_global(function, types.Function(template))
    for case in cases:
        lower_builtin(function, *case.args)(lower)


def _function(result: Any, operands: tuple[Any, ...], emit: Callable[..., Any]) -> Any:
    """A new function that only kernels can call."""

    def name() -> None: ...

    _define(name, result, operands, emit)
    return name


def _spread(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_FLOATS(ir.Undefined), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _llvm(name: str) -> Callable[..., Any]:
    def emit(builder: Any, *values: Any) -> Any:
        signature = ir.FunctionType(_FLOATS, [_FLOATS] * len(values))
        callee = get_or_insert_function(builder.module, signature, f"llvm.{name}.v{LANES}f64")
        return builder.call(callee, values)

    return emit


def _arithmetic(name: str) -> Callable[..., Any]:
    return lambda builder, *values: getattr(builder, name)(*values, flags=["contract"])


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, x, y: builder.fcmp_ordered(sign, x, y)


def _anywhere(builder: Any, mask: Any) -> Any:
    packed = builder.bitcast(mask, ir.IntType(LANES))
    return builder.icmp_unsigned("!=", packed, packed.type(0))


def _total(builder: Any, x: Any) -> Any:
    double = ir.DoubleType()
    signature = ir.FunctionType(double, [double, _FLOATS])
    callee = get_or_insert_function(
        builder.module, signature, f"llvm.vector.reduce.fadd.v{LANES}f64"
    )
    return builder.call(callee, [double(0), x], fastmath=["reassoc"])


def permutation(sources: Any) -> Any:
    """The function that takes each lane from the one that `sources` gives for it."""
    mask = ir.VectorType(ir.IntType(32), LANES)([int(source) for source in sources])
    return _function(_LANES, _ONE, lambda builder, x: builder.shuffle_vector(x, x, mask))


def _on_bits(name: str) -> Callable[..., Any]:
    """An operation of the bits of each lane with those of a whole number."""

    def emit(builder: Any, x: Any, number: Any) -> Any:
        pair = x, _spread(builder, builder.bitcast(number, ir.DoubleType()))
        bits = getattr(builder, name)(*(builder.bitcast(each, _WHOLE) for each in pair))
        return builder.bitcast(bits, _FLOATS)

    return emit


def _item(builder: Any, start: Any, index: Any) -> Any:
    return builder.gep(start, [index if index.type.width == 64 else builder.zext(index, _INDEX)])


def _store(builder: Any, start: Any, index: Any, value: Any) -> None:
    builder.store(value, _item(builder, start, index), align=8)


_ONE, _TWO = (_LANES,), (_LANES, _LANES)
for _name in ("add", "sub", "mul", "truediv"):
    for _form in (_name, f"i{_name}"):
        _define(getattr(operator, _form), _LANES, _TWO, _arithmetic(f"f{_name[-3:]}"))
for _name, _sign in {"lt": "<", "gt": ">", "eq": "=="}.items():
    _define(getattr(operator, _name), _MASK, _TWO, _comparison(_sign))
_define(operator.neg, _LANES, _ONE, ir.IRBuilder.fneg)
_define(abs, _LANES, _ONE, _llvm("fabs"))
_define(operator.and_, _MASK, (_MASK, _MASK), ir.IRBuilder.and_)
_define(operator.or_, _MASK, (_MASK, _MASK), ir.IRBuilder.or_)
_define(operator.invert, _MASK, (_MASK,), lambda b, mask: b.xor(mask, mask.type([1] * LANES)))
for _start, _kind in ((_BANK, _LANES), (_PLACES, types.uint32)):
    for _index in (types.intp, types.uint32):
        _define(
            operator.getitem, _kind, (_start, _index), lambda b, *at: b.load(_item(b, *at), align=8)
        )
    _define(
        operator.getitem,
        _start,
        (_start, types.slice2_type),
        lambda b, start, span: _item(b, start, b.extract_value(span, 0)),
    )
for _index in (types.intp, types.uint32):
    _define(operator.setitem, types.none, (_BANK, _index, _LANES), _store)

where = _function(_LANES, (_MASK, *_TWO), ir.IRBuilder.select)
anywhere = _function(types.boolean, (_MASK,), _anywhere)
total = _function(types.float64, _ONE, _total)
address = _function(types.intp, (_BANK,), lambda builder, bank: builder.ptrtoint(bank, _INDEX))
sqrt, floor, rint = (_function(_LANES, _ONE, _llvm(name)) for name in ("sqrt", "floor", "rint"))
copysign = _function(_LANES, _TWO, _llvm("copysign"))
# These call the C library for each lane in turn.
slow_exp, slow_log, slow_sin, slow_cos = (
    _function(_LANES, _ONE, _llvm(name)) for name in ("exp", "log", "sin", "cos")
)
slow_power = _function(_LANES, _TWO, _llvm("pow"))
bits_and, bits_or, bits_left, bits_right = (
    _function(_LANES, (_LANES, types.int64), _on_bits(name))
    for name in ("and_", "or_", "shl", "lshr")
)


@intrinsic  # type: ignore[untyped-decorator]
def filled(context: Any, number: Any) -> Any:
    """The same number in every lane."""
    return _LANES(types.float64), lambda context, builder, _, values: _spread(builder, *values)


@intrinsic  # type: ignore[untyped-decorator]
def start_of(context: Any, array: Any) -> Any:
    """A contiguous array as a `Bank` or as `Places`. It must outlive that."""
    result = _BANK if array.dtype == types.float64 else _PLACES

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        return builder.bitcast(data, result.llvm)

    return result(array), emit


@intrinsic  # type: ignore[untyped-decorator]
def scratch(context: Any) -> Any:
    """A `Bank` that lasts until the caller returns."""
    return _BANK(), lambda context, builder, *_: alloca_once(builder, _FLOATS, SCRATCH)
