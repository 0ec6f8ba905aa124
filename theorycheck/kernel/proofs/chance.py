"""What a proof may assume of random variables, and what it must show of them.

The rules hold for independent laws of finite support. That covers every law under which a claim's
expectations exist: by Richter's theorem of 1957, any law can give way to a finite one that keeps
finitely many expectations and almost sure statements, and by Fubini's, independent laws can in
turn. Three things need care, since they must not bring in more than finitely many.

- Copies then need not keep one law. They only agree on what the claim says of their original.
- A sub-Gaussian hypothesis keeps its bound only at values of λ that do not depend on the laws.
- Nothing is assumed or shown of chance under a quantifier over a variable.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from ...claims.chance import original
from ...expr.graph import Rewriter, operands, sides, variables, walk
from ...expr.indices import OUTCOME
from ...expr.leaves import SCALAR, Random, Variable
from ...expr.nodes import Expr, Relation
from ...expr.sizes import Size
from ...operations import VARIABLE
from ...operations.binders import FORALL
from ...operations.elementary import exp
from ...operations.logic import TRUE, holds, truth
from ...operations.probability.draws import drawn
from ...operations.probability.expectations import MEAN
from ...operations.probability.subgaussian import SUBGAUSSIAN
from ...operations.quantifiers import BINDERS
from .substitution import fresh_index


def has_means(roots: Iterable[Expr]) -> bool:
    """Whether some expressions depend on the laws of random variables."""
    return any(OUTCOME in node.op.binds(node) for node in walk(roots))


def is_finitely_seen(statement: Relation) -> bool:
    """Whether a statement asks only finitely much of the laws, at each choice of sizes."""
    return not has_means(node for node in walk(sides([statement])) if node.op in BINDERS)


def tilted(value: Expr, tilt: Expr, proxy: Expr) -> Relation:
    """The bound on the moment generating function that a variance `proxy` gives."""
    return MEAN(exp(tilt * (value - MEAN(value)))) <= exp(tilt**2 * proxy / 2)


def at_any_tilt(link: Relation, taken: Sequence[Expr]) -> Relation:
    """A link as it is, or if it says that something is sub-Gaussian, that for a new variable λ."""
    if link.rhs.op is not SUBGAUSSIAN:
        return link
    (value, sigma), names = link.rhs.args, {variable.data.name for variable in taken}
    name = next(name for primes in count() if (name := "lambda" + "'" * primes) not in names)
    return holds(
        truth([sigma >= 0, tilted(value, VARIABLE(data=Variable(name, SCALAR)), sigma**2)])
    )


def of_copies(
    declared: Sequence[Expr], hypotheses: Sequence[Relation], link: Relation
) -> Iterator[Relation]:
    """That copies meet the hypotheses on their originals, and have the stated expectations."""
    families: dict[tuple[object, Size], dict[Expr, Expr]] = {}
    for copy in (v for v in declared if isinstance(v.data, Random) and v.data.roles == ("copy",)):
        first = drawn(Expr(VARIABLE, (), copy.shape, original(copy)))
        families.setdefault((copy.data.drawn_with, *copy.data.kind.counts), {})[first] = copy
    roots = sides([*hypotheses, link])
    means = [node for node in walk(roots, children=_reached) if node.op is MEAN]
    for (names, total), copies in families.items():
        index = Size.of(fresh_index(Size(), total, *roots))
        put = Rewriter({first: drawn(copy, [index]) for first, copy in copies.items()})
        originals = {first.args[0] for first in copies}
        for statement in (*hypotheses, *(Relation("=", node, node) for node in means)):
            drawn_here = variables(sides([statement]))
            own = {v for v in drawn_here if getattr(v.data, "drawn_with", None) == names}
            if own and own <= originals:
                lhs, rhs = statement.lhs, statement.rhs
                moved = Relation(statement.kind, put(lhs), rhs if lhs == rhs else put(rhs))
                yield holds(FORALL.unchecked(truth(moved), TRUE, data=(index,)))


def _reached(node: Expr) -> tuple[Expr, ...]:
    """The operands that have values wherever a node has."""
    if {*node.op.binds(node)} - {OUTCOME} or node.op in BINDERS:
        return ()
    return node.args[:1] if node.op.lazy else operands(node)
