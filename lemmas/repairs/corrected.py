"""A corrected theorem, with its deterministic core proved

The repairs of the single lemmas are each sharp, and do not chain. These constants do. Given that
condition (5) holds at every step, the error falls as 1/t down to 50ε_stat and stays there, and
the signal and cross blocks reach 13ε_comp in 125κ·log(σ_r/ε_comp) steps.
"""

import theorycheck as tc
from theorycheck.sensing import descend, population_gradient

from ..notation.editions import PREPRINT
from ..notation.finite_sample import (
    D,
    D_next,
    Delta,
    U,
    V,
    eps_stat,
    n,
    next_cross,
    next_signal,
    next_tail,
    q,
    s,
    sigma,
)
from ..notation.scales import deviation_bound
from ..notation.setting import BASIN, D_S, D_T, F, X, d, eta, k, kappa, sigma_r
from . import corrected_arithmetic as numbers
from . import one_step
from .one_step import BLOCKS, c, delta, e, x

tc.defaults(role="aside")

floor = 50 * eps_stat
eps_comp = tc.named("epsilon_comp", kappa * q * sigma_r + eps_stat)
B = tc.named("B", tc.max(D, floor))
M = tc.named("M", tc.max(e, c))

ENOUGH_SAMPLES = tc.Region(
    "Enough samples", [q <= 0.1 * x, floor <= 0.07 * sigma_r, tc.norm(D_T) < s]
)

samples = tc.Inequality(
    "corrected.samples",
    ENOUGH_SAMPLES.given[:2],
    given=[
        BASIN,
        n > 1500**2 * k * kappa**2 * d * tc.log(d) ** 3 * tc.max(1, sigma**2 / sigma_r**2),
    ],
    by=[tc.log(d) ** 2 >= 0.48],
    note="The sample size of Theorem 1, with C₁ = 1500², is enough.",
)

_NUMBERS = {
    "e": e,
    "c": c,
    "u": one_step.u,
    "tau": one_step.t,
    "delta": delta,
    "e_next": next_signal,
    "c_next": next_cross,
    "u_next": next_tail,
    "eta": eta,
    "sigma_r": sigma_r,
    "q": q,
    "s": s,
    "f": floor,
    "epsilon_comp": eps_comp,
}


def _cited(lemma: tc.Inequality, **others: tc.Expr) -> tc.Claim:
    """A lemma of arithmetic, for the norms that its numbers stand for."""
    names = {variable.data.name for variable in lemma.variables} | {"j"} & others.keys()
    return lemma.at(**{name: (_NUMBERS | others)[name] for name in sorted(names)})


step = tc.Inequality(
    "corrected.step",
    [
        D_next <= B - eta * B**2 / 2,
        tc.max(next_signal, next_cross) <= (1 - 0.8 * x) * M + 9.6 * x * eps_comp,
        next_signal <= 0.07 * sigma_r,
        next_cross <= 0.07 * sigma_r,
        next_tail <= 0.08 * sigma_r,
    ],
    given=[BLOCKS, ENOUGH_SAMPLES, delta <= deviation_bound(PREPRINT, q, D, s)],
    by=[
        _cited(numbers.deviation),
        *(one_step.signal, one_step.cross, one_step.tail),
        _cited(numbers.step),
    ],
    main=True,
    note=(
        "One finite-sample step under condition (5) takes the error from B to B − ηB²/2, where B "
        "is the greater of D and 50ε_stat, and keeps the bounds on the blocks. The bound on Δ is "
        "the preprint's, which the journal's implies."
    ),
)

N = tc.dim("N", 1, 2)
t, reached = tc.index("t", N), tc.index("u", N + 1)
Deltas = tc.family(Delta, N)


def _stepped(t: tc.Expr, F: tc.Expr) -> tc.Expr:
    return descend(F, population_gradient(F, X) + Deltas[t] @ F, eta)


run = tc.recurrence("F", F, _stepped)


def _blocks(factor: tc.Expr) -> dict[str, tc.Expr]:
    S, T = U.T @ factor, V.T @ factor
    return {"e": tc.norm(D_S - S @ S.T), "u": tc.norm(T @ T.T), "c": tc.norm(S @ T.T)}


def _rates(steps: tc.Expr | int) -> list[tc.Relation]:
    signal, tail, cross = _blocks(run[steps]).values()
    return [
        tc.max(signal, cross) <= (1 - 0.8 * x) ** steps * M + 12 * eps_comp,
        tc.max(signal, tail, cross) <= numbers.envelope(D, eta, steps, floor),
    ]


def _invariant(steps: tc.Expr | int) -> list[tc.Relation]:
    signal, tail, cross = _blocks(run[steps]).values()
    bounds = [signal <= 0.07 * sigma_r, cross <= 0.07 * sigma_r, tail <= 0.08 * sigma_r]
    return [*bounds, *_rates(steps)]


_AT_T = _blocks(run[t]) | {f"{b}_next": norm for b, norm in _blocks(_stepped(t, run[t])).items()}

rate = tc.Inequality(
    "corrected.rate",
    [
        *_rates(N),
        _rates(N)[0].lhs <= sigma_r * tc.exp(-N / (125 * kappa)) + 12 * eps_comp,
    ],
    given=[
        BLOCKS,
        ENOUGH_SAMPLES,
        tc.forall(
            tc.norm(Deltas[t]) <= deviation_bound(PREPRINT, q, tc.max(_blocks(run[t]).values()), s),
            over=t,
        ),
    ],
    by=[
        step.at(S=U.T @ run[t], T=V.T @ run[t], Delta=Deltas[t]),
        _cited(numbers.sublinear, **_AT_T, D_0=D, j=t),
        _cited(numbers.linear, **_AT_T, M_0=M, j=t),
        *_invariant(0),
        tc.forall(_invariant(reached), over=reached),
        _cited(numbers.count, M_0=M, j=N),
    ],
    main=True,
    restriction="assuming condition (5) at every step",
    note=(
        "The error falls as 2/(ηt) to 50ε_stat and stays there, and the signal and cross blocks "
        "are within 13ε_comp after 125κ·log(σ_r/ε_comp) steps. D and M are the errors at the "
        "start, and ε_comp is the journal's. The count is read off the last bound. The proof "
        "is by induction, for every N."
    ),
)

assumed = tc.NotChecked(
    "That condition (5) holds at every step with high probability, which is all that "
    "corrected.rate assumes of the data.",
    "It is not proved. With the preprint's ensemble it is false (condition5). With the journal's "
    "it held on real runs, at each step above the statistical error up to step 20,000 "
    "(condition5.journal), and below that error it is not tested. With D_T ≠ 0 we argue that "
    "it fails at very large d (residual.push). The paper derives it from a "
    "bound on the noise (lemma4.journal), one for a fixed matrix (lemma12.eq35.journal) and one "
    "for all matrices of low rank (lemma5.journal). On samples, apart from any run, each of the "
    "three is refuted with the constant that we read in it, and its repair held.",
)
