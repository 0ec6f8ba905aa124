"""True claims that are tight, and false ones that floats or multipliers cannot tell from them."""

from fractions import Fraction

import pytest

import theorycheck as tc

pytestmark = pytest.mark.usefixtures("search_alone")

a, t, tau = tc.scalar("a"), tc.scalar("t"), tc.scalar("tau", 0)
x, H, K = tc.vector("x", 2), tc.symmetric("H", 2), tc.symmetric("K", 2)
TINY = Fraction(1, 10**25)


def conjugate(error):
    return tc.sup(a * t - tc.exp(t), over=t) >= a * tc.log(a) - a + error, [a > 0]


def at_a_kink(error):
    return tc.inf(tc.max(tc.exp(t), a * tc.exp(-t)), over=t) <= tc.sqrt(a) * (1 - error), [a > 0]


def in_a_narrow_dip(error):
    return tc.inf(tc.exp(t) - 3.7 * a * t, over=t) <= 1 - error, [a > 0]


def at_an_open_end(reached):
    root = tc.exists(tc.Eq(t * tc.exp(t - 1), a), over=t, given=[t > 0, t < 1])
    return root, [a > 0, a <= 1 if reached else a < 1]


def at_infinity(reached):
    root = tc.exists(tc.Eq(tc.exp(t) / (1 + tc.exp(t)), a), over=t)
    return root, [a > 0, a <= 1 if reached else a < 1]


def by_a_limit_in_a_hypothesis(strict):
    return a > 1 if strict else a >= 1, [a > 0, a * tc.sup(t / (1 + abs(t)), over=t) >= 1]


def s_lemma(without_slater):
    given = [tc.forall(x.T @ K @ x >= 0, over=x, given=x.T @ H @ x >= 0)]
    given += [] if without_slater else [tc.eigmax(H) > 0]
    return tc.exists(tc.loewner(tau * H, K), over=tau), given


CHANGES = {
    conjugate: TINY,
    at_a_kink: TINY,
    in_a_narrow_dip: 1e-6,
    at_an_open_end: True,
    at_infinity: True,
    by_a_limit_in_a_hypothesis: True,
    s_lemma: True,
}


@pytest.mark.parametrize("lemma", CHANGES, ids=lambda lemma: lemma.__name__)
def test_only_the_true_form_holds(lemma):
    claims = (tc.Inequality("claim", c, given=g) for c, g in map(lemma, (0, CHANGES[lemma])))
    true, false = (claim.check(effort="quick") for claim in claims)
    assert true.verdict == "held", true
    assert false.verdict == "refuted" or "inner problem" in false.reason, false


def test_descent_reaches_the_narrow_part_of_a_hypothesis_about_every_point():
    forms, p = [H, K, tc.symmetric("M", 2)], tc.simplex("p", 3)
    covered = tc.forall(
        tc.max(*(x.T @ M @ x for M in forms)) >= 0, over=x, given=tc.Eq(tc.norm(x), 1)
    )
    mixed = tc.sup(tc.eigmin(sum(p[i] * M for i, M in enumerate(forms))), over=p)
    given = [covered, *(tc.norm(M) <= 1 for M in forms)]
    assert (
        tc.Inequality("yuan", mixed >= -0.2, given=given).check(effort="quick").verdict == "refuted"
    )
