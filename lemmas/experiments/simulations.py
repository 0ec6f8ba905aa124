"""Figures 1 and 2: the paper's simulations, run again

Both editions simulate the preprint's ensemble at d = 20, r = 3 and n = 200, without noise. These
runs are outside Theorem 1: the step is ten times its step, n is far below its sample size, and the
starts are outside Assumption 1. The paper does not print its starts, so we chose normal ones whose
curves begin as the published ones do. The published values are read from the plots; a count of
steps is where the curve crosses 1e-14, a little before it levels off.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

import theorycheck as tc
from theorycheck import sensing

_STEPS = 1000
_PRECISION = 1e-14
_ARRIVAL = "first step with ‖E‖ < 1e-14"
_CURVES = {
    "‖E‖": "error",
    "‖SSᵀ − D_S‖": "signal_error",
    "‖STᵀ‖": "cross_error",
    "‖TTᵀ − D_T‖": "tail_error",
}


@dataclass(frozen=True)
class Reading:
    """A value read from a plot: a curve's height at the last step, or the time of its arrival."""

    panel: str
    k: int
    start: str
    quantity: str
    published: float


def _run(rng: Generator, k: int, start: str, steps: int = _STEPS) -> sensing.Curves:
    target = sensing.Target.random(rng, 20, [1, 0.9, 0.8])
    problem = sensing.Problem.sample(rng, target, sensing.PREPRINT, n=200)
    if start == "near":
        F0 = target.factor(k) + sensing.block_noise(rng, target, k, 0.1, 0.02)
    else:
        F0 = sensing.block_noise(rng, target, k, 0.25, 0.05)
    return problem.run(F0, step=0.1, iterations=steps, points=160)


def _measure(rng: Generator, k: int, start: str, quantity: str) -> dict[str, float]:
    if quantity != _ARRIVAL:
        return {"ours": getattr(_run(rng, k, start), _CURVES[quantity])[-1]}
    # A run that has not arrived in twice the plotted time is counted as arriving then.
    run = _run(rng, k, start, 2 * _STEPS)
    return {"ours": run.times[run.error < _PRECISION].min(initial=2 * _STEPS)}


def _comparison(readings: list[Reading], audit: tc.Settings) -> Iterator[tc.Table]:
    runs = {"quick": 3, "standard": 15, "deep": 101}[audit.effort]
    rows: list[list[Any]] = []
    for read in readings:
        rngs = (audit.rng("comparison", read.k, read.start, number) for number in range(runs))
        ours = [_measure(rng, read.k, read.start, read.quantity)["ours"] for rng in rngs]
        spread = f"{min(ours):.3g} to {max(ours):.3g}"
        rows.append([read.panel, read.k, read.quantity, read.published, np.median(ours), spread])
    yield tc.Table(
        title="The published values beside ours",
        columns=["Panel", "k", "Quantity", "Published", "Our median", "Our range"],
        rows=rows,
        caption=f"Errors are at step {_STEPS:,}. Ours are from {runs} runs each.",
    )


def _panel(title: str, curves: dict[str, tuple[sensing.Curves, str]], first: int = 0) -> tc.Panel:
    series = [
        tc.Series(
            label=label,
            x=run.times[run.times >= first].tolist(),
            y=getattr(run, name)[run.times >= first].tolist(),
            style="dashed" if name == "tail_error" else "line",
        )
        for label, (run, name) in curves.items()
    ]
    return tc.Panel(title=title, xlabel="step", ylabel="error", series=series, yscale="log")


def _figure1(audit: tc.Settings) -> Iterator[tc.Figure]:
    runs = {f"k = {k}": (_run(audit.rng("figure 1"), k, "near"), "error") for k in (20, 4, 3)}
    slow = {label: curve for label, curve in runs.items() if label != "k = 3"}
    panels = [_panel("(a) ‖E‖ at each rank", runs), _panel("(b) k > r, enlarged", slow, first=20)]
    yield tc.Figure(title="Figure 1, run again", panels=panels)


def _figure2(audit: tc.Settings) -> Iterator[tc.Figure]:
    panels = []
    for letter, k, start in zip(
        "abcd", (4, 3, 4, 3), ("near", "near", "random", "random"), strict=True
    ):
        run = _run(audit.rng("figure 2"), k, start)
        curves = {label: (run, name) for label, name in _CURVES.items()}
        panels.append(_panel(f"({letter}) k = {k}, {start} start", curves))
    caption = "We compute ‖TTᵀ‖ as ‖T‖², so it falls past 1e-16, where the published curve stops."
    yield tc.Figure(title="Figure 2, run again", panels=panels, caption=caption)


def _reproduced(id: str, readings: list[Reading], draw: Any, **metadata: Any) -> tc.Trajectory:
    ours, published, factor = (tc.scalar(name, 0) for name in ("ours", "published", "factor"))
    return tc.Trajectory(
        id,
        _measure,
        tc.max(ours / published, published / ours) <= factor,
        over=[
            vars(read) | {"factor": 1.5 if read.quantity == _ARRIVAL else 2} for read in readings
        ],
        failure=0.5,
        runs=10,
        note=(
            "Each plot shows one run. We take it as reproduced if at least half of our runs come "
            "within a factor of 2 of each error, and of 1.5 of each count of steps."
        ),
        exhibits=[draw, partial(_comparison, readings)],
        **metadata,
    )


ranks = _reproduced(
    "figure1",
    [
        Reading("preprint (a)", 3, "near", _ARRIVAL, 550),
        Reading("journal (a)", 3, "near", _ARRIVAL, 750),
        Reading("preprint (b)", 4, "near", "‖E‖", 2.8e-3),
        Reading("preprint (b)", 20, "near", "‖E‖", 6.7e-3),
    ],
    _figure1,
    cite={"preprint": "Figure 1, p. 4", "journal": "Figure 1, p. 5"},
)

blocks = _reproduced(
    "figure2",
    [
        Reading("(a)", 4, "near", "‖E‖", 2.6e-3),
        Reading("(a)", 4, "near", "‖STᵀ‖", 7e-4),
        Reading("(a)", 4, "near", "‖SSᵀ − D_S‖", 4e-4),
        Reading("(b)", 3, "near", _ARRIVAL, 660),
        Reading("(c)", 4, "random", "‖E‖", 4.2e-3),
        Reading("(d)", 3, "random", _ARRIVAL, 700),
    ],
    _figure2,
    cite={"preprint": "Figure 2, p. 8", "journal": "Figure 2, p. 11"},
)
