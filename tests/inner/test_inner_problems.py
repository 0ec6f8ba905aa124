"""What is claimed of inner problems: witnesses, their rechecking, doubts, mistakes and notation."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import theorycheck as tc
from theorycheck.errors import NotCertified
from theorycheck.expr.typeset import latex
from theorycheck.kernel.certificates import certify

n = tc.dim("n", 1, 3)
x, H = tc.vector("x", n), tc.symmetric("H", n)
a, t, s, c = tc.scalar("a"), tc.scalar("t"), tc.scalar("s"), tc.constant("c", 1)
sensing = tc.linear_map("A", (2, 2), 4)
X, Y = tc.matrix("X", 2, 2, rank=1), tc.matrix("Y", 2, 2, rank=1)

BY_PROOF = tc.Inequality("by_proof", tc.inf(tc.exp(t) - a * t, over=t) <= a / 2, given=a > 0)
U, S = tc.orthonormal("U", 2, 2), tc.block([[1, 0], [0, 2]])
moved = tc.exists(tc.norm(U.T @ S @ U - S) >= a, over=U)
BY_BALLS = tc.Inequality("by_balls", moved, given=a <= 1.5)


def quick(conclusion, given=()):
    return tc.Inequality("claim", conclusion, given=given).check(effort="quick")


def recheck(claim, witness, **changed):
    values = witness.fractions | changed
    return certify(claim, witness.dims, values, witness.link, proofs=witness.proofs)


def test_a_bound_variable_joins_the_witness_apart_from_its_free_namesake():
    values = quick(tc.forall(t <= 1, over=t), given=t <= 0).witness.fractions
    assert values["t"] <= 0 < 1 < values["t'"]


def test_a_recurrence_keeps_its_start_apart_from_a_bound_namesake():
    z = tc.recurrence("z", t, lambda _, z: tc.sup(z * t, over=t, given=abs(t) <= 1))
    assert quick(tc.Eq(z[2], abs(t))).passed


@pytest.mark.parametrize(("claim", "proofs"), [(BY_PROOF, {"bound_1"}), (BY_BALLS, set())])
def test_an_inner_problem_is_rechecked_at_the_witness(claim, proofs):
    witness = claim.check(effort="quick").witness
    assert witness.proofs.keys() == proofs
    assert replace(recheck(claim, witness), margin=witness.margin) == witness
    # Either change leaves the link false as it is lowered, and only the inner problem objects.
    with pytest.raises(NotCertified, match="inner problem"):
        recheck(claim, witness, **{"bound_1": Fraction(99)} if proofs else {"a": Fraction(1, 2)})


def test_a_bound_is_not_taken_on_trust():
    witness = BY_PROOF.check(effort="quick").witness
    with pytest.raises(NotCertified, match="not settled"):
        recheck(BY_PROOF, replace(witness, proofs={}))


u = tc.scalar("u", -1, 1)
NEAR_ZERO = tc.inf(abs(tc.sin(u)) + a**2, over=u)


@pytest.mark.parametrize(
    ("conclusion", "values"),
    [
        (tc.sup(tc.sqrt(a - u**2), over=u) >= 0, {"a": -1, "bound_1": 1}),
        (tc.sup(tc.cos(u) ** 2 / a**2, over=u) >= 0, {"a": 0, "bound_1": 1}),
        (tc.inf(t**2 / a**2, over=t) + a**2 > 0, {"a": 0}),
        (1 / NEAR_ZERO <= 1 / (a**2 + tc.where(tc.Eq(a, 0), 1, 0)), {"a": 0, "u": "1/10"}),
        (tc.where(tc.exists(t**2 / a**2 >= 0, over=t), a**2, 1) > 0, {"a": 0}),
        (tc.implies(tc.Eq(tc.log(a), tc.log(a)), a > 0), {"a": -1}),
    ],
    ids=str,
)
def test_a_point_at_which_a_claim_has_no_value_refutes_nothing(conclusion, values):
    claim = tc.Inequality("claim", conclusion)
    instance = claim.instance({})
    for lowered in filter(None, (instance, instance.owing)):
        names = (variable.data.name for variable in lowered.variables)
        with pytest.raises(NotCertified):
            certify(claim, {}, {name: Fraction(values.get(name, 0)) for name in names})


def test_a_bound_on_a_body_with_a_value_only_in_places_still_refutes():
    assert quick(tc.sup(tc.sqrt(a + u) + tc.sin(u), over=u) >= 3).verdict == "refuted"


def test_verify_replays_the_proof_at_a_witness(project):
    project.write(
        "claims/inner.py",
        """
        import theorycheck as tc

        a, t = tc.scalar("a"), tc.scalar("t")
        tc.Inequality("root", tc.exists(tc.Eq(t**4 + t + a, 0), over=t), erratum="It is even.")
        """,
    )
    project.audit("claims")
    assert project.results()["root"]["witness"]["proofs"]
    assert project.command("verify", "reports", "claims").returncode == 0


UNSETTLED = {
    "a limit that no point reaches": tc.sup(t / (1 + abs(t)), over=t) < 1,
    "one problem inside another": tc.inf(tc.sup(tc.sin(s * t) - s**4, over=s), over=t) <= -1,
    "false, but beyond the provers": tc.exists(tc.spectral_radius(t * S + S @ S) < 0.1, over=t),
}


@pytest.mark.usefixtures("search_alone")
@pytest.mark.parametrize("name", UNSETTLED)
def test_a_false_claim_that_is_not_settled_is_inconclusive(name):
    result = quick(UNSETTLED[name])
    assert (result.verdict, "inner problem" in result.reason) == ("inconclusive", True), result


@pytest.mark.parametrize(
    ("conclusion", "given", "verdict"),
    [
        (tc.sup(a * t, over=t) <= 5, [], "refuted"),
        (tc.inf(tc.exp(t), over=t) > 0, [], "refuted"),
        (tc.sup(t, over=t, given=t < 1) < 1, [], "refuted"),
        (tc.exists(t**4 < 0, over=t), [], "refuted"),
        (tc.forall(t <= 0, over=t, given=tc.Eq(t, c * t)), [], "refuted"),
        (tc.exists(1 + t + t**3 <= 1, over=t, given=t > 0), [], "refuted"),
        (tc.exists(t >= 1, over=t, given=t < 1), [], "refuted"),
        (tc.sup(t, over=t, given=t**2 <= a) >= 0, [], "held"),
        (tc.Eq(tc.sup(a * t, over=t), 0), [], "refuted"),
        (a <= 0, [tc.forall(t <= a, over=t)], "inconclusive"),
    ],
)
@pytest.mark.usefixtures("search_alone")
def test_infinite_unattained_empty_and_idle_ranges(conclusion, given, verdict):
    assert quick(conclusion, given).verdict == verdict


def test_a_map_in_a_witness_has_the_property_at_low_rank_only():
    error = abs(tc.inner(sensing(X), sensing(Y)) - tc.inner(X, Y))
    sizes = tc.norm(X, "fro") * tc.norm(Y, "fro")
    A = quick(error <= sizes / 10, tc.rip(sensing, 1, 0.1)).witness.arrays["A"]
    circle = np.exp(1j * np.linspace(0, np.pi, 200))
    units = np.array([circle.real, circle.imag])
    squares = ((A @ np.kron(units, units)) ** 2).sum(axis=0)
    assert abs(squares - 1).max() <= 0.1 + 1e-12 < np.linalg.norm(A.T @ A - np.eye(4), 2)


@pytest.mark.parametrize(
    ("conclusion", "given", "sharp"),
    [
        (tc.inf(t**4 - t**2, over=t) <= -c, [], 0.25),
        (
            tc.norm(sensing(X + Y)) ** 2 <= c * tc.norm(X + Y, "fro") ** 2,
            tc.rip(sensing, 2, 0.2),
            1.2,
        ),
    ],
)
def test_sharpen_finds_the_constant(conclusion, given, sharp):
    claim = tc.Inequality("claim", conclusion, given=given)
    assert tc.sharpen(claim, c, tc.Settings(effort="quick")).value == pytest.approx(sharp, rel=1e-2)


large = tc.matrix("M", 20, 20)
MISTAKES = {
    "tc.sup(t, over=t + 1)": "an index, a variable or a list",
    "tc.sup(t, over=[t, t])": "two variables of one name",
    "tc.sup(t, over=tc.random(a))": "an index, a variable or a list",
    "tc.linear_map('A', 3, 4)": r"as in \(d, e\).*tc\.matrix",
    "sensing(x)": "A takes a matrix of shape 2×2",
    "sensing.adjoint(X)": "A.adjoint takes a matrix of shape 4×1",
    "tc.rip(H, 1, 0.1)": r"takes a tc\.linear_map.*sparse",
    "tc.rip(sensing, 1.5, 0.1)": "cannot be a rank",
    "quick(tc.inf(tc.norm(large, 'fro') ** 2 + tc.trace(large), over=large) <= 0)": "the limit",
    "quick(tc.exists(tc.Eq(tc.sqrtm(H), tc.eye(n)), over=H))": "needs a semidefinite matrix",
    "tc.margins(BY_PROOF, {}, {'a': 1})": "runs over a variable",
}


@pytest.mark.parametrize("written", MISTAKES)
def test_a_mistake_names_its_remedy(written):
    with pytest.raises(tc.InputError, match=MISTAKES[written]):
        eval(written)


def test_a_bound_variable_is_declared_at_its_binder_and_not_with_the_claim():
    most = tc.sup(x.T @ H @ x, over=x, given=tc.norm(x) <= 1)
    assert repr(most) == "sup[x, ‖x‖ ≤ 1] xᵀ H x"
    assert latex(most).startswith(r"\sup_{\substack{x \in \mathbb{R}^{n} \cr")
    assert not any(v.startswith("x") for v in tc.Inequality("c", most >= 0).describe().variables)
