"""Lemmas from the appendices of textbooks, with no hints, and false claims close to them.

They are model-written and model-labelled. `TRUE` holds at every size, `FALSE` fails at a declared
size, and `ONLY_SMALL` holds at the declared sizes and fails at a larger one. Each is keyed by id.
"""

from . import loewner, norms, scalars, small, sums, traces

CHAPTERS = {
    "norms": norms.book,
    "loewner": loewner.book,
    "traces": traces.book,
    "scalars": scalars.book,
    "sums": sums.book,
}
TRUE = {claim.id: claim for book in CHAPTERS.values() for claim in book.true}
FALSE = {claim.id: claim for book in CHAPTERS.values() for claim in book.false}
ONLY_SMALL = {claim.id: claim for claim in small.claims}
