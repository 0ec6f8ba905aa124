"""The moves of the search. Each takes a `Task`, and offers the attempts that the points allow."""

from . import bounds, boxes, inverses, slopes, substitutions, tangents, taylor

SIMPLIFYING = [
    bounds.by_half_turn,
    inverses.by_peeling,
    bounds.by_arithmetic,
    tangents.by_tangents,
    tangents.by_convexity,
    bounds.by_hypotheses,
    bounds.by_contraposition,
    slopes.by_monotonicity,
    boxes.by_enclosure,
    inverses.by_peeling_in_cases,
    substitutions.by_roots,
    slopes.by_touching,
    slopes.by_cutting,
    taylor.by_taylor,
]

DETOURS = [slopes.by_chords, substitutions.by_reciprocals, inverses.by_inverting]
"""These need not make the goal simpler, so few may follow one another."""
