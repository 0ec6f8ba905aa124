"""Simulated runs, their curves and their starts agree with plain NumPy."""

import tracemalloc

import numpy as np
import pytest

from theorycheck import sensing


def setting(d=5, k=3, tail=0.0):
    rng = np.random.default_rng(0)
    target = sensing.Target.random(rng, d, [0.5, 2.0], tail)
    return rng, target, sensing.basin_start(rng, target, k)


def measured(rng, target, n=40):
    A, y = sensing.PREPRINT.measure(rng, target.X, n, sigma=0.1)
    rows, noise = sensing.pack(A), y - np.tensordot(A, target.X)
    statistics = sensing.Statistics(rows.T @ rows / n, noise @ rows / n)
    return A, y, sensing.Problem(target, sensing.PREPRINT, n, 0.1, statistics)


def test_a_population_run_takes_the_steps_that_the_lemmas_speak_of():
    _, target, F = setting(tail=[0.004, 0.0, -0.003])
    S, T = target.split(F)
    run = sensing.Problem.population(target).run(F, step=0.1, iterations=40)
    assert len(run.times) == 41
    for t in run.times:
        np.testing.assert_allclose(run.factors[t], F, atol=1e-13)
        np.testing.assert_allclose(run.factors[t], target.join(S, T), atol=1e-13)
        F = sensing.population_step(F, target.X, 0.1)
        S, T = sensing.block_step(S, T, target.D_S, target.D_T, 0.1)


def test_the_preprint_population_run_is_the_limit_of_its_sampled_runs():
    rng, target, F0 = setting()
    limit, sampled, isotropic = (
        problem.run(F0, step=0.01, iterations=30).factor
        for problem in (
            sensing.Problem.population(target, sensing.PREPRINT),
            sensing.Problem.sample(rng, target, sensing.PREPRINT, n=1e16, sigma=1),
            sensing.Problem.population(target),
        )
    )
    assert np.abs(limit - sampled).max() < 1e-7 < 1e-4 < np.abs(limit - isotropic).max()


def test_statistics_stand_in_for_the_measurements():
    rng, target, F0 = setting()
    A, y, problem = measured(rng, target)
    run = problem.run(F0, step=0.02, iterations=50)
    np.testing.assert_allclose(run.factor, sensing.fgd(A, y, F0, step=0.02, iterations=50).factor)
    np.testing.assert_allclose(run.factors[1], sensing.descend(F0, problem.gradient(F0), 0.02))
    ours, theirs = problem.spectral_start(2), sensing.spectral_start(A, y, 2)
    np.testing.assert_allclose(ours @ ours.T, theirs @ theirs.T)


@pytest.mark.parametrize(("d", "k", "tail"), [(2, 2, 0), (3, 2, 0), (5, 7, -0.004), (16, 4, 0.004)])
def test_curves_match_their_definitions(d, k, tail):
    rng, target, F0 = setting(d, k, tail)
    A, y, problem = measured(rng, target, 200)
    run = problem.run(F0, step=0.01, iterations=99)
    for t in 0, 70, 99:
        F = run.factors[t]
        (S, T), E = target.split(F), F @ F.T - target.X
        Delta = np.tensordot(np.tensordot(A, F @ F.T) - y, A, 1) / len(A) - E
        blocks = [S @ S.T - target.D_S, S @ T.T, T @ T.T, T @ T.T - target.D_T, E, Delta]
        norms = [np.linalg.norm(block, 2) if block.size else 0 for block in blocks]
        names = "signal_error cross_error tail_size tail_error error delta_norm M D frobenius_error"
        np.testing.assert_allclose(
            [getattr(run, name)[t] for name in names.split()],
            [*norms, max(norms[:2]), max(norms[:3]), np.linalg.norm(E)],
            rtol=1e-10,
        )
        np.testing.assert_allclose(run.Delta[t], Delta, atol=1e-13)


def test_chunks_cover_every_pair_of_steps_once():
    rng, target, F0 = setting()
    problem = measured(rng, target)[2]
    whole = problem.run(F0, step=0.01, iterations=100)
    chunks = list(problem.trace(F0, step=0.01, iterations=100, chunk=7))
    assert list(np.concatenate([chunk.times[1:] for chunk in chunks])) == list(range(1, 101))
    for chunk in chunks:
        assert np.array_equal(chunk.factors, whole.factors[chunk.times])
    (only,) = problem.trace(F0, step=0.01, iterations=0)
    assert np.array_equal(only.factor, F0)


def test_millions_of_steps_take_bounded_memory_and_thinning_loses_none():
    rng, target, F0 = setting(d=3)
    problem = sensing.Problem.sample(rng, target, sensing.JOURNAL, n=1e12, sigma=1)
    assert problem.run(F0, step=0.005, iterations=1).error[0] == pytest.approx(0.035)
    tracemalloc.start()
    run = problem.run(F0, step=0.005, iterations=3_000_000, points=100)
    for chunk in problem.trace(F0, step=0.005, iterations=3_000_000):
        kept = np.isin(run.times, chunk.times)
        assert np.array_equal(run.factors[kept], chunk.factors[run.times[kept] - chunk.times[0]])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10e6
    assert 80 < len(run.times) <= 100
    assert (run.times[0], run.times[1], run.times[-1]) == (0, 1, 3_000_000)


@pytest.mark.parametrize("d", [1, 2, 3, 6, 12, 13])
def test_norms_match_lapack_on_awkward_matrices(d):
    rng = np.random.default_rng(d)
    Q = np.linalg.qr(rng.normal(size=(150, d, d))).Q
    spectra = [
        rng.normal(size=d),
        np.ones(d),
        rng.choice([-1.0, 0.0, 1.0], d),
        1e-5 ** np.arange(d),
    ]
    M = np.concatenate([(Q * spectrum) @ Q.mT for spectrum in spectra] + [np.zeros((1, d, d))])
    M = (M + M.mT) * 10.0 ** rng.choice([-300, -150, 0, 150, 300], (len(M), 1, 1))
    expected = np.linalg.norm(M, 2, axis=(1, 2))
    np.testing.assert_allclose(sensing.symmetric_norms(M), expected, rtol=1e-14)
    tall = M[:, :, :2]
    expected = np.linalg.norm(tall, 2, axis=(1, 2))
    np.testing.assert_allclose(sensing.spectral_norms(tall), expected, rtol=1e-14)
    M[0, 0, -1], M[1, 0, 0] = np.nan, np.inf
    for norms in sensing.symmetric_norms, sensing.spectral_norms:
        assert list(np.flatnonzero(np.isnan(norms(M)))) == [0, 1]


def test_starts_lie_where_they_say():
    rng, target, F0 = setting(tail=0.004)
    assert np.linalg.norm(F0 @ F0.T - target.X, 2) == pytest.approx(0.07 * 0.5, rel=1e-12)
    assert target.distance(F0) <= 0.07
    assert np.linalg.matrix_rank(F0) == 3
    S, T = target.split(sensing.start_along(target, -target.U * [0, 1], 0.05))
    np.testing.assert_allclose(S @ S.T, np.diag([2, 0.95 * 0.5]), atol=1e-13)
    np.testing.assert_allclose(T, 0, atol=1e-13)
    problem = sensing.Problem.sample(rng, target, sensing.JOURNAL, n=1e8)
    assert target.distance(problem.spectral_start(3)) < 0.02
    small = sensing.random_start(rng, 5, 2)
    assert target.distance(small) == pytest.approx(target.kappa, rel=1e-3)
    assert problem.run(small, step=0.1, iterations=2000).error[-1] < 0.005


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda target: sensing.Target.aligned(2, [1, 0]), "positive eigenvalues"),
        (lambda target: sensing.Target.aligned(4, [1], [0, 0]), "d − r = 3"),
        (lambda target: target.factor(1), "k must be a whole number of at least 2"),
        (lambda target: sensing.start_along(target, target.U, 0.001), "leaves no room"),
        (lambda target: sensing.start_along(target, 0 * target.U), "direction is zero"),
        (
            lambda target: sensing.Problem.population(target).trace([[1]], step=1, iterations=1),
            "F0 has shape",
        ),
    ],
)
def test_impossible_settings_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(setting(tail=0.004)[1])


@pytest.mark.parametrize(("M", "fault"), [(np.eye(2), "shape"), (1j * np.ones((1, 2, 2)), "real")])
def test_norms_take_a_stack_of_real_matrices(M, fault):
    with pytest.raises(ValueError, match=fault):
        sensing.spectral_norms(M)
