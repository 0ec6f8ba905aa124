"""Tables and a figure of the epochs of real runs."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

import theorycheck as tc

from ..notation.editions import Edition
from ..notation.scales import deviation_bound, excess_bound
from .measurements import descent, epoch_starts
from .rays import slow_rays
from .runs import Case, setting


def epochs_of_one_run(edition: Edition, audit: tc.Settings) -> Iterator[tc.Table | tc.Figure]:
    """Each epoch with its slack in condition (5), and the error under its envelope."""
    case = Case(**setting(edition, kappa=2, n=1e11, start="corner"))
    floor = case.floor
    pieces = case.trace(audit.rng("epochs", edition.name), 1.25 * case.horizon)
    D, delta = np.hstack([(run.D[:-1], run.delta_norm[:-1]) for run in pieces])
    bound = deviation_bound(edition, case.scales.q, D, case.scales.s)
    slack = (bound - delta) / np.maximum(bound, delta)
    starts = epoch_starts(D, floor)
    yield tc.Table(
        title="The epochs of one run",
        columns=["Epoch", "Start", "Length", "Radius", "Length × η × radius", "Least slack in (5)"],
        rows=[
            [i, a, b - a, D[a], (b - a) * case.eta * D[a], slack[a:b].min()]
            for i, (a, b) in enumerate(pairwise(starts), 1)
        ],
        caption=(
            f"A run with the {edition.name}'s ensemble, at d = {case.d}, k = {case.k}, "
            f"κ = {case.kappa} and n = {case.n:g}. The radius is D_t at the epoch's start, and the "
            "last epoch ends at 50ε_stat. A negative slack breaks (5), as some runs may."
        ),
    )
    times = np.unique(np.geomspace(1, starts[-1], 120).astype(int))
    envelope = [floor + excess_bound(case.eta, t, D[0] - floor) for t in times]
    x = times.tolist()
    series = [
        tc.Series(label="D_t", x=x, y=D[times].tolist()),
        tc.Series(label="envelope", x=x, y=envelope, style="dashed"),
        tc.Series(label="epochs end", x=[*starts[1:]], y=D[starts[1:]].tolist(), style="points"),
    ]
    panel = tc.Panel(xlabel="step", ylabel="error", series=series, xscale="log", yscale="log")
    yield tc.Figure(title="The epochs of one run, under the 1/t envelope", panels=[panel])


def epoch_counts(edition: Edition, audit: tc.Settings) -> Iterator[tc.Table]:
    """The number of epochs as n grows."""
    rows: list[list[Any]] = []
    for point in slow_rays(edition)["n"].points:
        run = descent(audit.rng("epoch counts", edition.name, point["n"]), **point)
        rows.append([point["n"], run.epochs, np.log2(point["n"]) / 2 - run.epochs, run.steps])
    yield tc.Table(
        title="Epochs against log n, at σ = 1",
        columns=["n", "Epochs", "½·log₂ n − epochs", "Steps"],
        rows=rows,
    )
