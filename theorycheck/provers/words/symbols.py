"""The letters and atoms that a form depends on, and how long its words are."""

from __future__ import annotations

from collections.abc import Iterator

from ...kernel.proofs.forms import IMAGINARY, Form, Monomial, Term, Word
from ...kernel.proofs.rings import Ring
from ...operations import SIZE
from ...operations.entries import SLICE

Symbol = tuple[bool, int]
"""Whether it is a letter, and its number. The variants of a letter are one symbol."""


def is_selector(ring: Ring, letter: int) -> bool:
    """Whether a letter only picks a block, and so has no degree, no length and no facts."""
    return ring.letters[letter].node.op is SLICE


def words(form: Form) -> Iterator[Word]:
    """The words of a form, and those of its traces, also under roots and in denominators."""
    return (word for _, word in _inside(form, set()) if word)


def traced(form: Form) -> Iterator[int]:
    """The atoms of those traces."""
    return (atom for atom, word in _inside(form, set()) if word and atom is not None)


def _inside(form: Form, seen: set[int]) -> Iterator[tuple[int | None, Word]]:
    """Each atom comes once, since nested ones can be reached in exponentially many ways."""
    for monomial, word in form.terms:
        yield None, word
        for number in (number for number, _ in monomial if number not in seen):
            seen.add(number)
            yield number, (atom := form.ring.atoms[number]).word
            yield from _inside(atom.power, seen) if atom.power else ()


def own_symbols(ring: Ring, term: Term) -> Iterator[tuple[Symbol, int]]:
    """The factors of a term with their exponents. A trace counts as its letters."""
    monomial, word = term
    for part, exponent in [(word, 1), *((ring.atoms[atom].word, e) for atom, e in monomial)]:
        for letter in part:
            if not is_selector(ring, letter):
                yield (True, min(ring.letters[letter].variants)), exponent
    for atom, exponent in monomial:
        if not (ring.atoms[atom].word or atom == IMAGINARY[0] or ring.atoms[atom].expr.op is SIZE):
            yield (False, atom), exponent


def symbols(form: Form) -> dict[Symbol, None]:
    """Its letters and atoms, and those under its roots and in its denominators."""
    ring, found, seen, waiting = form.ring, dict[Symbol, None](), set[Form](), [form]
    while waiting:
        if (part := waiting.pop()) not in seen:
            seen.add(part)
            found |= (own := {s: None for term in part.terms for s, _ in own_symbols(ring, term)})
            atoms = (ring.atoms[number] for is_letter, number in reversed(own) if not is_letter)
            waiting += (atom.power for atom in atoms if atom.power)
    return found


def length(ring: Ring, monomial: Monomial, word: Word = ()) -> int:
    """How many letters a term has."""
    return sum(e for (is_letter, _), e in own_symbols(ring, (monomial, word)) if is_letter)


def longest(form: Form) -> int:
    """The length of its longest term."""
    return max((length(form.ring, *term) for term in form.terms), default=0)
