"""The instructions that act entry by entry, and the length of a vector."""

from ...compiling import subroutine
from . import elementary
from .instructions import Code, Instruction
from .lanes import Bank, Lanes, Places, bits_and, filled, floor, sqrt, where

_EXPONENT_BITS = 0x7FF << 52
_LEAST_SCALE = 2.0**-1000


@subroutine(inline=True)
def apply(R: Bank, step: Instruction) -> None:
    """Run the instruction. The commonest kinds have loops of their own."""
    out, count, pairs = R[step.first :], step.last - step.first, step.operands
    if step.code == Code.ADD:
        for i in range(count):
            out[i] = R[pairs[2 * i]] + R[pairs[2 * i + 1]]
    elif step.code == Code.SUB:
        for i in range(count):
            out[i] = R[pairs[2 * i]] - R[pairs[2 * i + 1]]
    elif step.code == Code.MUL:
        for i in range(count):
            out[i] = R[pairs[2 * i]] * R[pairs[2 * i + 1]]
    else:
        for i in range(count):
            out[i] = _value(step.code, R[pairs[2 * i]], R[pairs[2 * i + 1]])


@subroutine(inline=True)
def _value(code: int, x: Lanes, y: Lanes) -> Lanes:
    # Adding 0 * x carries a non-finite x through operations that would absorb it.
    if code == Code.DIV:
        return x / y + 0.0 * y
    if code == Code.MIN:
        return where(x < y, x, y) + (0.0 * x + 0.0 * y)
    if code == Code.MAX:
        return where(x < y, y, x) + (0.0 * x + 0.0 * y)
    if code == Code.LESS:
        return where(x < y, 1.0, 0.0) + (0.0 * x + 0.0 * y)
    if code == Code.KEEP:
        return where(x > 0.5, y, 0.0) + 0.0 * x
    if code == Code.SQRT:
        return sqrt(x)
    if code == Code.FLOOR:
        return floor(x)
    if code == Code.LOG:
        return elementary.log(x)
    if code == Code.EXP:
        return elementary.exp(x)
    if code == Code.POWER:
        return elementary.power(x, y)
    return elementary.sin(x, code == Code.COS)


@subroutine(inline=True)
def chained(
    code: int, x: Lanes, y: Lanes, value: Lanes, factor: Lanes, blur: Lanes
) -> tuple[Lanes, Lanes]:
    """`factor` times the derivatives of `value` by its operands x and y; 0 where there is none."""
    zero = filled(0.0)
    if code == Code.ADD:
        return factor, factor
    if code == Code.SUB:
        return factor, -factor
    if code == Code.MUL:
        return finite(factor * y), finite(factor * x)
    if code == Code.DIV:
        return finite(factor / y), finite(-factor / y * value)
    if code == Code.MIN or code == Code.MAX:
        other = factor * 0.5 * nearness(x - y, blur * (abs(x) + abs(y)))
        return where(value == x, factor - other, other), where(value == x, other, factor - other)
    if code == Code.KEEP:
        return zero, where(x > 0.5, factor, 0.0)
    if code == Code.SQRT:
        return finite(0.5 * factor / value), zero
    if code == Code.LOG:
        return finite(factor / x), zero
    if code == Code.EXP:
        return finite(factor * value), zero
    if code == Code.POWER:
        slope = where(x == 0, where(y == 1, 1.0, 0.0), y * value / x)
        return finite(factor * slope), finite(factor * value * elementary.log(x))
    if code == Code.SIN or code == Code.COS:
        turned = elementary.sin(x, code == Code.SIN)
        return finite(factor * (turned if code == Code.SIN else -turned)), zero
    return zero, zero


@subroutine(inline=True)
def nearness(gap: Lanes, width: Lanes) -> Lanes:
    """1 at no gap, falling to 0 at `width`. With a width of 0 it is 0."""
    return where(abs(gap) < width, 1 - abs(gap) / width, 0.0)


@subroutine(inline=True)
def finite(x: Lanes) -> Lanes:
    """Zero in place of what is not finite."""
    return where(x - x == 0, x, 0.0)


@subroutine()
def scale(R: Bank, entries: Places, count: int) -> Lanes:
    """A power of two near the largest entry, by which they all divide without rounding."""
    largest = filled(_LEAST_SCALE)
    for i in range(count):
        power = bits_and(R[entries[i]], _EXPONENT_BITS)
        largest = where(power > largest, power, largest)
    return largest


@subroutine()
def length(R: Bank, entries: Places, count: int) -> Lanes:
    """The root of the sum of squares, which cannot overflow on the way."""
    unit, total = scale(R, entries, count), filled(0.0)
    shrink = 1 / unit
    for i in range(count):
        entry = R[entries[i]] * shrink
        total += entry * entry
    return sqrt(total) * unit
