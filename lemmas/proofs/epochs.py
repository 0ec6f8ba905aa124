"""Epoch localization: the sub-linear phase, cut where the error halves

The proof of Theorem 1(b) applies its uniform bound once in each epoch. That needs D_t never to
rise, to fall as 1/t, and to halve only about log n times.
"""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

import theorycheck as tc
from theorycheck.sensing import EDITIONS

from .condition5 import WEIGHTS, D, at_every_step
from .measurements import descent, epoch_starts, limit, limit_rays, slow_rays
from .runs import D_TEX, E_TEX, HYP, Case, eps_stat, eta, in_edition, n, setting, t

A = tc.named("A_t", D - 50 * eps_stat)
A_0 = tc.named("A_0", tc.scalar("D_0", 0) - 50 * eps_stat)

_RISES = (
    "The ensemble is not isotropic. Its bias, diag(E_t), drives the strong directions at the rate "
    "ησ₁, so once κ is in the thousands D_t can rise before it falls. The share of such runs nears "
    "1 as κ grows, so no smaller c mends it."
)


def _epoch_table(edition: str, audit: tc.Settings) -> Iterator[tc.Table | tc.Figure]:
    case = Case(**setting(edition, kappa=2, n=1e11, start="corner"))
    floor, (slope, offset) = 50 * case.eps_stat, WEIGHTS[edition]
    pieces = case.trace(audit.rng("epochs", edition), 1.25 * case.kappa / case.eps_stat)
    D, delta = np.hstack([(run.D[:-1], run.delta_norm[:-1]) for run in pieces])
    bound = slope * case.q * D + offset * case.s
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
            f"A run with the {edition}'s ensemble, at d = {case.d}, k = {case.k}, "
            f"κ = {case.kappa} and n = {case.n:g}. The radius is D_t at the epoch's start, and the "
            "last epoch ends at 50ε_stat. A negative slack breaks (5), as some runs may."
        ),
    )
    times = np.unique(np.geomspace(1, starts[-1], 120).astype(int))
    envelope = floor + 4 / (case.eta * times + 4 / (D[0] - floor))
    x = times.tolist()
    series = [
        tc.Series(label="D_t", x=x, y=D[times].tolist()),
        tc.Series(label="envelope", x=x, y=envelope.tolist(), style="dashed"),
        tc.Series(label="epochs end", x=[*starts[1:]], y=D[starts[1:]].tolist(), style="points"),
    ]
    panel = tc.Panel(xlabel="step", ylabel="error", series=series, xscale="log", yscale="log")
    yield tc.Figure(title="The epochs of one run, under the 1/t envelope", panels=[panel])


def _count_table(edition: str, audit: tc.Settings) -> Iterator[tc.Table]:
    rows: list[list[Any]] = []
    for point in slow_rays(edition)["n"].points:
        run = descent(audit.rng("epoch counts", edition, point["n"]), **point)
        rows.append([point["n"], run.epochs, np.log2(point["n"]) / 2 - run.epochs, run.steps])
    yield tc.Table(
        title="Epochs against log n",
        columns=["n", "Epochs", "½·log₂ n − epochs", "Steps"],
        rows=rows,
        caption="The rule for rates forgives a logarithm, so here is the count itself.",
    )


def _monotone(edition: str) -> tc.Trajectory:
    return at_every_step(
        edition,
        tc.scalar("D_t+1", 0) <= D,
        when=D > 50 * eps_stat,
        where=[D_TEX],
        note=(
            "An epoch ends at the first step where D_t has halved, so the two conditions on epochs "
            "hold by construction and what can fail is that D_t never rises."
        ),
        exhibits=[partial(_epoch_table, edition)],
        **in_edition(
            edition,
            "epochs.monotone",
            cite=("B.2, p. 28", "B.2, p. 34"),
            uses=["condition5", "lemma3.eq8"],
            errata=(_RISES, None),
        ),
    )


def _envelope(edition: str) -> tc.Trajectory:
    return at_every_step(
        edition,
        A <= 4 / (eta * t + 4 / A_0),
        when=[t > 0, A > 0],
        where=[D_TEX],
        note="At t = 0 the two sides are equal, and A_t ≤ 0 needs no check.",
        **in_edition(
            edition,
            "epochs.envelope",
            cite=("§3.3, p. 12, and B.2, p. 29", "B.2, p. 35"),
            uses=["condition5", "epochs.monotone"],
            shared=["recursion"],
            errata=(_RISES, None),
        ),
    )


def _count(edition: str) -> tc.Rate:
    return tc.Rate(
        measure=descent,
        read=lambda run: run.epochs,
        order=tc.log(n),
        notation="Theta",
        quantity="the number of epochs",
        rays=slow_rays(edition)["n"],
        given=HYP,
        role="step",
        note=(
            "Epochs are counted until D_t ≤ 50ε_stat, where Lemma 3 stops applying. Only the "
            "journal prints their number; the preprint's union bound over them relies on it."
        ),
        exhibits=[partial(_count_table, edition)],
        **in_edition(
            edition, "epochs.count", cite=("B.2, pp. 27–28", "B.2, p. 35"), uses=["epochs.monotone"]
        ),
    )


def _localized(edition: str) -> tc.Rate:
    return tc.Rate(
        measure=limit,
        read=lambda errors: errors.spectral,
        order=1 / tc.sqrt(n),
        notation="Theta",
        quantity=tc.Label("lim ‖E_t‖", r"\lim_{t \to \infty} \lVert E_t \rVert", [E_TEX]),
        rays=limit_rays(edition)["n"],
        given=HYP,
        role="step",
        **in_edition(
            edition,
            "localization.with",
            cite=("§3.3, p. 12", "§3.3, p. 16"),
            uses=["epochs.count", "lemma5"],
        ),
    )


monotone = [_monotone(edition) for edition in EDITIONS]
envelope = [_envelope(edition) for edition in EDITIONS]
count = [_count(edition) for edition in EDITIONS]

steps = tc.Rate(
    "epochs.steps",
    descent,
    tc.log(n),
    read=lambda run: run.steps,
    quantity="the steps until D_t ≤ 50ε_stat",
    rays=tc.Ray("n", [1e8, 1e9, 1e10], **setting("preprint", start="tail")),
    given=HYP,
    role="step",
    cite={"preprint": "B.2, p. 29"},
    erratum="The union bound takes t < log n, but t = Θ(1/(η·ε_stat)) grows as √n.",
    note=(
        "We test the weaker t = O(log n), for the steps that a run really needs. The journal takes "
        "the union over epochs instead, which mends this."
    ),
)

localized = [_localized(edition) for edition in EDITIONS]

without_localization = tc.NotChecked(
    "Without localization the statistical error is proportional to n^(−1/4) (preprint p. 12, "
    "journal p. 16).",
    "It describes what a weaker proof would give, and is no property of FGD that a run could show.",
)
