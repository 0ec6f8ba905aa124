"""Runs of columns of the identity matrix, through which blocks, slices and entries are words."""

from __future__ import annotations

from typing import NamedTuple

from ...expr.sizes import Index, Size
from ...operations.entries import SLICE
from ...operations.leaves import eye, ones
from .conditions import is_evident
from .forms import Form
from .rings import Ring


class Span(NamedTuple):
    """`width` columns of the identity of size `whole`, from number `start` on."""

    start: Size
    width: Size
    whole: Size

    @property
    def stop(self) -> Size:
        return self.start + self.width

    @property
    def is_part(self) -> bool:
        """Whether it is a later part of a partition, and not one that an index picks."""
        indexed = any(isinstance(dim, Index) for size in self for dim in size.names())
        return self.start != Size() and not indexed


class Selectors:
    """The letters of spans and of columns of ones, and their products."""

    def __init__(self, ring: Ring) -> None:
        self._ring = ring
        self.spans: dict[int, Span] = {}
        """By letter, which is tall. The wide ones are their transposes."""
        self._ones: set[int] = set()

    def __call__(self, start: Size, width: Size, whole: Size) -> Form:
        if width == whole:
            return self._ring.identity(whole)
        span = Span(start, width, whole)
        node = SLICE.unchecked(eye(whole), data=((Size(), whole), (start, width)))
        letter = self._ring.letter(node, [(span, how & 1) for how in range(4)])[0]
        self.spans[letter] = span
        return self._ring.word((letter,))

    def ones(self, size: Size) -> Form:
        """The column of ones."""
        if size == Size(1):
            return self._ring.number(1)
        letter = self._ring.letter(ones(size), [("ones", size, how & 1) for how in range(4)])[0]
        self._ones.add(letter)
        return self._ring.word((letter,))

    def product(self, left: int, right: int) -> Form | None:
        """What the product of two letters reduces to, if both are of these kinds."""
        flipped = [self._ring.letters[letter].variants[1] for letter in (right, left)]
        if (found := self._product(left, right)) is not None:
            return found
        found = self._product(*flipped)
        return None if found is None else found.T

    def _product(self, left: int, right: int) -> Form | None:
        ring, spans = self._ring, self.spans
        (_, left_flipped, *_), (_, right_flipped, *_) = (
            ring.letters[letter].variants for letter in (left, right)
        )
        if right in self._ones:
            if left_flipped == right:
                return ring.size(ring.letters[right].sides[0])
            return self.ones(spans[left_flipped].width) if left_flipped in spans else None
        if (outer := spans.get(left)) and (inner := spans.get(right)):
            return self(outer.start + inner.start, inner.width, outer.whole)
        if (outer := spans.get(left_flipped)) and (inner := spans.get(right)):
            if is_evident(inner.start - outer.stop):
                return Form(ring, {}, (outer.width, inner.width))
            if is_evident(inner.start - outer.start) and is_evident(outer.stop - inner.stop):
                return self(inner.start - outer.start, inner.width, outer.width)
        if (span := spans.get(left)) and right_flipped == left and span.is_part:
            # A projection is a difference of leading ones, so those of a partition add up to 1.
            longer, shorter = (self(Size(), n, span.whole) for n in (span.stop, span.start))
            return longer * longer.T - shorter * shorter.T
        return None
