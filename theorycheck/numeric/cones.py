"""Linear programs over cones, by Clarabel's interior-point method."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import clarabel
from scipy.sparse import csc_matrix

from .layout import Floats


def minimise(
    costs: Floats,
    matrix: csc_matrix,
    bounds: Floats,
    cones: Sequence[object],
    tolerance: float,
    **options: object,
) -> Any:
    """Clarabel's solution, with `bounds - matrix @ x` in the cones, or None if it breaks down."""
    settings = clarabel.DefaultSettings()
    settings.verbose = settings.chordal_decomposition_enable = False
    settings.tol_feas = settings.tol_gap_abs = settings.tol_gap_rel = tolerance
    settings.max_threads = 1
    for name, value in options.items():
        setattr(settings, name, value)
    quadratic = csc_matrix((len(costs), len(costs)))
    try:
        return clarabel.DefaultSolver(quadratic, costs, matrix, bounds, cones, settings).solve()
    except BaseException as error:
        # Rust's panics, such as an eigenvalue that does not converge, are not `Exception`s.
        if type(error).__name__ != "PanicException":
            raise
        return None
