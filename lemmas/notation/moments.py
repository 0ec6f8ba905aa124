"""The notation of the exact moments of a sensing matrix."""

from collections.abc import Callable

import numpy as np

import theorycheck as tc

# Moments are expanded entry by entry, so their matrices are small.
side = tc.dim("d", 2, 4)
A, B, U = tc.symmetric("A", side), tc.symmetric("B", side), tc.symmetric("U", side)
_S = tc.diagonal("S", side)
SIGNS = {_S: tc.Law("rademacher", lambda R: np.diag(np.diag(R)))}


def diagonal_part(M: tc.Expr, E: Callable[[tc.Expr], tc.Expr]) -> tc.Expr:
    """diag(M), written as the mean of SMS over the diagonal matrices of signs in `SIGNS`."""
    return tc.named(f"diag_{M!r}", E(_S @ M @ _S), tex=rf"\mathrm{{diag}}({M!r})")
