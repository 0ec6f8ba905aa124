"""Every operation's rules agree with its NumPy reference, and its declared facts are true."""

from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
from flint import ctx

import theorycheck as tc
from theorycheck import operations as ops
from theorycheck.expr.graph import operands, sign, variables, walk
from theorycheck.expr.nodes import OPERATIONS
from theorycheck.expr.reference import Reference
from theorycheck.expr.sizes import ONE, Size
from theorycheck.expr.symmetry import is_symmetric
from theorycheck.expr.unrolling import Unroller
from theorycheck.kernel import reals
from theorycheck.kernel.evaluator import Evaluator
from theorycheck.kernel.proofs.signs import squares
from theorycheck.lowering.real_form import RealForm, carried, carrier
from theorycheck.numeric import Layout, Program
from theorycheck.operations.gathering import gather
from theorycheck.operations.unknowns import HAS_POINT, QUESTIONS, UNKNOWN

DIMS = {"n": 3, "k": 2}
n, k = tc.dim("n", 1, 3), tc.dim("k", 1, 2)
a, b, p, q = tc.scalar("a"), tc.scalar("b"), tc.scalar("p", 0), tc.scalar("q", 0)
M, F, G = tc.matrix("M", n, n), tc.matrix("F", n, k), tc.matrix("G", n, k)
S, H, P, Q = tc.symmetric("S", n), tc.symmetric("H", n), tc.psd("P", n), tc.psd("Q", n)
x, y, v = (tc.vector(name, n) for name in "xyv")
z, w = tc.scalar("z", field="complex"), tc.scalar("w", field="complex")
Z, U, V = (
    tc.matrix(name, n, side, field="complex") for name, side in zip("ZUV", (n, k, k), strict=True)
)
K, R = tc.hermitian("K", n), tc.psd("R", n, field="complex")

OPERANDS = [
    *((one,) for one in (a, p, -p, z, M, F, F.T, S, P, -P, x, Z, U, K, R)),
    *[(a, b), (p, q), (p, -q), (-p, -q), (z, w), (z, a), (a, z)],
    *[(F, G), (S, H), (P, Q), (P, -Q), (M, F), (F, F.T), (U, V), (Z, U), (K, R), (M, Z)],
    *[(a, F), (p, P), (-p, P), (F, a), (P, p), (R, p), (x, p), (z, U), (U, z)],
]
FIXED = tc.matrix("X", 2, 3)
# Operations that have data, or whose operands must meet more than `takes` can see.
WRITTEN_OUT = [
    *(a, P, tc.constant("c", -0.3), 0.7 * n * tc.eye(n), tc.zeros(n, k), tc.named("N", P)),
    *(tc.ones(n, k), tc.ones(n, n), tc.pi, 2 - 3j + z, tc.log(n), tc.ceil(a), tc.logdet(R)),
    *(base**power for base in (a, p, z, M, S, P, K, Z) for power in (0, 3, -2, k, 2 * k)),
    *(
        P**0.3,
        R**-1.5,
        tc.sqrtm(P),
        P**a,
        tc.logm(P),
        tc.logm(R),
        p**0.5,
        2**a,
        (-p) ** tc.floor(a),
    ),
    *(tc.block([[P, F], [F.T, 0]]), tc.block([[U, x], [G, y]]), tc.block([[P, 0], [0, Q]])),
    *(M[k, 0], M[-1, :], U[:, k - 1], P[:k, :k], K[1:, 1:], x[k], x[1:], x.T[0], K[0, 0]),
    *(
        tc.diag(x),
        tc.diag(P),
        tc.diag(U),
        tc.entrywise(lambda e: a * e**2, F),
        tc.entrywise(abs, U),
    ),
    *(tc.partial_trace(tc.kron(R, Z[:k, :k]) + tc.eye(n * k), (n, k), keep) for keep in (0, 1)),
    *(tc.truncate(X, rank) for X in (F, F.T, U, P) for rank in (0, 1, k)),
    *(tc.eigenspace(X, count) for X in (S, K) for count in (0, 1, k, n)),
    *(tc.norm(x, 3), tc.norm(U[:, 0], 1 + p), tc.schatten(F, 1.5), tc.schatten(U, 1 + p)),
    *(tc.where(c, F, U) for c in (a < b, [a <= p, tc.Ne(F, G)], tc.loewner(S, P), tc.Eq(z, z))),
    *(tc.where(f(a < 0, b <= 0), p, q) for f in (tc.any_of, tc.implies, tc.iff)),
    tc.Expr(ops.UNIT, shape=F.shape, data=(2, 1)),
    ops.SOLVE(x, y, v, y + v, x, data=(Size(2), Size(2))),
    *(gather(FIXED, arrange) for arrange in (lambda X: X[1, 2], lambda X: np.triu(X.T))),
    *(OPERATIONS["WITH_EIGENVALUES"](X, y) for X in (S, K)),
    tc.sqrt(tc.trace(R)),
    tc.linear_map("L", (n, k), n).adjoint(x),
    OPERATIONS["IF_UNIQUE"](1, U),
    *(squares([[2, -1], [-1, 3]], *terms) for terms in [([U, F], R), ([a, z], p), ([F, G],)]),
    OPERATIONS["MULTINOMIAL"](p, q, data=(3, 2)),
    OPERATIONS["PARAMETER_ESTIMATE"](p / (1 + p + q), q / (1 + p + q), 1 / (1 + p + q), a, b, 1),
]
OPEN = {"ADD", "SUB", "MUL", "DIV", "NEG", "TRACE", "SQRT", "LOG", "FLOOR", "ABS", "DET", "KRON"}
# These mean nothing at a point until they are unrolled, which test_indices.py tries.
INDEXED = {"SUM", "PRODUCT", "SUP", "INF", "FORALL", "EXISTS", "MEMBER", "ITERATE", "STATE"}
INDEXED |= {"BOUND", "SUP_OVER", "INF_OVER", "FORALL_OVER", "EXISTS_OVER", "RIP"}
INDEXED |= {"SEQUENCE", "DERIVATIVE", "STAND_IN", "EXPECTATION"}
# These are lowered to variables, which tests/functions/ tries.
INDEXED |= {op.name for op in (UNKNOWN, HAS_POINT, *QUESTIONS)}
# These are tried in tests/probability.
INDEXED |= {"DRAW", "MEAN", "ALMOST_SURELY", "ATOM", "TALLY", "SUBGAUSSIAN", "FOR_ALL_TILTS"}


def nodes():
    """Those written out, and every other operation on all the operands that it takes."""
    found = list(walk(WRITTEN_OUT, children=operands))
    skipped = INDEXED | ({node.op.name for node in found} - OPEN - {"TRANSPOSE"})
    for op in (op for name, op in OPERATIONS.items() if name not in skipped):
        for args in OPERANDS:
            try:
                node = op(*args)
                reference(node, point(node, 0))
                found.append(node)
            except (tc.InputError, TypeError):
                pass
    inner = {node for root in found if root.op.name == "ENTRYWISE" for node in walk(root.args[:1])}
    return [node for node in dict.fromkeys(found) if node not in inner or not node.args]


def point(node, seed):
    values = {}
    for variable in variables([node]):
        rng = np.random.default_rng([seed, *variable.data.name.encode()])
        kind, shape = variable.data.kind, [side.at(DIMS) for side in variable.sides]
        X, Y = rng.integers(-32, 33, (2, *shape)) / 16 + 1 / 32
        X = X + 1j * Y if kind.complex else abs(X) if variable.data.low == 0 else X
        adjoint = X.conj().T
        values[variable] = (
            X @ adjoint / 4 if kind.semidefinite else X + adjoint if kind.symmetric else X
        )
    return values


def reference(node, values):
    return Reference(DIMS, values)(node)


def lowered(expr):
    return RealForm()(Unroller(DIMS)(expr))


def carriers(values):
    fixed = {Unroller(DIMS)(variable): X for variable, X in values.items()}
    return {carrier(variable): carried(variable, X).tolist() for variable, X in fixed.items()}


def floats(node, values):
    layout = Layout(values := carriers(values), {})
    return Program([lowered(node)], layout, {})(np.array([layout.pack(values)])).ravel()


def balls(node, values):
    rows = {v: [list(map(Fraction, row)) for row in X] for v, X in carriers(values).items()}
    with ctx.workprec(128):
        return [
            reals.bounds(x) for row in reals.rows(Evaluator({}, rows)(lowered(node))) for x in row
        ]


def points_in_domain(node):
    """Some points at which the node has a value, having checked that it has none at the others."""
    for seed in range(3):
        values = point(node, seed)
        if all(reference(tc.where(c, 1, 0), values) == 1 for c in node.op.domain(node)):
            yield values
        else:
            assert not np.isfinite(floats(node, values)).any()
            with pytest.raises(reals.OutsideDomain):
                balls(node, values)


def own_operands(node):
    """The node's operands, if each is a variable that can be varied alone."""
    own = [arg for arg in operands(node) if arg.op is ops.VARIABLE]
    return own if own == list(operands(node)) and len(set(own)) == len(own) else []


def each(chosen):
    return pytest.mark.parametrize("node", chosen, ids=lambda node: f"{node.op} {node!r}")


NODES = nodes()


def test_every_operation_is_tried():
    assert {node.op.name for node in NODES} | INDEXED | {"ITEM"} == set(OPERATIONS)


@each(NODES)
def test_floats_and_balls_match_the_reference(node):
    for values in points_in_domain(node):
        X = reference(node, values)
        assert X.shape == tuple(side.at(DIMS) for side in node.sides)
        if not node.complex:
            assert not np.imag(X).any()
        expected = np.block([[X.real, -X.imag], [X.imag, X.real]]) if node.complex else X
        close = pytest.approx(expected.ravel(), rel=1e-8, abs=1e-9)
        assert floats(node, values) == close
        lows, highs = zip(*balls(node, values), strict=True)
        assert list(map(float, lows)) == close
        assert all(float(high - low) < 1e-15 for low, high in zip(lows, highs, strict=True))


@each(NODES)
def test_declared_facts_are_true(node):
    for values in points_in_domain(node):
        value, square = reference(node, values), node.sides[0] == node.sides[1]
        if square and (is_symmetric(node) or sign(node)):
            assert value == pytest.approx(value.conj().T)
            assert (sign(node) * np.linalg.eigvalsh(value) >= -1e-9).all()
        if node.sides[1] == ONE:
            assert (sign(node) * value.real >= 0).all()
        if not (own := own_operands(node)):
            continue
        if node.op.degree == 1:
            doubled = {v: 2 * X for v, X in values.items()}
            assert reference(node, doubled) == pytest.approx(2 * value)
        elif node.op.degree:
            for variable, power in zip(own, node.op.degree(node), strict=True):
                if power is not None:
                    factor = 2 ** float(power.at(DIMS) if isinstance(power, Size) else power)
                    doubled = {**values, variable: 2 * values[variable]}
                    assert reference(node, doubled) == pytest.approx(factor * value)
        groups = {"jointly": [own], "separately": [[v] for v in own], "in the first": [own[:1]]}
        for group in groups.get(node.op.linear, []):
            other = {**values, **{v: point(node, 9)[v] for v in group}}
            total = {**values, **{v: values[v] + other[v] for v in group}}
            assert reference(node, total) == pytest.approx(value + reference(node, other))


def is_differentiable(node):
    real = not any(part.complex for part in walk([node]))
    return (
        real and node.op.derivative and not (node.op is ops.POW and node.shape and node.data.terms)
    )


@each([node for node in NODES if is_differentiable(node) and own_operands(node)])
def test_derivatives_match_differences(node):
    loss = tc.inner(tc.matrix("W", *node.sides), node) if node.shape else node
    values, step = point(loss, 0), 1e-6
    for variable in own_operands(node) * bool(np.isfinite(reference(loss, values)).all()):
        direction = point(loss, 1)[variable]
        ahead, behind = (
            reference(loss, {**values, variable: values[variable] + t * direction})
            for t in (step, -step)
        )
        slope = floats(tc.grad(loss, variable), values) @ direction.ravel()
        assert slope == pytest.approx((ahead - behind).item() / (2 * step), rel=1e-4, abs=1e-7)


@each([node for node in NODES if variables([node]) and not node.op.logical])
def test_the_tape_gradient_matches_differences_in_balls(node):
    step, rng = Fraction(1, 10**14), np.random.default_rng(0)
    for values in islice(points_in_domain(node), 1):
        layout = Layout(given := carriers(values), {})
        here, direction = np.array(layout.pack(given)), rng.standard_normal(layout.width)
        program = Program([expr := lowered(node)], layout, {})
        slopes = program.slopes(here[None], range(len(floats(node, values))))[1][:, 0] @ direction
        ends = []
        for side in (step, -step):
            moved = [Fraction(x) + side * Fraction(y) for x, y in zip(here, direction, strict=True)]
            with ctx.workprec(192):
                rows = reals.rows(Evaluator({}, layout.unpack(moved))(expr))
                ends.append([reals.to_fraction(reals.bounds(x)[0]) for row in rows for x in row])
        expected = [float((a - b) / (2 * step)) for a, b in zip(*ends, strict=True)]
        assert slopes == pytest.approx(expected, rel=1e-7, abs=1e-8)
