"""Jacobi's method, real or complex: quickest on small matrices, and accurate on graded ones.

A matrix has `parts` registers for each entry: its real part, and then any imaginary one. Its
entries are of about 1 at most.
"""

from ...compiling import subroutine
from .lanes import Bank, Lanes, anywhere, copysign, filled, sqrt, where

_MAX_SWEEPS = 40
_NEGLIGIBLE = 1e-80
"""A square below this is taken for zero."""


@subroutine()
def rotate_hermitian(H: Bank, n: int, parts: int, rows: Bank, width: int) -> None:
    """Make H diagonal as V H Vᴴ, and multiply n `rows` of `width` registers by V.

    Only the upper triangle of H is used, and its real parts come before its imaginary ones.
    """
    for _ in range(_MAX_SWEEPS):
        settled = True
        for gap in range(1, n):
            for p in range(n - gap):
                q = p + gap
                x, y, off = H[p * n + p], H[q * n + q], H[p * n + q]
                imaginary = H[(n + p) * n + q] if parts == 2 else filled(0.0)
                # Relative to the two diagonal entries, so that small eigenvalues are kept.
                if not anywhere(
                    off * off + imaginary * imaginary > 1e-31 * abs(x * y) + _NEGLIGIBLE
                ):
                    continue
                settled = False
                if parts == 2:
                    off, c, s = _make_real(off, imaginary, rows[q * width :], width)
                    H[(n + p) * n + q] = 0.0
                    for k in range(n):
                        if k != p and k != q:
                            entry = min(k, q) * n + max(k, q)
                            _turn(H, entry, n * n + entry, c, s if q < k else -s)
                shift, c, s = _rotate(x, y, off, rows, p, q, width)
                H[p * n + p], H[q * n + q], H[p * n + q] = x - shift, y + shift, filled(0.0)
                for part in range(parts):
                    _rotate_others(H[part * n * n :], n, p, q, c, s, -s if part else s)
        if settled:
            break


@subroutine()
def rotate_rows(lengths: Bank, n: int, length: int, parts: int, rows: Bank, width: int) -> None:
    """Make the first `length` registers of the rows orthonormal, and give the `lengths` they had.

    Their Gram matrix is never formed whole, so small singular values keep their digits.
    """
    for _ in range(_MAX_SWEEPS):
        settled = True
        for gap in range(1, n):
            for p in range(n - gap):
                q = p + gap
                x, y, off, imaginary = _gram(rows[p * width :], rows[q * width :], length, parts)
                lengths[p], lengths[q], bound = x, y, 1e-31 * length * x * y
                if anywhere((off * off + imaginary * imaginary > bound) & (bound > 0)):
                    settled = False
                    if parts == 2:
                        off = _make_real(off, imaginary, rows[q * width :], width)[0]
                    _rotate(x, y, off, rows, p, q, width)
        if settled:
            break
    for i in range(n):
        lengths[i] = sqrt(lengths[i])
        # A row of length zero has no direction, and needs none.
        shrink = where(lengths[i] > 0, 1 / lengths[i], 0.0)
        for k in range(length):
            rows[i * width + k] *= shrink


@subroutine(inline=True)
def _gram(u: Bank, v: Bank, length: int, parts: int) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """The squared lengths of two rows, and the two parts of their inner product."""
    x = y = real = imaginary = filled(0.0)
    for k in range(length):
        x, y, real = x + u[k] * u[k], y + v[k] * v[k], real + u[k] * v[k]
    for k in range(0, length * (parts - 1), 2):
        imaginary += u[k + 1] * v[k] - u[k] * v[k + 1]
    # What rounding leaves of a dependent row would be rotated, and shrink, without end.
    return where(x < _NEGLIGIBLE, 0.0, x), where(y < _NEGLIGIBLE, 0.0, y), real, imaginary


@subroutine(inline=True)
def _make_real(real: Lanes, imaginary: Lanes, row: Bank, width: int) -> tuple[Lanes, Lanes, Lanes]:
    """Multiply a row by the phase of a number. Gives its modulus and that phase."""
    # The added term gives zero the phase 1.
    real += copysign(1e-150, real)
    modulus = sqrt(real * real + imaginary * imaginary)
    inverse = 1 / modulus
    c, s = real * inverse, imaginary * inverse
    for k in range(0, width, 2):
        _turn(row, k, k + 1, c, s)
    return modulus, c, s


@subroutine(inline=True)
def _rotate(
    x: Lanes, y: Lanes, off: Lanes, rows: Bank, p: int, q: int, width: int
) -> tuple[Lanes, Lanes, Lanes]:
    """Turn rows p and q by the angle that makes [x off; off y] diagonal.

    Gives what that takes from x and adds to y, and the angle's cosine and sine.
    """
    off, gap = where(abs(off) > 1e-100, off, 0.0), 0.5 * (y - x)
    side = gap + copysign(sqrt(gap * gap + off * off) + 1e-150, gap)
    hypotenuse = copysign(sqrt(side * side + off * off), gap)
    c, s = side / hypotenuse, off / hypotenuse
    for k in range(width):
        _turn(rows, p * width + k, q * width + k, c, s)
    return off / side * off, c, s


@subroutine(inline=True)
def _rotate_others(H: Bank, n: int, p: int, q: int, c: Lanes, s: Lanes, between: Lanes) -> None:
    """Turn the rest of rows p and q. Between them, one of each pair is held as its conjugate."""
    for k in range(p):
        _turn(H, k * n + p, k * n + q, c, s)
    for k in range(p + 1, q):
        _turn(H, p * n + k, k * n + q, c, between)
    for k in range(q + 1, n):
        _turn(H, p * n + k, q * n + k, c, s)


@subroutine(inline=True)
def _turn(X: Bank, first: int, second: int, c: Lanes, s: Lanes) -> None:
    x, y = X[first], X[second]
    X[first], X[second] = c * x - s * y, s * x + c * y
