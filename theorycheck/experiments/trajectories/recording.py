"""Reading what a run returns or yields, as one array for each quantity."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...errors import InputError

Steps = Mapping[str, ArrayLike]
"""Quantities by name, with one entry for each step. `t` numbers the steps, if it is there."""

Columns = dict[str, NDArray[Any]]
"""The same with `t`, in arrays of one length. Each keeps its type, which tells its precision."""


def stretches(output: object, names: Sequence[str]) -> Iterator[Columns]:
    """Each part of a run in turn, checked to have the quantities in `names`."""
    done = 0
    several = isinstance(output, Iterable) and not isinstance(output, Mapping)
    for steps in output if several and isinstance(output, Iterable) else [output]:
        columns = _columns(steps, names)
        count = len(next(iter(columns.values())))
        yield {"t": np.arange(done, done + count), **columns}
        done += count


def joined(parts: Sequence[Columns], names: Sequence[str]) -> Columns:
    """The step numbers and the quantities in `names`, over all the parts."""
    parts = parts or [dict.fromkeys(["t", *names], np.zeros(0))]
    return {name: np.concatenate([part[name] for part in parts]) for name in ["t", *names]}


def _columns(steps: object, names: Sequence[str]) -> Columns:
    if not (isinstance(steps, Mapping) and steps):
        raise InputError(
            f"The run gave {steps!r:.60}. Return a dict with an array for each quantity, as in "
            "{'error': errors}, or yield such dicts."
        )
    if missing := [name for name in names if name not in steps]:
        raise InputError(
            f"The claim mentions {missing[0]}, but the run gave only {', '.join(steps)}. "
            "Return it from the run, or list it in `over`."
        )
    columns = {name: _column(name, steps[name]) for name in steps}
    shapes = {column.shape for column in columns.values()}
    if len(shapes - {(1,)}) > 1 or any(len(shape) > 1 for shape in shapes):
        found = ", ".join(f"{name} of shape {column.shape}" for name, column in columns.items())
        raise InputError(f"The run gave {found}. Give each one number, or one for each step.")
    return dict(zip(columns, np.broadcast_arrays(*columns.values()), strict=True))


def _column(name: str, values: ArrayLike) -> NDArray[Any]:
    # A copy, since a run may fill the same array again for its next part.
    column = np.array(values, ndmin=1)
    if column.dtype.kind == "c":
        raise InputError(f"The run gave complex numbers for {name}. Give their `abs` or `real`.")
    return column if column.dtype.kind in "iuf" else column.astype(float)
