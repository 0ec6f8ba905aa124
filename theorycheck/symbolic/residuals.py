"""What is left of an equation after expansion, as LaTeX of bounded length."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..expr.operands import number
from ..expr.typeset import latex
from .matrices import Matrix
from .ratios import Poly, Ratio, as_fraction
from .scalars import Scalars
from .words import raised, spelled

MAX_LENGTH = 600


def matrix_tex(matrix: Matrix, scalars: Scalars) -> str:
    """A matrix as one formula."""
    return " ".join(matrix_terms(matrix, scalars))


def matrix_terms(matrix: Matrix, scalars: Scalars) -> tuple[str, ...]:
    """A matrix, shortest words first."""
    return _sum(
        _term(_coefficient(value, scalars), spelled(word)) for word, value in matrix.terms[::-1]
    )


def scalar_terms(value: Ratio, scalars: Scalars) -> tuple[str, ...]:
    """A rational function of the atoms."""
    if value.bottom.is_one:
        return _sum(_monomials(value.top, scalars))
    sign, top = ("-", -value.top) if value.lead < 0 else ("", value.top)
    above, below = (" ".join(_sum(_monomials(poly, scalars))) for poly in (top, value.bottom))
    return _sum([rf"{sign}\frac{{{above}}}{{{below}}}"])


def _coefficient(value: Ratio, scalars: Scalars) -> str:
    tex = " ".join(scalar_terms(value, scalars))
    return rf"\left({tex}\right)" if len(value.top) > 1 and value.bottom.is_one else tex


def _monomials(poly: Poly, scalars: Scalars) -> Iterator[str]:
    for exponents, value in poly.terms():
        powers = ((scalars.labels[index](), n) for index, n in enumerate(exponents) if n)
        factors = " ".join(tex if n == 1 else raised(tex, str(n)) for tex, n in powers)
        yield _term(latex(number(as_fraction(value))), factors)


def _term(coefficient: str, factors: str) -> str:
    if factors and coefficient in ("1", "-1"):
        return coefficient[:-1] + factors
    return f"{coefficient} {factors}".strip()


def _sum(terms: Iterable[str]) -> tuple[str, ...]:
    """Whole terms with their signs, for as long as they fit, so that braces stay balanced."""
    kept: list[str] = []
    for term in terms:
        if len(" ".join([*kept, term])) > MAX_LENGTH:
            return (*kept, r"+ \cdots" if kept else r"\cdots")
        kept.append(term if not kept else f"- {term[1:]}" if term[0] == "-" else f"+ {term}")
    return tuple(kept) or ("0",)
