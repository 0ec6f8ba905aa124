"""The samplers have the law of measurements drawn one by one."""

import tracemalloc

import numpy as np
import pytest
from scipy import stats

from theorycheck import sensing

ENSEMBLES = [sensing.Ensemble(e, law) for e in sensing.EDITIONS for law in sensing.ENTRIES]
U = np.array([[1.0, -2.0, 0.5], [-2.0, 0.0, 1.0], [0.5, 1.0, -3.0]])
PROBE = np.array([[0.0, 1.0, 2.0], [1.0, -1.0, 0.0], [2.0, 0.0, 1.0]])


def by_definition(rng, ensemble, shape):
    R = {
        "gaussian": rng.normal(size=shape),
        "rademacher": rng.choice([-1.0, 1.0], size=shape),
        "uniform": rng.uniform(-(3**0.5), 3**0.5, size=shape),
    }[ensemble.entries]
    if ensemble.edition == "journal":
        return (R + R.mT) / 2
    return np.triu(R) + np.triu(R, 1).mT


def direct(ensemble, n, sigma, trials=20_000):
    rng = np.random.default_rng(1)
    A = by_definition(rng, ensemble, (trials, n, 3, 3))
    Z = np.einsum("tnij,ij,tnkl->tkl", A, U, A, optimize=True) / n - U
    return Z, np.einsum("tn,tnij->tij", rng.normal(0, sigma, (trials, n)), A) / n


def same_law(first, second):
    def features(M):
        along = [np.tensordot(M, direction) for direction in (U, PROBE)]
        return np.round([*along, M[:, 0, 0], M[:, 0, 1], np.linalg.norm(M, axis=(1, 2))], 8)

    pairs = zip(features(first), features(second), strict=True)
    return all(stats.ks_2samp(a, b, method="asymp").pvalue > 1e-5 for a, b in pairs)


@pytest.mark.parametrize("ensemble", ENSEMBLES, ids=str)
def test_matrices_follow_their_definition(ensemble):
    rng = np.random.default_rng(0)
    A = ensemble.draw(rng, 3, 40_000)
    assert np.array_equal(A, A.mT)
    assert same_law(A, by_definition(rng, ensemble, A.shape))
    mean = np.tensordot(np.tensordot(A, U), A, 1) / len(A)
    np.testing.assert_allclose(ensemble.mean(U), mean, atol=0.15)


def test_only_the_journal_ensemble_is_isotropic():
    np.testing.assert_allclose(sensing.JOURNAL.mean(U), U)
    np.testing.assert_allclose(sensing.PREPRINT.mean(U), 2 * U - np.diag(np.diag(U)))


@pytest.mark.parametrize("n", [1, 7])
@pytest.mark.parametrize("ensemble", ENSEMBLES, ids=str)
def test_trial_samplers_match_direct_sampling(ensemble, n):
    rng = np.random.default_rng(0)
    Z, b = direct(ensemble, n, sigma=0.5)
    assert same_law(sensing.sample_deviation(rng, ensemble, U, n=n, trials=20_000), Z)
    assert same_law(sensing.sample_noise(rng, ensemble, d=3, n=n, sigma=0.5, trials=20_000), b)


@pytest.mark.parametrize(
    ("ensemble", "n"),
    [(sensing.PREPRINT, 6), (sensing.JOURNAL, 9), (sensing.JOURNAL, 4), (ENSEMBLES[1], 8)],
    ids=str,
)
def test_statistics_match_direct_sampling_jointly(ensemble, n):
    rng = np.random.default_rng(0)
    draws = [sensing.sample_statistics(rng, ensemble, d=3, n=n, sigma=2) for _ in range(3000)]
    Z, b = np.array([s.deviation(U) for s in draws]), np.array([s.b for s in draws])
    true_Z, true_b = direct(ensemble, n, sigma=2)
    assert same_law(Z, true_Z)
    assert same_law(b, true_b)
    assert same_law(Z * b, true_Z * true_b)


def test_the_comparison_of_laws_notices_one_missing_measurement():
    Z = sensing.sample_deviation(np.random.default_rng(0), sensing.JOURNAL, U, n=5, trials=20_000)
    assert not same_law(Z, direct(sensing.JOURNAL, 6, sigma=1)[0])


@pytest.mark.parametrize("n", [1e12, 1e20])
def test_huge_samples_have_the_exact_second_moments(n):
    rng = np.random.default_rng(0)
    Z = sensing.sample_deviation(rng, sensing.JOURNAL, U, n=n, trials=20_000)
    b = sensing.sample_noise(rng, sensing.JOURNAL, d=3, n=n, sigma=3, trials=20_000)
    assert n * np.sum(Z**2) / len(Z) == pytest.approx(7 * np.sum(U**2), rel=0.03)
    assert n * np.sum(b**2) / len(b) == pytest.approx(6 * 9, rel=0.03)
    gram = sensing.sample_statistics(rng, sensing.JOURNAL, d=20, n=n).gram
    assert n * np.sum((gram - np.eye(210)) ** 2) == pytest.approx(210 * 211, rel=0.05)


def test_direct_sampling_takes_bounded_memory():
    rng, ensemble = np.random.default_rng(0), sensing.Ensemble("journal", "rademacher")
    tracemalloc.start()
    Z = sensing.sample_deviation(rng, ensemble, U, n=2e6, trials=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10e6
    assert np.abs(Z).max() < 0.02


def test_a_zero_direction_has_zero_deviation():
    rng = np.random.default_rng(0)
    assert not sensing.sample_deviation(rng, sensing.JOURNAL, 0 * U, n=5, trials=2).any()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda rng: sensing.Ensemble("arxiv"), "edition must be one of"),
        (lambda rng: sensing.Ensemble("journal", "cauchy"), "entries must be one of"),
        (lambda rng: sensing.sample_statistics(rng, ENSEMBLES[1], d=3, n=1e12), "use Gaussian"),
        (lambda rng: sensing.sample_statistics(rng, ENSEMBLES[0], d=500, n=9), "limited to 128"),
        (lambda rng: sensing.sample_statistics(rng, ENSEMBLES[0], d=3, n=2.5), "n must be a whole"),
        (lambda rng: sensing.JOURNAL.measure(rng, U, 5, sigma=-1), "sigma must be"),
        (
            lambda rng: sensing.sample_deviation(rng, ENSEMBLES[0], np.triu(U), n=5, trials=1),
            "not symmetric",
        ),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(np.random.default_rng(0))
