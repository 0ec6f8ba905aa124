"""Products of matrices as words, with transposes pushed down to the letters."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from ..expr.sizes import ONE, Size
from .scalars import Label


@dataclass(eq=False)
class Letter:
    """A matrix that is not expanded any further. A symmetric one is its own `T`."""

    rank: tuple[int, ...]
    rows: Size
    columns: Size
    label: Label
    diagonal: bool = False
    psd: bool = False
    T: Letter = field(init=False, repr=False)


# The empty word is an identity matrix, whose size is known to the sum that holds it.
Word = tuple[Letter, ...]


def order(word: Word) -> tuple[int, list[tuple[int, ...]]]:
    """A sort key that every rewriting rule lowers: by length, then letter by letter."""
    return len(word), [letter.rank for letter in word]


def transposed(word: Word) -> Word:
    """The word for the transpose."""
    return tuple(letter.T for letter in reversed(word))


def commuted(word: Word) -> Word:
    """The word with each run of diagonal matrices in order."""
    letters: list[Letter] = []
    for diagonal, run in groupby(word, key=lambda letter: letter.diagonal):
        part = list(run)
        letters += sorted(part, key=lambda letter: letter.rank) if diagonal else part
    return tuple(letters)


def rotations(word: Word) -> Iterator[Word]:
    """The words whose trace is the same by cyclicity."""
    return (commuted(word[start:] + word[:start]) for start in range(len(word)))


def cyclic_form(word: Word) -> Word:
    """One word for all whose traces are equal by cyclicity and transposition."""
    forms = [*rotations(word), *rotations(transposed(word))]
    # A cut through a run of diagonal matrices would leave the two parts sorted separately.
    return min([form for form in forms if not form[0].diagonal] or forms, key=order, default=())


def scalar_span(word: Word) -> slice | None:
    """The first stretch of the word that is a 1×1 matrix, such as xᵀAx."""
    start = None
    for index, letter in enumerate(word):
        if letter.rows == ONE:
            start = index
        if letter.columns == ONE and start is not None:
            return slice(start, index + 1)
    return None


def is_gram(word: Word) -> bool:
    """Whether the word is X Xᵀ, or X P Xᵀ with P declared positive semidefinite."""
    return word == transposed(word) and (len(word) % 2 == 0 or word[len(word) // 2].psd)


def is_square(word: Word) -> bool:
    """Whether every letter is a square matrix."""
    return all(letter.rows == letter.columns for letter in word)


def spelled(word: Word) -> str:
    """The word in LaTeX."""
    runs = ((letter.label(), len(list(run))) for letter, run in groupby(word))
    return " ".join(tex if n == 1 else raised(tex, str(n)) for tex, n in runs) or r"\mathbb{I}"


def raised(tex: str, exponent: str) -> str:
    """LaTeX with a superscript, in parentheses if it has one already."""
    return rf"\left({tex}\right)^{{{exponent}}}" if "^" in tex else f"{tex}^{{{exponent}}}"
