"""A lower bound on the supremum of ‖Z(U)‖ over symmetric U of rank k and norm 1, for Lemma 5."""

import math
from collections.abc import Iterator

import numpy as np

import theorycheck as tc
from theorycheck.sensing import Ensemble, pack, sample_statistics, unpack

from ..notation.concentration import deviation
from ..notation.editions import JOURNAL, Edition
from . import Array
from .deviations import LARGE_N, fewest

STARTS = 3
ROUNDS = 5

LARGE = {"d": [4, 8, 16], "k": [1, 2, 4], "n": LARGE_N}
_RANKS = [(2, 1), (2, 2), (4, 1), (4, 2), (4, 4), (8, 1), (8, 8), (16, 1), (16, 16)]
ALL_SIZES = [{"d": d, "k": k, "n": [fewest(d), 10**12]} for d, k in _RANKS]
AT_THE_LIMIT = [
    {"d": d, "k": k, "kappa": kappa, "n": fewest(d, k, kappa, power=0.5)}
    for d, k in _RANKS
    for kappa in (1, 10)
]


def affordable(d: int) -> int:
    """A number of data sets that costs about the same at every size."""
    return 8_000 if d == 2 else max(20, 40_000 // d**3)


def supremum(edition: Edition, *, centred: bool = False) -> tc.Statistic:
    """The bound, under the name of the supremum."""

    def sample(rng: np.random.Generator, size: int, d: int, n: int, k: int) -> Array:
        return sample_suprema(rng, size, edition.ensemble(), d=d, n=n, k=k, centred=centred)

    tex = r"\sup_{\mathrm{rank}\, U = k,\ \lVert U \rVert \le R} \lVert Z(U) \rVert"
    return tc.Statistic(deviation("sup ‖Z(U)‖", tex, centred=centred), sample)


def sample_suprema(
    rng: np.random.Generator,
    size: int,
    ensemble: Ensemble,
    *,
    d: int,
    n: int,
    k: int,
    centred: bool = False,
) -> Array:
    """The bound for each of `size` data sets. `centred` subtracts the true mean in place of U."""
    variances = ensemble.variances(d)
    mean = np.diag(variances if centred else np.ones_like(variances))
    grams = [sample_statistics(rng, ensemble, d=d, n=n).gram for _ in range(size)]
    return maximise(np.array(grams) - mean, rng.standard_normal((size, STARTS, d)), k)


def maximise(Z: Array, x: Array, k: int) -> Array:
    """Raise |⟨Z(U), xxᵀ⟩| by turns in U and in x, for a stack of operators and their starts.

    Each turn is an exact maximisation, and the value returned is attained by an admissible U.
    """
    for _ in range(ROUNDS):
        values, vectors = _leading(unpack(pack(x[..., :, None] * x[..., None, :]) @ Z), k)
        U = (vectors * np.where(values < 0, -1, 1)[..., None, :]) @ vectors.swapaxes(-1, -2)
        values, vectors = _leading(unpack(pack(U) @ Z), 1)
        x = vectors[..., 0]
    best: Array = np.abs(values).max(axis=(1, 2))
    return best


def _leading(M: Array, count: int) -> tuple[Array, Array]:
    """The eigenvalues of greatest magnitude, and their eigenvectors."""
    values, vectors = np.linalg.eigh(M)
    order = np.argsort(-np.abs(values))[..., :count]
    return (
        np.take_along_axis(values, order, -1),
        np.take_along_axis(vectors, order[..., None, :], -1),
    )


def growth_in_k(settings: tc.Settings) -> Iterator[tc.Table | tc.Figure]:
    """The supremum beside both editions' bounds, in the ensemble where it has no bias."""
    side, count, ranks = 40, 10**12, [1, 2, 4, 8, 16, 32]
    unit = math.sqrt(side * math.log(side) / count)
    draws = [
        sample_suprema(settings.rng("growth in k"), 3, JOURNAL.ensemble(), d=side, n=count, k=rank)
        for rank in ranks
    ]
    found = [float(np.median(suprema)) / unit for suprema in draws]
    title = f"The supremum against √k and k, at d = {side} and n = {count:.0e}"
    caption = (
        "Medians of three data sets from the journal's ensemble, in units of R√(d log d/n). For "
        "any one x the supremum is at least the sum of the k largest singular values of Z(xxᵀ), "
        "which is of order k√(d/n). The choice of x adds a part that grows more slowly."
    )
    yield tc.Table(
        title=title,
        columns=["k", "Supremum", "Over √k (preprint)", "Over k (journal)"],
        rows=[[j, s, s / math.sqrt(j), s / j] for j, s in zip(ranks, found, strict=True)],
        caption=caption,
    )
    x = [float(rank) for rank in ranks]
    series = [
        tc.Series(label="supremum", x=x, y=found),
        tc.Series(label="√k (preprint)", x=x, y=list(map(math.sqrt, x)), style="dashed"),
        tc.Series(label="k (journal)", x=x, y=x, style="dashed"),
    ]
    panel = tc.Panel(xlabel="k", ylabel="size", series=series, xscale="log", yscale="log")
    yield tc.Figure(title=title, panels=[panel], caption=caption)
