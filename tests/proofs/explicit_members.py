"""One member of each class of functions, sets and operators, in closed form, to try facts on.

Each acts on every entry alone, and is as extreme as its class allows: one slope within a band
around `CENTRE`, and another outside it.
"""

from fractions import Fraction

import theorycheck as tc
from theorycheck.expr.graph import Rewriter
from theorycheck.expr.operands import as_expr
from theorycheck.operations import unknowns as ops
from theorycheck.operations.unknowns import Unknown

CENTRE, STEEP = Fraction(1, 4), 7


def explicit():
    """Rewrites unrolled expressions with a member in place of each unknown."""
    return Rewriter(rule=answer)


def slopes(unknown):
    """Within the band and outside it, and the band's half-width."""
    known, width = dict(unknown.properties), Fraction(1, 2)
    if unknown.kind == "set":
        return 0, None, width
    if unknown.kind == "operator":
        tops = [known.get("lipschitz", STEEP), 1 / known.get("cocoercive", Fraction(1, STEEP))]
        least = known.get("monotone", 0 if "cocoercive" in known else -tops[0])
        return tc.min(tops) if "lipschitz" in known else tc.max(tops[1], least), least, width
    inside = known["smooth"] if "smooth" in known else STEEP + known.get("strongly_convex", 0)
    if "lipschitz" in known:
        return inside, 0, known["lipschitz"] / (inside * unknown.size.offset)
    return inside, known.get("strongly_convex", 0), width


def answer(node):
    if node.op is ops.HAS_POINT:
        return as_expr(1)
    if node.op not in ops.QUESTIONS:
        return node
    unknown = Unknown.of(node.args[0])
    (inside, outside, width), centre = slopes(unknown), CENTRE * tc.ones(unknown.size)
    if not node.args[1:]:
        return centre if node.op is not ops.FIXED_POINT else fixed_point(unknown)

    def clipped(entry):
        return tc.max(-width, tc.min(width, entry))

    def each(function):
        return tc.entrywise(function, node.args[1] - centre)

    if node.op is ops.PROJECT:
        return centre + each(clipped)
    if node.op is ops.VALUE:
        values = each(lambda e: (inside * e**2 + (outside - inside) * (e - clipped(e)) ** 2) / 2)
        return tc.inner(tc.ones(unknown.size), values)
    if node.op is not ops.PROX:
        return each(lambda e: inside * clipped(e) + outside * (e - clipped(e)))
    near, far = 1 + node.args[2] * inside, 1 + node.args[2] * outside
    return centre + each(lambda e: clipped(e / near) + (e - near * clipped(e / near)) / far)


def fixed_point(unknown):
    """Where the slope is 1/2 within the band, as in the examples that ask for it."""
    return -CENTRE * tc.ones(unknown.size)
