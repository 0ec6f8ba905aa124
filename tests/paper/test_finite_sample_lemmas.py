"""The finite-sample claims match a plain step, and get the verdicts that 1×1 blocks predict."""

from fractions import Fraction
from functools import cache
from importlib import import_module
from types import SimpleNamespace

import numpy as np
import pytest
from theorycheck.lemmas.notation import finite_sample
from theorycheck.lemmas.notation.editions import JOURNAL, PREPRINT

import theorycheck as tc
from theorycheck.errors import NotCertified
from theorycheck.kernel.certificates import certify
from theorycheck.numeric import Layout, Program
from theorycheck.search.charts import solved_chart
from theorycheck.search.screening.measures import outputs
from theorycheck.search.screening.space import Space
from theorycheck.search.searchers.sampling import Sampler


def members(value):
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else [value]


MODULES = [
    import_module(f"theorycheck.lemmas.{name}")
    for name in (
        *("lemma3", "corollary1", "lemma7", "repairs.lemma3", "proofs.gradient"),
        *("proofs.lemma3_algebra", "proofs.lemma3_bounds", "proofs.lemma3_excess"),
        *("proofs.lemma7", "proofs.recursion", "proofs.theorem1"),
    )
]
CLAIMS = {
    claim.id: claim
    for module in MODULES
    for value in vars(module).values()
    for claim in members(value)
    if isinstance(claim, tc.Claim)
}
SIZES = [(2, 2, 1), (4, 3, 2), (20, 8, 4)]


def norm(matrix):
    return np.linalg.norm(matrix, 2)


def one_step(S, T, D_S, D_T, Delta, n, sigma):
    """The paper's quantities around one step, computed in a random basis."""
    (r, k), d = S.shape, len(Delta)
    basis = np.linalg.qr(np.random.default_rng(0).normal(size=(d, d)))[0]
    U, V = basis[:, :r], basis[:, r:]
    top, low = np.diag(D_S).max(), np.diag(D_S).min()
    eta, F = 1 / (100 * top), U @ S + V @ T
    Z = F @ F.T - U @ D_S @ U.T - V @ D_T @ V.T
    moved = F - eta * (Z + basis @ Delta @ basis.T) @ F
    S1, T1 = U.T @ moved, V.T @ moved
    E, Q, C = norm(D_S - S @ S.T), norm(T @ T.T), norm(S @ T.T)
    E1, Q1, C1 = norm(D_S - S1 @ S1.T), norm(T1 @ T1.T), norm(S1 @ T1.T)
    s = sigma * np.sqrt(d * np.log(d) / n)
    return SimpleNamespace(
        E=E, C=C, D=max(E, Q, C), E1=E1, Q1=Q1, C1=C1, D1=max(E1, Q1, C1),
        eta=eta, h=eta * low, kappa=top / low, s=s, eps=top / low * s,
        A=max(E, Q, C) - 50 * top / low * s, q=np.sqrt(k * d * np.log(d) / n), n=n,
        Z=norm(Z), D_T=norm(D_T), Delta=norm(Delta), low=low,
    )  # fmt: skip


PRINTED = {
    "lemma3.eq6": lambda p: (p.E1, (1 - 0.7 * p.h) * p.E + p.q * p.D + 0.4 * p.s),
    "lemma3.eq7": lambda p: (p.C1, (1 - p.h) * p.C + p.q * p.D + 0.4 * p.s),
    "lemma3.eq8": lambda p: (p.D1 - 50 * p.eps, (1 - 0.5 * p.eta * p.A) * p.A),
    "corollary1.S": lambda p: (p.E1, (1 - 0.7 * p.h) * p.E + 0.1 * p.h * p.D + 0.4 * p.s),
    "corollary1.ST": lambda p: (p.C1, (1 - p.h) * p.C + 0.1 * p.h * p.D + 0.4 * p.s),
    "lemma7": lambda p: (p.D1, 100 * p.eps),
    "b1.S.delta": lambda p: (p.E1, (1 - 0.7 * p.h) * p.E + p.Delta / 10),
    "b1.ST.delta": lambda p: (p.C1, (1 - p.h) * p.C + p.Delta / 10),
    "eq24": lambda p: (p.E1, (1 - 0.6 * p.h) * p.D + 0.4 * p.s),
    "eq25": lambda p: (p.E1, (1 - 0.6 * p.h) * p.A + 50 * p.eps),
    "eq27": lambda p: (p.C1, (1 - 0.9 * p.h) * p.D + 0.4 * p.s),
    "eq28": lambda p: (p.C1, (1 - 0.9 * p.h) * p.A + 50 * p.eps),
    "b1.TT": lambda p: (
        p.Q1,
        (1 - 0.9 * p.eta * p.D) * p.D + (0.16 * p.s + 19 * p.D) * p.eta * p.s,
    ),
    "b1.TT.final": lambda p: (p.Q1, (1 - 0.9 * p.eta * p.A) * p.A + 50 * p.eps),
}

REGIONS = {
    "lemma3": finite_sample.LEMMA_3[PREPRINT],
    "corollary1": finite_sample.COROLLARY_1,
    "lemma3.journal": finite_sample.LEMMA_3[JOURNAL],
}
BOUNDS_ON_DELTA = {
    "lemma3": lambda p: 10 * p.q * p.D + 4 * p.s,
    "corollary1": lambda p: p.h * p.D + 4 * p.s,
    "lemma3.journal": lambda p: 5 * p.q * p.D + p.s,
}


def hypotheses(region, p):
    """For each hypothesis of a region, its smaller side over its larger."""
    return {
        "basin": p.Z / (0.07 * p.low),
        "q": p.q / (0.1 * p.h),
        "D_T": p.D_T / p.s,
        "Delta": p.Delta / BOUNDS_ON_DELTA[region](p),
        "floor": 50 * p.eps / p.D,
    }


@cache
def proposals(region, sizes):
    """The points that the search proposes in a region, and those that it accepts."""
    claim = tc.Inequality("probe", finite_sample.D_next >= 0, given=REGIONS[region])
    dims = dict(zip("dkr", sizes, strict=True))
    chart = solved_chart(claim.instance(dims), dims)
    space, layout = Space(chart, outputs(chart), dims), Layout(claim.variables, dims)
    points = Sampler(space)(np.random.default_rng(0), 1500)
    with np.errstate(all="ignore"):
        rows = space.variables(points[space.read(points).admissible], layout)
    steps = [one_step(**named(row, layout)) for row in rows]
    # Nearer to the optimum, rounding in the change of basis swamps the error.
    resolved = [i for i, p in enumerate(steps) if p.D > 1e-6 * p.kappa * p.low]
    return SimpleNamespace(
        fraction=len(rows) / len(points),
        rows=rows[resolved],
        steps=[steps[i] for i in resolved],
        layout=layout,
        dims=dims,
    )


def named(row, layout):
    padded = np.append(row, 0)
    return {
        variable.data.name: padded[places] if variable.shape else padded[places].item()
        for variable, places in layout.places.items()
    }


@pytest.mark.parametrize("id", PRINTED)
def test_statements_agree_with_a_plain_step(id):
    (link,) = CLAIMS[id].links
    sample = proposals("lemma3", (4, 3, 2))
    ours = Program([link.lhs, link.rhs], sample.layout, sample.dims)(sample.rows)
    theirs = np.array([PRINTED[id](p) for p in sample.steps]).T
    scale = np.array([p.kappa * p.low for p in sample.steps])
    np.testing.assert_allclose(ours / scale, theirs / scale, rtol=1e-12, atol=1e-14)


@pytest.mark.parametrize("sizes", SIZES)
@pytest.mark.parametrize("region", BOUNDS_ON_DELTA)
def test_regions_keep_to_their_hypotheses_and_reach_each_boundary(region, sizes):
    sample = proposals(region, sizes)
    assert sample.fraction > 0.1
    ratios = [hypotheses(region, p) for p in sample.steps]
    greatest = {name: max(ratio[name] for ratio in ratios) for name in ratios[0]}
    assert max(greatest.values()) < 1 + 1e-7
    assert min(greatest.values()) > 0.98, greatest
    assert max(p.n for p in sample.steps) > 1e17
    assert min(p.s / p.D for p in sample.steps) < 1e-6
    assert sizes[2] == 1 or max(p.kappa for p in sample.steps) > 100


@pytest.mark.parametrize("edition", [PREPRINT, JOURNAL], ids=lambda edition: edition.name)
def test_the_search_reaches_the_edge_of_the_statistical_error(edition):
    # A step barely moves the error, so from D = 50ε_stat it stays above 49ε_stat.
    tighter = finite_sample.D_next <= 49 * finite_sample.eps_stat
    claim = tc.Inequality("tighter", tighter, given=finite_sample.LEMMA_7[edition])
    assert claim.check(effort="quick").verdict == "refuted"


def test_journal_forms_differ_only_in_their_hypotheses():
    twins = [claim for claim in CLAIMS.values() if claim.revises]
    assert len(twins) == 7
    for twin in twins:
        assert twin.links == CLAIMS[twin.revises].links
        assert twin.regions[:-1] == CLAIMS[twin.revises].regions[:-1]
        assert twin.regions[-1] != CLAIMS[twin.revises].regions[-1]


def certified(claim, S, T, Delta="0", n=10**18, sigma="1/1000"):
    """A witness with 1×1 blocks, D_S = 1 and D_T = 0, and Δ on the signal block alone."""
    zero = Fraction(0)
    values = {
        "S": [[Fraction(S), zero]],
        "T": [[Fraction(T), zero]],
        "D_S": [[Fraction(1)]],
        "D_T": [[zero]],
        "Delta": [[Fraction(Delta), zero], [zero, zero]],
        "n": Fraction(n),
        "sigma": Fraction(sigma),
    }
    return certify(claim, {"d": 2, "k": 2, "r": 1}, values, 0)


@pytest.mark.parametrize("edition", ["", ".journal"])
@pytest.mark.parametrize(
    ("id", "S", "T"),
    [
        # From E = 0, the step gives E₊ ≈ 2ηC², which is 0.12ηD here.
        ("lemma3.eq6", "1", "3/50"),
        ("corollary1.S", "1", "3/50"),
        # C₊ = (1 + η(E − Q))(1 − η(P + Q))C, which is about (1 − 0.88η)C here.
        ("lemma3.eq7", "97/100", "1/100"),
    ],
)
def test_false_results_fail_at_the_full_sample_size_of_theorem_1(id, S, T, edition):
    claim = CLAIMS[id + edition]
    stricter = tc.Inequality(id, claim.links, given=[claim.regions, finite_sample.SAMPLE_SIZE])
    assert certified(stricter, S, T).margin < 0
    with pytest.raises(NotCertified):
        certified(CLAIMS[f"{claim.id}.repaired"], S, T)


def test_only_the_preprint_allows_a_deviation_beyond_the_statistical_error():
    # At the optimum with n = 10⁸ and σ = 1, s = 1.18e-4, and ‖Δ‖ is between s and 4s.
    point = {"S": "1", "T": "0", "Delta": "4/10000", "n": 10**8, "sigma": "1"}
    assert certified(CLAIMS["lemma7.delta"], **point).margin < 0
    with pytest.raises(NotCertified):
        certified(CLAIMS["lemma7.delta.journal"], **point)


@pytest.mark.parametrize(
    ("id", "verdict"),
    [
        ("eq3", "proved"),
        ("eq16", "proved"),
        ("recursion", "proved"),
        ("eq28.step", "proved"),  # 0.4 ≤ 0.9 · 0.5
        ("eq25.step", "refuted"),  # 0.4 > 0.6 · 0.5
        ("eq21", "refuted"),  # log 2 < 1
        ("delta.definition", "refuted"),
        ("lemma3.eq7", "refuted"),
        ("corollary1.ST", "pass"),  # 2(E − Q) ≤ 0.084σ_r when E = C, and Δ adds 0.01σ_r
        ("lemma7", "pass"),
    ],
)
def test_verdicts_match_the_scalar_analysis(id, verdict):
    result = CLAIMS[id].check(effort="quick")
    assert result.passed if verdict == "pass" else result.verdict == verdict
