"""The vectors that some forms can tell apart, such as differences of points but not their sum."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from flint import fmpq, fmpq_mat

from ...kernel.proofs.forms import TRANSPOSED, Form, Terms
from .multipliers import Parameters


class Span:
    """`vectors` span all that the forms see, and each is known by a letter that only it has.

    The other letters can be taken for 0. That leaves no direction in which every square of a
    certificate must vanish, which a solver would have to find by rounding.
    """

    def __init__(self, forms: Sequence[Form], parameters: Parameters) -> None:
        self._ring = ring = forms[0].ring
        rows = self._rows(forms, parameters)
        uses = Counter(letter for row in rows for letter in row)
        # The last letter is the origin of the vectors. A minimiser there makes for short numbers.
        fixed = [letter for letter in uses if not self._is_step(letter)]
        hub = max(fixed, key=lambda x: (len(ring.letters[x].node.args), uses[x]), default=None)
        letters = sorted(uses, key=lambda letter: (letter == hub, letter))
        ring.budget.spend(len(rows) * len(letters) // 8)
        entries = [row.get(letter, 0) for row in rows for letter in letters]
        matrix = fmpq_mat(len(rows), len(letters), entries)
        reduced, rank = (matrix.transpose() * matrix).rref()
        found = {}
        for row in reduced.tolist()[:rank]:
            used = {letter: c for letter, c in zip(letters, row, strict=True) if c}
            terms: Terms = {((), (letter,)): c for letter, c in used.items()}
            first = next(iter(used))
            found[first] = Form(ring, terms, ring.letters[first].sides)
        # In the order of the steps, in which the solver can tell a worst case by its recurrence.
        self.vectors = {letter: found[letter] for letter in sorted(found, key=self._is_step)}
        self._unseen = {*letters} - found.keys()

    def seen(self, form: Form) -> Terms:
        """The terms of a scalar that are left where the letters that do not matter are 0."""
        return {
            term: c
            for term, c in form.terms.items()
            if all(self._unseen.isdisjoint(self._pair(atom)) for atom, _ in term[0])
        }

    def product(self, left: int, right: int) -> Form:
        """The inner product of two letters, which is taken for 0 if their sizes differ."""
        ring, own = self._ring, self._ring.letters[left]
        if own.sides != ring.letters[right].sides:
            return ring.number(0)
        return ring.trace((own.variants[TRANSPOSED], right), own.sides[1])

    def _is_step(self, letter: int) -> bool:
        """Whether it is an answer at some point, and so neither a variable nor a minimiser."""
        return len(self._ring.letters[letter].node.args) > 1

    def _pair(self, atom: int) -> tuple[int, ...]:
        """The two columns whose inner product an atom is, if it is one."""
        word, letters = self._ring.atoms[atom].word, self._ring.letters
        if len(word) != 2 or not letters[word[0]].thin[0]:
            return ()
        return letters[word[0]].variants[TRANSPOSED], word[1]

    def _rows(self, forms: Sequence[Form], parameters: Parameters) -> list[dict[int, fmpq]]:
        """Each vector, and the rows of each matrix of inner products, for each monomial apart."""
        rows: dict[object, dict[int, fmpq]] = defaultdict(lambda: defaultdict(fmpq))
        for place, form in enumerate(forms):
            for (monomial, word), c in form.terms.items():
                own, rest = parameters.split(monomial)
                if word:
                    rows[place, own][word[0]] += c
                elif len(rest) == 1 and (pair := self._pair(rest[0][0])):
                    rows[place, own, pair[0]][pair[1]] += c
                    rows[place, own, pair[1]][pair[0]] += c
        return list(rows.values())
