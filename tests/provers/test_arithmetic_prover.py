"""Real arithmetic proves textbook claims with no other prover's help, and gives up cheaply."""

import random
from fractions import Fraction

import pytest
from arithmetic_claims import NORM_BOUNDS, TRUE, a, b, c, x, y

import theorycheck as tc
from theorycheck.kernel.proofs import rules
from theorycheck.kernel.proofs.goals import goals
from theorycheck.kernel.proofs.limits import Budget, Rejected
from theorycheck.kernel.proofs.records import record, replay
from theorycheck.kernel.proofs.theorems import Kernel
from theorycheck.provers import arithmetic, logic
from theorycheck.provers.context import Context, Method
from theorycheck.provers.samples import Samples

STEPS = 200_000


def never_rejected(prover):
    def checked(context, goal):
        try:
            return prover(context, goal)
        except Rejected as error:
            pytest.fail(f"A certificate for {goal!r} is wrong: {error}")

    return checked


METHODS = [
    Method(never_rejected(arithmetic.at_once), STEPS, quick=True),
    Method(logic.by_parts, STEPS),
    Method(logic.by_choices, STEPS),
    Method(never_rejected(arithmetic.prove), STEPS),
]


def context_for(claim):
    (goal,) = goals(claim)
    return Context(Kernel(Budget(STEPS)), METHODS, Samples()).assuming(*goal.given), goal.conclusion


def attempt(conclusion, *given):
    """Whether a claim has a proof that the kernel replays, and the steps that the search took."""
    claim = tc.Inequality("claim", conclusion, given=given)
    context, goal = context_for(claim)
    if theorem := context.prove(goal):
        replay(claim, 0, record(claim, theorem))
    return bool(theorem), context.budget.spent


@pytest.mark.parametrize("name", TRUE)
def test_a_true_claim_is_proved(name):
    assert attempt(*TRUE[name])[0]


@pytest.mark.parametrize("name", NORM_BOUNDS)
def test_a_bound_that_does_not_follow_is_given_up_early(name):
    goal, *given = NORM_BOUNDS[name]
    proved, steps = attempt(goal.lhs <= 0.99 * goal.rhs, *given)
    assert not proved
    assert steps < STEPS / 5


@pytest.mark.parametrize("name", ["disc", "nesbitt", "three means", "subadditive", "cube roots"])
def test_irrelevant_hypotheses_do_no_harm(name):
    rng, known, extra = random.Random(0), [a, b, c, x**2, y**2], []
    for place in range(25):
        z, (p, q, r) = tc.scalar(f"z_{place}", 0), rng.sample(known, 3)
        extra += [z <= p * q + 2 * r + 1, z**2 <= p + q * r]
        known.append(z)
    assert attempt(*TRUE[name], *extra)[0]


def test_extra_theorems_serve_one_call_only():
    context, goal = context_for(tc.Inequality("claim", x <= y + abs(a), given=[x <= y - b**2]))
    bare = context.knowing(without=context.known)
    assert arithmetic.prove(bare, goal, context.known, quick=True).statement == goal
    assert arithmetic.prove(bare, goal) is None


def test_a_divisor_is_nonzero_however_it_is_spelt():
    context, _ = context_for(tc.Inequality("claim", 1 / (2 * x * (x - y) * (1 + y)) <= a))
    for term in (x, y - x, x**2 * (1 + y), (x - y) / (3 + 3 * y), x * (1 + y**2)):
        assert context.prove(abs(term) > 0, quick=True)
    assert not context.prove(abs(x + y) > 0)


def test_a_strict_bound_contradicts_an_equation_of_the_same_sides():
    context, goal = context_for(tc.Inequality("claim", a + 1 <= 0))
    inner = context.assuming(x < y, tc.Eq(x, y))
    assert rules.suppose(inner.kernel, x < y, inner.prove(goal)).assumptions >= {tc.Eq(x, y)}


VARIABLES = [x, y, a, tc.scalar("p", 0, 1), tc.integer("i"), tc.scalar("m", None, 0)]
OPERATIONS = [
    *[lambda u, v: u + v, lambda u, v: u - 2 * v, lambda u, v: u * v] * 2,
    lambda u, v: u / (v + Fraction(1, 7)),
    lambda u, v: abs(u),
    lambda u, v: tc.sqrt(u),
    lambda u, v: tc.floor(u),
    tc.max,
    tc.min,
]


def term(rng, leaves, depth):
    if not depth:
        return rng.choice(leaves)
    return rng.choice(OPERATIONS)(*(term(rng, leaves, rng.randrange(depth)) for _ in range(2)))


@pytest.mark.parametrize("seed", range(60))
def test_what_is_built_from_the_hypotheses_is_proved(seed):
    rng = random.Random(seed)
    leaves = rng.sample(VARIABLES, 3)
    first, second, free = (term(rng, leaves, 2) for _ in range(3))
    given = [first >= 0, second > 1]
    assert attempt(first * rng.choice([second, free**2, abs(free)]) + second > 1, *given)[0]
    # This one may be false. A certificate that is offered for it must still be right.
    attempt(free <= first, *given)
