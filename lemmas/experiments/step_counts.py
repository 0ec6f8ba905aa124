"""Tables of the constant that each count of steps needs, which show that the repairs are tight."""

from collections.abc import Iterator

import theorycheck as tc

from ..notation.editions import JOURNAL, PREPRINT, Edition
from .measurements import frobenius_after, linear_steps
from .rays import SAMPLE_SIZES
from .runs import Case, setting


def step_counts(audit: tc.Settings) -> Iterator[tc.Table | tc.Figure]:
    """Why the repair needs its factor 100κ, and the journal's ensemble."""
    choices = {
        "2, as printed": (JOURNAL, "cross", 2),
        "50κ": (JOURNAL, "cross", 100),
        "90κ": (JOURNAL, "cross", 180),
        "100κ, the repair": (JOURNAL, "cross", 200),
        "100κ, preprint's ensemble": (PREPRINT, "corner", 200),
    }

    def needed(edition: Edition, start: str, factor: float, n: float) -> float:
        case = Case(**setting(edition, kappa=2, sigma=0, n=n, start=start))
        run = case.run(audit.rng("step counts", edition.name), linear_steps(factor, case.eps_comp))
        return float(run.M[-1] / case.eps_comp)

    curves = {name: [needed(*how, n) for n in SAMPLE_SIZES] for name, how in choices.items()}
    caption = (
        "M_t/ε_comp after factor × log(σ_r/ε_comp) steps, at κ = 2 and σ = 0. The theorem needs it "
        "to stay bounded as n grows."
    )
    yield tc.Table(
        title="The constant that each count of steps needs",
        columns=["Factor", *(f"n = {n:g}" for n in SAMPLE_SIZES)],
        rows=[[name, *curve] for name, curve in curves.items()],
        caption=caption,
    )
    series = [tc.Series(label=name, x=SAMPLE_SIZES, y=curve) for name, curve in curves.items()]
    panel = tc.Panel(xlabel="n", ylabel="M_t / ε_comp", series=series, xscale="log", yscale="log")
    yield tc.Figure(title="How many steps the linear phase takes", panels=[panel], caption=caption)


def powers_of_kappa(audit: tc.Settings) -> Iterator[tc.Table]:
    """Why the abstract's count needs the whole factor κ."""
    kappas = (1, 4, 16)

    def needed(kappa: float, power: float) -> float:
        case = Case(**setting(JOURNAL, kappa=kappa, start="tail"))
        error = frobenius_after(audit.rng("powers of kappa"), case, kappa**power)
        return error / (case.k * case.d * case.sigma**2 / case.n)

    powers = {"1, as printed": 0, "√κ": 0.5, "κ^0.9": 0.9, "κ, the repair": 1}
    yield tc.Table(
        title="The constant that each count of steps needs",
        columns=["Factor", *(f"κ = {kappa}" for kappa in kappas)],
        rows=[[name, *(needed(kappa, p) for kappa in kappas)] for name, p in powers.items()],
        caption="‖E_t‖_F² over kdσ²/n, after factor × (σ_r/σ)√(n/d) steps. It must stay bounded.",
    )
