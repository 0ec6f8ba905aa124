"""Points per second on Lemma 2(b) with its hypotheses, against NumPy and Hypothesis."""

import numpy as np
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from threadpoolctl import threadpool_limits

from lemmas.lemma2 import cross
from theorycheck.numeric import Floats
from theorycheck.search.screening.atlas import Atlas
from theorycheck.search.searchers.sampling import Sampler

from .timing import Row, paired, seconds

EXAMPLES = 2000


def measure() -> list[Row]:
    with threadpool_limits(1), np.errstate(all="ignore"):
        plain = EXAMPLES / seconds(_hypothesis, 3)
        ours, batched = _rates(d=4, r=2, k=3, count=100_000)
        ours_20, batched_20 = _rates(d=20, r=3, k=4, count=5_000)
        ours_64, batched_64 = _rates(d=64, r=3, k=4, count=1_000)
    return [
        ("Evaluation at d = 4", "Points per second", ours),
        ("Hand-batched NumPy at d = 4", "Points per second", batched),
        ("Hypothesis driving NumPy at d = 4", "Points per second", plain),
        ("Evaluation at d = 4", "Hypothesis driving NumPy", ours / plain),
        ("Evaluation at d = 4", "Hand-batched NumPy", ours / batched),
        ("Evaluation at d = 20", "Hand-batched NumPy", ours_20 / batched_20),
        ("Evaluation at d = 64", "Hand-batched NumPy", ours_64 / batched_64),
    ]


def _numpy(S: Floats, T: Floats, signal: Floats, tail: Floats) -> tuple[Floats, Floats]:
    """The slack of the hypotheses and that of the conclusion, for one point or a stack."""

    def norm(M: Floats) -> Floats:
        gram = M @ M.mT if M.shape[-2] <= M.shape[-1] else M.mT @ M
        return np.asarray(np.sqrt(np.linalg.eigvalsh(gram)[..., -1]))

    r, least = signal.shape[-1], signal.min(axis=-1)
    eta = 1 / (100 * signal.max(axis=-1))
    F, spectrum = np.concatenate([S, T], axis=-2), np.concatenate([signal, tail], axis=-1)
    Z = F @ F.mT - spectrum[..., None] * np.eye(F.shape[-2])
    moved = F - eta[..., None, None] * (Z @ F)
    room = np.minimum(
        0.07 * least - abs(np.linalg.eigvalsh(Z)).max(axis=-1),
        0.01 * least - abs(tail).max(axis=-1),
    )
    after = norm(moved[..., :r, :] @ moved[..., r:, :].mT)
    return room, norm(Z[..., :r, r:]) * (1 - eta * least) - after


def _hypothesis() -> None:
    small = st.floats(-0.01, 0.01)

    @settings(
        max_examples=EXAMPLES, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )
    @given(
        arrays(float, (4, 3), elements=small),
        arrays(float, 2, elements=st.floats(1, 4)),
        arrays(float, 2, elements=small),
    )
    def evaluate(offset: Floats, signal: Floats, tail: Floats) -> None:
        _numpy(np.eye(2, 3) * np.sqrt(signal)[:, None] + offset[:2], offset[2:], signal, tail)

    evaluate()


def _rates(count: int, **dims: int) -> tuple[float, float]:
    """Points per second for the product and for NumPy, on the same points of the basin."""
    rng = np.random.default_rng(0)
    atlas = Atlas(cross)
    charted, plain = atlas.solved(dims)[0], atlas.plain(dims)
    points = charted.variables(Sampler(charted)(rng, count), plain.layout)
    points = np.ascontiguousarray(points[np.isfinite(points).all(axis=1)])
    places = {variable.data.name: where for variable, where in plain.layout.places.items()}
    blocks = [places["S"], places["T"], places["D_S"].diagonal(), places["D_T"].diagonal()]
    stacks = [np.ascontiguousarray(points[:, block]) for block in blocks]
    error = abs(plain.read(points).slack[0] - _numpy(*stacks)[1])
    np.testing.assert_array_less(error, 1e-12 * stacks[2].max(axis=1))
    ours, theirs = paired(lambda: plain.read(points).admissible, lambda: _numpy(*stacks))
    return len(points) / ours, len(points) / theirs
