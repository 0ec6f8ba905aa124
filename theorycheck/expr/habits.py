"""Python's and NumPy's habits that mean nothing for symbols, each refused with its remedy."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn

_LOOP = "Run over t = tc.index('t', T) with tc.sum(x[t], over=t), tc.sup or tc.forall."
_NUMPY = "Use its like in theorycheck, such as tc.exp, tc.norm, tc.trace, tc.kron or `@`."
# NumPy calls these for `float64 * x`, and Python's name for each is that of the right operand.
_REFLECTED = {
    "add": "radd",
    "subtract": "rsub",
    "multiply": "rmul",
    "divide": "rtruediv",
    "matmul": "rmatmul",
    "power": "rpow",
    "equal": "eq",
    "not_equal": "ne",
    "less": "gt",
    "less_equal": "ge",
    "greater": "lt",
    "greater_equal": "le",
}


def refusal(message: str) -> Callable[..., NoReturn]:
    """A method that raises `TypeError`. In the message, `{}` stands for the object."""

    def refuse(self: object, *arguments: object, **keywords: object) -> NoReturn:
        raise TypeError(message.format(f"{self!r:.60}"))

    return refuse


class Symbolic:
    """Something that has no value or length until the sizes and variables are chosen."""

    __slots__ = ()

    __iter__ = refusal(f"Python's `for`, `sum` and `max` cannot run over {{}}. {_LOOP}")
    __len__ = refusal("`len` does not apply to {}. Use the tc.dim that it was declared with.")
    __index__ = refusal(
        f"{{}} is not an int, so `range`, lists and NumPy cannot take it. {_LOOP} In place of a "
        "list use tc.family, and in place of an array tc.eye, tc.ones or tc.zeros."
    )
    __xor__ = __rxor__ = refusal("`^` is not a power in Python. Write `**`.")
    __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = refusal(
        "`//` and `%` do not apply to {}. For a number write tc.floor(a / b). For a size or a "
        "subscript declare a tc.dim h, and put tc.Eq(h, tc.floor(a / b)) in `given`."
    )

    def __array_function__(self, function: Any, *details: object) -> NoReturn:
        raise TypeError(f"NumPy's {function.__name__} cannot take {self!r:.60}. {_NUMPY}")

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **keywords: object) -> Any:
        reflected = method == "__call__" and _REFLECTED.get(ufunc.__name__)
        if not reflected or isinstance(inputs[0], Symbolic):
            self.__array_function__(ufunc)
        left = inputs[0][()] if hasattr(inputs[0], "ndim") else inputs[0]
        return getattr(self, f"__{reflected}__")(left)


class Whole(Symbolic):
    """A family or a recurrence, of which only the members can be used."""

    @property
    def name(self) -> str:
        """What stands before a member's subscript."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"the whole sequence {self.name}"

    def refuse(self, *operands: object) -> NoReturn:
        """Raise the error for using it as an expression."""
        raise TypeError(f"Cannot compute with {self!r}. Take one member, as in {self.name}[t].")

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = __abs__ = refuse
    __truediv__ = __rtruediv__ = __matmul__ = __rmatmul__ = __pow__ = __rpow__ = refuse
    __lt__ = __le__ = __gt__ = __ge__ = __call__ = refuse
    T = H = property(refuse)
