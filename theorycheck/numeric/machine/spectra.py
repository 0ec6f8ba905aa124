"""Eigenvalues and singular values, and the derivatives of those and of matrix functions.

The operands of DIAGONALISE are m rows, with p registers for each entry. If n is 0 they are a
Hermitian H = Vᴴ Λ V, and its vectors are the rows of V. Otherwise they are M = Vᴴ Σ U with n
registers in a row, and its vectors are the rows of [U V]. Its results are in rising order.

The operands of SPECTRAL are m×m real symmetric H and F with the same eigenvectors, and then the
eigenvalues of each. Instruction number n found those of H. Its results are the slopes of F's.
"""

from numba.extending import register_jitable

from ...compiling import subroutine
from . import householder, jacobi, library
from .entrywise import finite, nearness, scale
from .instructions import Instruction
from .lanes import Bank, Lanes, Places, anywhere, filled, where
from .products import Matrix, product, transposed


@register_jitable  # type: ignore[untyped-decorator]
def is_reflected(m: int, n: int, p: int) -> bool:
    """Whether DIAGONALISE uses Householder's method. Up to side 6, Jacobi's is quicker."""
    return m > 6 and not n and p == 1


@subroutine()
def diagonalise(
    R: Bank,
    W: Bank,
    operands: Places,
    m: int,
    n: int,
    p: int,
    values: Bank,
    rows: Bank,
    whole: bool,
    jitter: Lanes,
) -> None:
    """Fill `values`, and if `whole` then `rows` with the vectors. Takes p m² + 3m of `W`.

    The work is done in a unit that is off a power of two by the `jitter`, and so rounds otherwise.
    """
    width = n + m * p * whole
    unit = scale(R, operands, m * (n or m * p)) * (1 + jitter)
    shrink = 1 / unit
    for i in range(m):
        for j in range(n):
            rows[i * width + j] = R[operands[i * n + j]] * shrink
        for j in range(n, width):
            rows[i * width + j] = 1.0 if j - n == i * p else 0.0
    if n and m >= library.SINGULAR:
        library.rotate_rows(values, m, n, p, rows, width)
    elif n:
        jacobi.rotate_rows(values, m, n, p, rows, width)
    else:
        _load(R, W, operands, m, p, shrink)
        if p == 1 and m >= library.SYMMETRIC and whole:
            library.reflect_symmetric(W, m, rows)
        elif is_reflected(m, n, p):
            householder.reflect_symmetric(W, m, rows, width)
        else:
            jacobi.rotate_hermitian(W, m, p, rows, width)
        for i in range(m):
            values[i] = W[i * m + i]
    for i in range(m):
        values[i] *= unit
    _sort(values, m, rows, width * whole)


@subroutine(inline=True)
def _load(R: Bank, W: Bank, operands: Places, m: int, p: int, shrink: Lanes) -> None:
    """Put the upper triangle of each part of a Hermitian matrix in `W`."""
    for part in range(p):
        own, mirror = 0.5 * shrink, (0.5 - part) * shrink
        for i in range(m):
            for j in range(i, m):
                above, below = operands[(i * m + j) * p + part], operands[(j * m + i) * p + part]
                W[(part * m + i) * m + j] = own * R[above] + mirror * R[below]


@subroutine(inline=True)
def _sort(values: Bank, m: int, rows: Bank, width: int) -> None:
    for i in range(m):
        least = values[i]
        for j in range(i + 1, m):
            lower = values[j] < least
            least, values[j] = where(lower, values[j], least), where(lower, least, values[j])
            for k in range(width if width and anywhere(lower) else 0):
                x, y = rows[i * width + k], rows[j * width + k]
                rows[i * width + k], rows[j * width + k] = where(lower, y, x), where(lower, x, y)
        values[i] = least


@subroutine()
def spread(values: Bank, adjoints: Bank, W: Bank, m: int, blur: Lanes) -> None:
    """Share the adjoints of the least and the greatest value among those that are near them."""
    for end in (0, m - 1):
        width, total = blur * abs(values[end]), filled(0.0)
        # Only what sets it apart from its neighbour, so that a sum of all is left as it is.
        own = adjoints[end] - adjoints[abs(end - 1)]
        for k in range(m):
            W[k] = filled(1.0) if k == end else nearness(values[k] - values[end], width)
            total += W[k]
        adjoints[end] -= own
        for k in range(m):
            adjoints[k] += own * W[k] / total


@subroutine()
def pull_back_values(R: Bank, G: Bank, W: Bank, step: Instruction) -> None:
    """Add Vᴴ dΛ V to the adjoint of H, or Vᴴ dΣ U to that of M. At a tie that is a subgradient."""
    m, n, p, rows = step.m, step.n, step.p, R[step.vectors :]
    width, columns = n + m * p, n or m * p
    singly, spare = is_reflected(m, n, p) and not step.vectors, W[p * m * m + 3 * m :]
    shrink, count = filled(1.0), 0
    if singly:
        # Mostly the vectors of one or two values are all that is needed.
        shrink /= scale(R, step.operands, m * m)
        _load(R, W, step.operands, m, p, shrink)
        householder.tridiagonalise(W, m, W, 0)
    elif not step.vectors:
        rows = spare[m:]
        diagonalise(R, W, step.operands, m, n, p, spare, rows, True, filled(0.0))
    for k in range(m):
        weight, row = G[step.first + k], spare if singly else rows[k * width :]
        if not anywhere(abs(weight) > 0):
            continue
        if singly:
            householder.eigenvector(W, m, R[step.first + k] * shrink, spare[m:], count, row)
            count += 1
        for i in range(m):
            places, real = step.operands[i * columns :], finite(weight * row[n + i * p])
            for j in range(columns):
                G[places[j]] += real * row[j]
            imaginary = finite(weight * row[n + i * p + p - 1])
            for j in range(0, columns * (p - 1), 2):
                G[places[j]] += imaginary * row[j + 1]
                G[places[j + 1]] -= imaginary * row[j]


@subroutine()
def pull_back_function(R: Bank, G: Bank, W: Bank, counting: Places, step: Instruction) -> None:
    """Pass the adjoints of F to H and to F's eigenvalues, by the formula of Daleckii and Krein."""
    m, area = step.m, step.m * step.m
    H, F = step.operands, step.operands[area:]
    old, new, slopes = F[area:], F[area + m :], R[step.first :]
    at = area + 4 * m
    diagonalise(R, W, H, m, 0, 1, W[area + 3 * m :], W[at:], True, filled(0.0))
    V, inner = Matrix(W, counting[at:], m, 1), Matrix(W, counting[at + area :], m, 1)
    half, T = Matrix(W, counting[1:], m, 1), W[at + area :]
    for i in range(area):
        # Taken away, so that the instructions that made F pass nothing back.
        T[i], G[F[i]] = G[F[i]], G[0]
    product(half, V, inner, m, m, m, False)
    product(inner, half, transposed(V), m, m, m, False)
    for i in range(m):
        # The slope is applied here, in the basis V, which at a tie differs from any other.
        G[new[i]] += T[i * m + i]
        G[old[i]] -= T[i * m + i] * slopes[i]
        for j in range(i + 1):
            slope = _quotient(R[old[i]], R[old[j]], R[new[i]], R[new[j]], slopes[i] + slopes[j])
            T[i * m + j] = T[j * m + i] = finite(0.5 * (T[i * m + j] + T[j * m + i]) * slope)
    product(half, transposed(V), inner, m, m, m, False)
    product(Matrix(G, H, m, 1), half, V, m, m, m, True)


@subroutine(inline=True)
def _quotient(a: Lanes, b: Lanes, fa: Lanes, fb: Lanes, slopes: Lanes) -> Lanes:
    """The divided difference of f, or its mean slope wherever rounding cannot tell them apart."""
    mean, rounding = 0.5 * slopes, 1e-13 * (abs(fa) + abs(fb) + abs(slopes) * (abs(a) + abs(b)))
    return where(abs(fa - fb - mean * (a - b)) > rounding, (fa - fb) / (a - b), mean)
