"""Each rule refuses what it must, and no change to a proof yields a false theorem."""

import copy
from contextlib import suppress

import numpy as np
import pytest
from exact_points import outcomes

import theorycheck as tc
from theorycheck.expr.sizes import Size
from theorycheck.kernel.facts.equality import ABSURD
from theorycheck.kernel.proofs import records, rules
from theorycheck.kernel.proofs.goals import goals
from theorycheck.kernel.proofs.limits import Budget, Rejected
from theorycheck.kernel.proofs.signs import gap, squares
from theorycheck.kernel.proofs.theorems import RULES, Kernel
from theorycheck.operations.logic import truth
from theorycheck.provers.driver import attempt

n, T = tc.dim("n", 1, 3), tc.dim("T", 0, 3)
a, b, z = tc.scalar("a"), tc.scalar("b"), tc.scalar("z", field="complex")
A, P, Q = tc.matrix("A", n, n), tc.psd("P", n), tc.psd("Q", n)
x, t, s = tc.family(tc.scalar("x"), T), tc.index("t", T), tc.index("s", T)
ZERO = (a <= 0).rhs


@pytest.fixture
def kernel():
    return Kernel(Budget(10**6))


@pytest.mark.parametrize(
    ("goal", "certificate", "cited"),
    [
        (0 <= a * b, a * b, []),
        (0 < a**2, a**2, []),
        (0 <= a**3, a**3, []),
        (0 <= tc.real(z**2), tc.real(z**2), []),
        (tc.Eq(a**2, 0), a**2, []),
        (0 <= a - b, gap(0 <= a) - gap(0 <= b), [0 <= a, 0 <= b]),
        (0 < a * b, a * b, [0 < a, 0 <= b]),
        (0 <= a**2 + 3 * a * b + b**2, squares([[1, 1.5], [1.5, 1]], [a, b]), []),
        (0 <= a**2 + 1e-30 * b, a**2, []),
        (tc.loewner(0, A.T @ (A + A.T) @ A), squares([[1]], [A], A + A.T), []),
        (tc.loewner(0, P @ Q + Q @ P), P @ Q + Q @ P, [tc.loewner(0, P), tc.loewner(0, Q)]),
        (0 <= tc.trace(A @ A), tc.trace(A @ A), []),
        (0 <= 3 - n, 3 - n, []),
        (0 <= t, t, []),
    ],
)
def test_a_certificate_that_shows_too_little_is_rejected(kernel, goal, certificate, cited):
    theorems = tuple(rules.assume(kernel, relation) for relation in cited)
    with pytest.raises(Rejected):
        rules.algebra(kernel, goal, certificate, theorems)


@pytest.mark.parametrize(
    ("lhs", "rhs", "condition"),
    [
        (a / a, 1, 0 < abs(a)),
        (tc.sqrt(a) ** 2, a, a >= 0),
        (A @ tc.inv(A), tc.eye(n), 0 < abs(tc.det(A))),
        (tc.eye(n)[:, 2].T @ tc.eye(n)[:, 2], 1, None),
    ],
)
def test_what_expanding_takes_for_granted_is_assumed(kernel, lhs, rhs, condition):
    goal = tc.Eq(lhs, rhs)
    assumed = rules.algebra(kernel, goal, 0 * goal.lhs, ()).assumptions
    assert condition in assumed if condition is not None else assumed


def test_an_empty_sum_of_shares_is_not_one(kernel):
    for share in (1 / T, x[t] / tc.sum(x[s], over=s)):
        with pytest.raises(Rejected):
            rules.algebra(kernel, tc.Eq(tc.sum(share, over=t), 1), ZERO, ())


def test_logic_takes_no_step_that_is_not_valid(kernel):
    either = rules.assume(kernel, tc.any_of(a < 0, b < 0))
    assert rules.logic(kernel, tc.implies(a >= 0, b < 0), (either,))
    for goal in (a < 0, tc.implies(a < 0, b >= 0), tc.iff(a >= 0, b < 0), ABSURD):
        with pytest.raises(Rejected):
            rules.logic(kernel, goal, (either,))
    with pytest.raises(Rejected):
        rules.logic(kernel, tc.any_of(tc.loewner(P, Q), tc.loewner(Q, P)), ())


def test_an_index_of_which_something_is_assumed_is_not_generalised(kernel):
    with pytest.raises(Rejected):
        rules.generalise(kernel, tc.forall(x[t] > 0, over=t), rules.assume(kernel, x[t] > 0))


def test_a_special_case_captures_no_index(kernel):
    formula = truth(tc.forall(tc.exists(x[s] < x[t], over=s), over=t))
    assert rules.fact(kernel, "special_case", (formula, Size(0)))
    with pytest.raises(Rejected):
        rules.fact(kernel, "special_case", (formula, s.data))


def test_a_part_that_is_not_reached_is_not_assumed_to_have_a_value():
    guarded = tc.Inequality("c", tc.where(a > 0, tc.log(a), 0) <= abs(a))
    assert (a > 0) not in goals(guarded)[0].given
    first, second = goals(tc.Inequality("c", [tc.log(a) <= a, a > 0]))
    assert (a > 0) in first.given
    assert (a > 0) not in second.given


def claims(c):
    """True at c = 1, and false at any smaller c."""
    g, x = tc.family(tc.scalar("g", 0), n), tc.vector("x", n)
    i, u = tc.index("i", n), tc.scalar("u", 0)
    statements = [
        [2 * a * b <= c * (a**2 + b**2)],
        [abs(a + b) <= c * (abs(a) + abs(b))],
        [1 / a <= c / b, b > 0, b <= a],
        [tc.sum(g[i] ** 2, over=i) <= c * tc.sum(g[i], over=i) ** 2],
        [tc.sum(i + 1, over=i) <= c * n * (n + 1) / 2],
        [tc.where(a < 0, -a, a) <= c * abs(a)],
        [tc.log(1 + u) <= c * u],
        [tc.norm(A @ x) <= c * tc.norm(A) * tc.norm(x)],
        [tc.loewner(tc.inv(P + Q), c * tc.inv(P)), tc.eigmin(P) > 0],
        [tc.trace(A @ A) <= c * tc.norm(A, "fro") ** 2],
    ]
    return [tc.Inequality("c", goal, given=given) for goal, *given in statements]


def changed(proof, rng):
    """The proof with one or two cells replaced by others of their kind, or a number moved."""
    proof = copy.deepcopy(proof)
    for _ in range(rng.integers(1, 3)):
        row, other = (proof[place] for place in rng.integers(len(proof), size=2))
        cell = int(rng.integers(len(row)))
        if row[0] == "rational" and cell:
            row[1] = str(rng.choice(["0", "-1", "2", "1/2", f"-{row[1].lstrip('-')}"]))
        elif isinstance(row[cell], int):
            row[cell] = int(max(row[cell] - rng.integers(-3, 30), 0))
        else:
            row[cell] = other[min(cell, len(other) - 1)]
    return proof


@pytest.mark.parametrize("number", range(len(claims(1))))
def test_no_change_to_a_statement_or_its_proof_gives_a_false_theorem(number, monkeypatch):
    true, false = (claims(tc.constant("c", c))[number] for c in (1, 1 - 1e-12))
    proof, rng, made = attempt(true).records[0], np.random.default_rng(number), {}

    def watched(rule):
        def apply(*arguments):
            theorem = rule(*arguments)
            return made.setdefault((theorem.statement, theorem.assumptions), theorem)

        return apply

    monkeypatch.setattr(records, "RULES", {name: watched(rule) for name, rule in RULES.items()})
    for mutant in (proof, *(changed(proof, rng) for _ in range(40))):
        with pytest.raises(Rejected):
            records.replay(false, 0, mutant)
        with suppress(Rejected):
            records.replay(true, 0, mutant)
    results = []
    for each in made.values():
        # A changed term may have no meaning at all.
        with suppress(AttributeError, TypeError, ValueError):
            results += [(outcome, each) for outcome in outcomes(each, rng, 2)]
    assert results
    assert not [theorem for outcome, theorem in results if outcome is False]
