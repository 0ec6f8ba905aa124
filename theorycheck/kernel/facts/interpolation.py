"""What the samples of an unknown function, set or operator meet. Each is named by its question."""

from __future__ import annotations

from ...expr.nodes import Expr, Relation
from ...lowering import interpolation
from ...lowering.interpolation import Law, Sample, alone, laws, sample
from ...operations import unknowns as ops
from ...operations.relations import Eq
from ...operations.unknowns import Unknown
from ..proofs.limits import require
from .registry import Fact, Term, fact

_QUESTIONS = {
    "function": (ops.GRADIENT, ops.PROX, ops.ARGMIN),
    "set": (ops.PROJECT,),
    "operator": (ops.IMAGE, ops.FIXED_POINT, ops.ZERO),
}
_ARGUMENTS = {ops.GRADIENT: 2, ops.PROX: 3, ops.PROJECT: 2, ops.IMAGE: 2}
_WORDS = {
    "function": {"smooth", "strongly_convex", "lipschitz"},
    "set": set(),
    "operator": {"lipschitz", "monotone", "cocoercive"},
}


def _sampled(question: Expr) -> tuple[Unknown, Sample]:
    """The sample of a question that its unknown can be asked."""
    require(question.args and question.args[0].op is ops.UNKNOWN, "a term is no sample")
    unknown, op = Unknown.of(question.args[0]), question.op
    constants = [constant for _, constant in unknown.properties]
    require(
        op in _QUESTIONS[unknown.kind]
        and len(question.args) == _ARGUMENTS.get(op, 1)
        and question == op(unknown.node, *question.args[1:])
        and unknown.words <= _WORDS[unknown.kind]
        and (op is not ops.PROX or "strongly_convex" in unknown.words)
        and not any(term.complex for term in (*question.args, *constants))
        and not any(constant.shape for constant in constants),
        "a sample is malformed",
    )
    return unknown, sample(question)


def _between(law: Law, title: str, source: str = "") -> Fact:
    def state(first: Term, second: Term) -> Relation:
        (unknown, a), (_, b) = _sampled(first), _sampled(second)
        require(first.args[0] == second.args[0], "two samples are of different unknowns")
        require(law in laws(unknown, b.least), "an unknown lacks a property")
        return law(unknown, a, b)

    state.__name__ = f"sampled_{law.__name__}"
    return fact(title, source=source)(state)


BETWEEN: dict[Law, Fact] = {
    law: _between(law, *citation)
    for law, citation in {
        interpolation.smooth_interpolation: (
            "the interpolation inequality",
            "Taylor, Hendrickx and Glineur, Math. Program. 161 (2017)",
        ),
        interpolation.lower_bound: ("the least curvature",),
        interpolation.upper_bound: ("smoothness",),
        interpolation.monotone_slopes: ("monotonicity of the slopes",),
        interpolation.minimum: ("the definition of a minimiser",),
        interpolation.smooth_minimum: ("smoothness and the definition of a minimiser",),
        interpolation.lipschitz_values: ("the Lipschitz property",),
        interpolation.obtuse_angle: ("the definition of a projection",),
        interpolation.lipschitz: ("the Lipschitz property",),
        interpolation.monotone: ("monotonicity",),
        interpolation.cocoercive: ("cocoercivity",),
    }.items()
}


@fact("the Lipschitz property")
def bounded_slope(question: Term) -> Relation:
    found = alone(*_sampled(question))
    require(found, "an unknown lacks a property")
    return found[0]


@fact("the definition of the point")
def only_slope(question: Term) -> Relation:
    unknown, a = _sampled(question)
    require(not unknown.kinked, "a point may have several slopes")
    ask = ops.GRADIENT if unknown.kind == "function" else ops.IMAGE
    return Eq(ask(question.args[0], a.point), a.slope)
