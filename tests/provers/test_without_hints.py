"""Lemmas from appendices, with indices, or on classical theorems are proved with no hints."""

import appendix_lemmas
import classical_lemmas
import pytest
import sums_and_sequences

import theorycheck as tc
from theorycheck.symbolic import prove

LEMMAS = classical_lemmas.TRUE | sums_and_sequences.TRUE
LEMMAS |= appendix_lemmas.FIRST | appendix_lemmas.SECOND
BEYOND_THE_PROVERS = {"aligned", "mean_determinant", "averaging"}
BEYOND_THE_PROVERS |= {"t_powers_stormer", "t_golden", "n13", "n25"}


@pytest.mark.parametrize("name", sorted(LEMMAS.keys() - BEYOND_THE_PROVERS))
def test_a_lemma_is_proved(name):
    conclusion, *given = LEMMAS[name]
    assert all(link.proved for link in prove(tc.Inequality(name, conclusion, given=given)))


def test_a_lemma_whose_hypotheses_hold_only_by_induction_is_cited_at_every_step():
    a, N = tc.scalar("a"), tc.dim("N", 1, 3)
    t, x = tc.index("t", N), tc.recurrence("x", a, lambda t, x: x - x**3 / 2)
    keeps = tc.Inequality("keeps", abs(a - a**3 / 2) <= 1, given=abs(a) <= 1)
    stays = tc.Inequality("stays", abs(x[N]) <= 1, given=abs(a) <= 1, by=[keeps.at(a=x[t])])
    result = stays.check(effort="quick")
    assert (result.verdict, result.reasoning.steps[0].fate) == ("proved", "proved")
    unbounded = tc.Inequality("unbounded", abs(x[N]) <= 1, by=[keeps.at(a=x[t])])
    assert not prove(unbounded)[0].proved
