"""Terms that no user could write, but a stored proof could hold, give no false theorem."""

from fractions import Fraction

import pytest

import theorycheck as tc
from theorycheck import operations as ops
from theorycheck.expr.leaves import Notation
from theorycheck.expr.nodes import Expr, Relation
from theorycheck.expr.numbers import Exact
from theorycheck.expr.operands import number
from theorycheck.expr.sizes import Compound, Index, Size
from theorycheck.kernel.proofs import rules
from theorycheck.kernel.proofs import variables as binders
from theorycheck.kernel.proofs.goals import goals
from theorycheck.kernel.proofs.limits import Budget, Rejected
from theorycheck.kernel.proofs.records import record, replay
from theorycheck.kernel.proofs.substitution import Substitution
from theorycheck.kernel.proofs.theorems import Kernel
from theorycheck.operations.binders import INF, SUM
from theorycheck.operations.entries import ITEM
from theorycheck.operations.logic import TRUE, truth
from theorycheck.operations.maps import UNVEC

n, i = tc.dim("n", 1, 9), tc.index("i", 3)
a, c, x = tc.scalar("a"), tc.scalar("c"), tc.vector("x", 2)
((N, _),) = n.data.terms


@pytest.fixture
def kernel():
    return Kernel(Budget(10**6))


def test_a_number_cannot_be_pinned_on_another_term(kernel):
    claim = tc.Inequality("false", a >= 0)
    disguised = Expr(ops.ADD, (a, number(0)), None, Exact(0))
    same = rules.algebra(kernel, disguised <= a, number(0), ())
    proof = record(claim, rules.algebra(kernel, a >= 0, a, (same,)))
    with pytest.raises(Rejected, match="malformed"):
        replay(claim, 0, proof)


def size(*terms):
    return Expr(ops.SIZE, data=Size(0, terms))


@pytest.mark.parametrize(
    "term",
    [
        Expr(ops.ADD, (a, c), None, Notation("a", "a")),
        Expr(ops.EXP, (a, c)),
        Expr(ops.NUMBER, (), x.shape, Fraction(0)),
        Expr(ops.SIZE, data=Size(0, ((Index("j", 0, "3", Size(), Size(4)), 1),))),
        size((N, 1), (N, 1)),
        size((Compound("p", 2, 90, "product", (n.data + Size(1), n.data)), 1)),
    ],
    ids=["notation", "arguments", "shape", "field", "repeat", "product"],
)
def test_a_malformed_term_is_rejected(kernel, term):
    claim = tc.Inequality("true", a <= a)
    unused = rules.assume(kernel, Relation("=", term, term))
    with pytest.raises(Rejected, match="malformed"):
        replay(claim, 0, record(claim, rules.cut(kernel, unused, ())))


def test_a_sum_of_matrices_of_several_shapes_is_rejected(kernel):
    with pytest.raises(Rejected, match="shape changes"):
        rules.fact(kernel, "rank_by_side", (0, SUM(tc.eye(i + 1), TRUE, data=(i.data,))))


def test_a_bound_on_a_truth_value_is_not_taken_for_its_truth(kernel):
    least = INF(truth(a <= a), TRUE, data=(i.data,))
    assumed = rules.fact(kernel, "best_bound", (least, least + 1)).assumptions
    assert tc.forall(a <= a, over=i) not in assumed


@pytest.mark.parametrize(
    "matrix",
    [tc.where(a > 0, tc.eye(n - 5), 0), UNVEC(x, data=(n.data - Size(5),) * 2)],
    ids=["choice", "reshaping"],
)
def test_a_fact_assumes_that_its_matrices_are_not_empty(kernel, matrix):
    assert rules.fact(kernel, "rank_by_side", (0, matrix)).assumptions


def test_an_index_is_not_negative_only_if_its_start_is_at_all_sizes(kernel):
    least = tc.min(tc.index("t", 9 - n, 9), 0)
    assert rules.fact(kernel, "written_out", (least,)).statement.rhs != number(0)


def test_an_index_that_is_put_for_a_dimension_is_not_captured():
    with pytest.raises(Rejected, match="captured"):
        Substitution({}, {N: i.data})(tc.sum(n, over=i))


def test_an_entry_that_is_put_for_a_variable_is_not_captured():
    with pytest.raises(Rejected, match="captured"):
        Substitution({c: ITEM(x, data=0)}, {})(tc.entrywise(lambda _: c, x))


def test_an_entry_is_not_put_into_an_inner_entrywise_function(kernel):
    total = tc.norm(tc.entrywise(tc.exp, x), 1)
    shares = tc.entrywise(lambda entry: entry / total, x)
    stated = rules.fact(kernel, "entrywise_entry", (shares, Size(), Size())).statement
    assert stated.rhs == x[0] / total


def test_an_extreme_is_an_example_only_if_it_is_finite(kernel):
    infinite = tc.sup(a, over=a)
    above_all = rules.assume(kernel, tc.forall(c < infinite, over=c))
    finite = binders.bounded(infinite, infinite)
    assert finite in binders.instantiation(kernel, above_all, (infinite,)).assumptions
    lemma = goals(tc.Inequality("lemma", tc.exists(a <= c, over=c)))[0]
    citing = Kernel(kernel.budget, lambda id, link: lemma)
    assert finite in rules.lemma(citing, "lemma", 0, (infinite,), ()).assumptions
