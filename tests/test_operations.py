"""Every operation's rules agree with its NumPy reference, and its declared facts are true."""

from fractions import Fraction

import numpy as np
import pytest
from flint import ctx

import theorycheck as tc
from theorycheck import operations as ops
from theorycheck.expr.graph import operands, sign, variables, walk
from theorycheck.expr.nodes import OPERATIONS
from theorycheck.expr.reference import Reference
from theorycheck.expr.sizes import Size
from theorycheck.expr.symmetry import is_symmetric
from theorycheck.kernel import reals
from theorycheck.kernel.evaluator import Evaluator
from theorycheck.numeric import Layout, Program

DIMS = {"n": 3, "k": 2}
n, k = tc.dim("n", 1, 3), tc.dim("k", 1, 2)
a, b, p, q = tc.scalar("a"), tc.scalar("b"), tc.scalar("p", 0), tc.scalar("q", 0)
M, F, G = tc.matrix("M", n, n), tc.matrix("F", n, k), tc.matrix("G", n, k)
S, H, P, Q = tc.symmetric("S", n), tc.symmetric("H", n), tc.psd("P", n), tc.psd("Q", n)
x, y, z = (tc.matrix(name, n, 1) for name in "xyz")

SCALARS = [(a,), (p,), (-p,), (a, b), (p, q), (p, -q), (-p, -q)]
MATRICES = [(M,), (F,), (F.T,), (S,), (P,), (-P,), (x,), (F, G), (S, H), (P, Q), (P, -Q), (M, F)]
MIXED = [(a, F), (p, P), (-p, P), (F, a), (P, p), (F, F.T)]
WITH_DATA = [
    *(a, P, tc.constant("c", -0.3), 0.7 * n * tc.eye(n), tc.zeros(n, k), tc.named("N", P)),
    *(base**power for base in (a, p, M, S, P) for power in (0, 3, -2, k, 2 * k)),
    *(tc.block([[P, F], [F.T, 0]]), tc.block([[F, x], [G, y]]), tc.log(n)),
    tc.Expr(ops.UNIT, shape=F.shape, data=(2, 1)),
    ops.SOLVE(x, y, z, y + z, x, data=(Size(2), Size(2))),
]
# These have no value at a point: a claim that uses one says what it means.
UNEVALUATED = {"EXPECTATION"}


def nodes():
    """Every operation on all the operands above that it takes."""
    found = list(walk(WITH_DATA))
    needs_data = {node.op for node in found if node.data is not None or not node.args}
    for op in OPERATIONS.values():
        if op not in needs_data and op.name not in UNEVALUATED:
            for args in SCALARS + MATRICES + MIXED:
                try:
                    node = op(*args)
                    reference(node, point(node, 0))
                    found.append(node)
                except (tc.InputError, TypeError):
                    pass
    return list(dict.fromkeys(found))


def point(node, seed):
    rng, values = np.random.default_rng(seed), {}
    for variable in variables([node]):
        X = rng.integers(-32, 33, [side.at(DIMS) for side in variable.sides]) / 16 + 1 / 32
        kind = variable.data.kind
        X = X @ X.T / 4 if kind.semidefinite else X + X.T if kind.symmetric else X
        values[variable] = abs(X) if variable.data.low == 0 else X
    return values


def reference(node, values):
    return Reference(DIMS, values)(node)


def floats(node, values):
    layout = Layout(values, DIMS)
    return Program([node], layout, DIMS)(np.array([layout.pack(values)]))


def exactly(values):
    rows = {v: [list(map(Fraction, row)) for row in X.tolist()] for v, X in values.items()}
    return Evaluator(DIMS, rows)


def balls(node, values):
    with ctx.workprec(128):
        value = exactly(values)(node)
        return [reals.bounds(entry) for entry in (value.entries() if node.shape else [value])]


def points_in_domain(node):
    """Some points at which the node has a value, having checked that it has none at the others."""
    for seed in range(3):
        values = point(node, seed)
        if all(map(exactly(values).holds, node.op.domain(node))):
            yield values
        else:
            assert not np.isfinite(floats(node, values)).any()
            with pytest.raises(reals.OutsideDomain):
                balls(node, values)


def fresh_operands(node):
    """The node on variables of its own, and those, if it would take any values of theirs."""
    own = [arg for arg in operands(node) if arg.op is ops.VARIABLE]
    return own if own == list(operands(node)) and len(set(own)) == len(own) else []


NODES = nodes()
each_node = pytest.mark.parametrize("node", NODES, ids=lambda node: f"{node.op} {node!r}")


def test_every_operation_is_tried():
    assert {node.op.name for node in NODES} | UNEVALUATED == set(OPERATIONS)


@each_node
def test_floats_and_balls_match_the_reference(node):
    for values in points_in_domain(node):
        expected = reference(node, values)
        assert expected.shape == tuple(side.at(DIMS) for side in node.sides)
        close = pytest.approx(expected.ravel(), rel=1e-8, abs=1e-10)
        assert floats(node, values).ravel() == close
        lows, highs = zip(*balls(node, values), strict=True)
        assert list(map(float, lows)) == close
        assert all(float(high - low) < 1e-15 for low, high in zip(lows, highs, strict=True))


@each_node
def test_declared_facts_are_true(node):
    for values in points_in_domain(node):
        value, square = reference(node, values), node.sides[0] == node.sides[1]
        if square and (is_symmetric(node) or sign(node)):
            assert value == pytest.approx(value.T)
            assert (sign(node) * np.linalg.eigvalsh(value) >= -1e-9).all()
        if not (own := fresh_operands(node)):
            continue
        if node.op.degree == 1:
            doubled = {v: 2 * X for v, X in values.items()}
            assert reference(node, doubled) == pytest.approx(2 * value)
        elif node.op.degree:
            for variable, power in zip(own, node.op.degree(node), strict=True):
                factor = 2 ** float(power.at(DIMS) if isinstance(power, Size) else power)
                doubled = {**values, variable: 2 * values[variable]}
                assert reference(node, doubled) == pytest.approx(factor * value)
        groups = {"jointly": [own], "separately": [[v] for v in own], "in the first": [own[:1]]}
        for group in groups.get(node.op.linear, []):
            other = {**values, **{v: point(node, 9)[v] for v in group}}
            total = {**values, **{v: values[v] + other[v] for v in group}}
            assert reference(node, total) == pytest.approx(value + reference(node, other))


@pytest.mark.parametrize(
    "node",
    [node for node in NODES if node.op.derivative and fresh_operands(node)],
    ids=lambda node: f"{node.op} {node!r}",
)
def test_derivatives_match_differences(node):
    if node.op is ops.POW and node.shape and node.data.terms:
        with pytest.raises(tc.InputError):
            tc.grad(tc.trace(node), node.args[0])
        return
    weight = tc.matrix("W", *node.sides)
    loss = tc.inner(weight, node) if node.shape else node
    values, step = point(loss, 0), 1e-6
    for variable in fresh_operands(node):
        direction = point(loss, 1)[variable]
        ahead, behind = (
            reference(loss, {**values, variable: values[variable] + t * direction})
            for t in (step, -step)
        )
        slope = np.sum(reference(tc.grad(loss, variable), values) * direction)
        assert slope == pytest.approx((ahead - behind).item() / (2 * step), rel=1e-4, abs=1e-7)
