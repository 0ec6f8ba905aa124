"""Linear equations on the entries of semidefinite blocks, and the faces that they lie in.

Rounding leaves the cone unless the solution is inside it. So a tight system is first restricted to
the smallest face that holds its solutions, where it has an interior again (Borwein and Wolkowicz).
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations

from flint import fmpq, fmpq_mat

from ...kernel.spectra import Spectrum
from .elimination import CONSTANT, Row, Spend

Entry = tuple[int, int]
"""The lines of all blocks are numbered in one sequence. An entry is two of them, in order."""
Values = dict[Entry, fmpq]
Face = Mapping[int, Mapping[int, fmpq]]
"""Some lines as combinations of the other lines of their blocks. An empty combination is 0."""


@dataclass(frozen=True)
class System:
    """Equations whose unknowns are entries, and the lines of each block in rising order."""

    rows: list[Row]
    blocks: list[list[int]]

    def on(self, face: Face, spend: Spend) -> System:
        """The system in the lines that `face` leaves."""
        rows = []
        for row in self.rows:
            new: Row = defaultdict(fmpq)
            work = len(row) // 4
            for entry, coefficient in row.items():
                if entry is CONSTANT or not (entry[0] in face or entry[1] in face):
                    new[entry] += coefficient
                    continue
                for other, weight in _expansion(entry, face):
                    new[other] += coefficient * weight
                    work += 2
            spend(work)
            rows.append({entry: value for entry, value in new.items() if value})
        blocks = ([line for line in block if line not in face] for block in self.blocks)
        return System([row for row in rows if row], [block for block in blocks if block])

    def pruned(self) -> System | None:
        """Without the lines that signs alone force to vanish, or None if signs rule it out."""
        rows, zero = self.rows, set[int]()
        while True:
            before = len(zero)
            for row in rows:
                if all(entry is CONSTANT or entry[0] == entry[1] for entry in row):
                    if len({coefficient > 0 for coefficient in row.values()}) > 1:
                        continue
                    if CONSTANT in row:
                        return None
                    zero.update(line for line, _ in row)
            if len(zero) == before:
                break
            rows = [
                {e: c for e, c in row.items() if e is CONSTANT or zero.isdisjoint(e)}
                for row in rows
            ]
        blocks = ([line for line in block if line not in zero] for block in self.blocks)
        return System([row for row in rows if row], [block for block in blocks if block])

    def split(self) -> System:
        """In the finest blocks that lose no solution, which a symmetry of signs makes small.

        An equation with no constant can be met by zeros, until one of its entries is in a block.
        """
        block_of = {line: [line] for block in self.blocks for line in block}
        holders = defaultdict(list)
        for number, row in enumerate(self.rows):
            for entry in row:
                holders[entry].append(number)
        needed: set[int] = set()
        fresh: list[Entry | None] = [CONSTANT, *((line, line) for line in block_of)]
        while fresh:
            for number in holders.pop(fresh.pop(), ()):
                if number in needed:
                    continue
                needed.add(number)
                for i, j in filter(None, self.rows[number]):
                    if block_of[i] is not block_of[j]:
                        merged = sorted(block_of[i] + block_of[j])
                        block_of.update(dict.fromkeys(merged, merged))
                        fresh += (pair for pair in combinations(merged, 2) if pair in holders)
        blocks = [block for line, block in block_of.items() if line == block[0]]
        return System([self.rows[number] for number in sorted(needed)], blocks)

    def lifted(self, face: Face, values: Values) -> Values:
        """A solution of this system from one of its restriction to `face`."""
        return {
            (i, j): sum((w * values.get(e, 0) for e, w in _expansion((i, j), face)), fmpq(0))
            for block in self.blocks
            for place, i in enumerate(block)
            for j in block[place:]
        }


def gram(lines: list[int], values: Values) -> fmpq_mat:
    """The block with these lines."""
    entries = [values.get((min(i, j), max(i, j)), 0) for i in lines for j in lines]
    return fmpq_mat(len(lines), len(lines), entries)


def is_semidefinite(matrix: fmpq_mat) -> bool:
    """Whether a symmetric matrix is, which its diagonal often tells."""
    diagonal = [matrix[k, k] for k in range(matrix.nrows())]
    if min(diagonal) < 0 or len(diagonal) == 1:
        return bool(min(diagonal) >= 0)
    return bool(Spectrum(matrix).is_semidefinite())


def _expansion(entry: Entry, face: Face) -> Iterable[tuple[Entry, fmpq]]:
    left, right = (face.get(line, {line: fmpq(1)}) for line in entry)
    for i, u in left.items():
        for j, v in right.items():
            yield (min(i, j), max(i, j)), u * v
