"""The scales of the sampling error, for the one-step lemmas, the theorem and the runs alike."""

import math
from types import SimpleNamespace
from typing import Any, Generic, NamedTuple, TypeVar

import theorycheck as tc

from .editions import Edition

C_1 = tc.constant("C_1_theorem", 1000**2)

Value = TypeVar("Value", tc.Expr, float)
FLOATS = SimpleNamespace(sqrt=math.sqrt, log=math.log, named=lambda name, value: value)


class Scales(NamedTuple, Generic[Value]):
    """The relative error q of the measurements, the size s of their noise, and ε_stat."""

    q: Value
    s: Value
    eps_stat: Value


def scales(d: Value, k: Value, n: Value, kappa: Value, sigma: Value, f: Any = tc) -> Scales[Value]:
    """The scales as formulas, or with `f=FLOATS` as numbers."""
    q = f.named("q", f.sqrt(k * d * f.log(d) / n))
    s = f.named("s", sigma * f.sqrt(d * f.log(d) / n))
    return Scales(q, s, f.named("epsilon_stat", kappa * s))


def deviation_bound(edition: Edition, q: Value, D: Value, s: Value) -> Value:
    """The bound that condition (5) puts on ‖Δ‖, where the error is D."""
    return edition.pick(preprint=10 * q * D + 4 * s, journal=5 * q * D + s)


def excess_bound(eta: Value, t: Value | int, A_0: Value) -> Value:
    """The bound that the proof of Theorem 1(b) puts on A_t, the error above the floor."""
    return 4 / (eta * t + 4 / A_0)
