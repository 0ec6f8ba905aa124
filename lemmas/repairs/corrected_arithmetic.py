"""The arithmetic of the corrected theorem

Here each norm is a plain number: e, c and u are those of the signal, cross and tail blocks, and
e₊, c₊ and u₊ are the same after a step. The product ησ_r is at most 0.01.
"""

import theorycheck as tc

tc.defaults(role="aside")

e, c, u, tau, delta = (tc.scalar(name, 0) for name in ("e", "c", "u", "tau", "delta"))
e_next, c_next, u_next = (tc.scalar(f"{name}_next") for name in "ecu")
eta, sigma_r, q, s = (tc.scalar(name, 0) for name in ("eta", "sigma_r", "q", "s"))
floor, eps_comp = tc.scalar("f", 0), tc.scalar("epsilon_comp", 0)

x = eta * sigma_r
D, M = tc.named("D", tc.max(e, u, c)), tc.named("M", tc.max(e, c))
B = tc.named("B", tc.max(D, floor))
D_next, M_next = tc.max(e_next, u_next, c_next), tc.max(e_next, c_next)

SCALES = [x > 0, x <= 0.01, floor <= 0.07 * sigma_r]
_START = [
    *SCALES,
    *(e <= 0.07 * sigma_r, c <= 0.07 * sigma_r, u <= 0.08 * sigma_r),
    *(tc.Eq(s, 2 * x * floor), q <= 0.1 * x, delta <= 10 * q * D + 4 * s),
]

deviation = tc.Inequality(
    "corrected.deviation",
    [delta <= 9 * x * B, B <= 0.08 * sigma_r, delta <= 0.01 * sigma_r],
    given=_START,
)

step = tc.Inequality(
    "corrected.step.numbers",
    [
        D_next <= B - eta * B**2 / 2,
        M_next <= (1 - 0.8 * x) * M + 9.6 * x * eps_comp,
        e_next <= 0.07 * sigma_r,
        c_next <= 0.07 * sigma_r,
        u_next <= 0.08 * sigma_r,
    ],
    given=[
        *_START,
        *(tau <= s, tau <= 0.01 * sigma_r, tc.Eq(100 * x * eps_comp, q * sigma_r + s)),
        e_next <= (1 - 1.8 * x) * e + 2 * eta * c**2 + 0.0232 * delta,
        c_next <= (1 - 0.86 * x + 1.01 * eta * tau) * c + 0.0232 * delta,
        u_next <= D - eta * D**2 + eta * D * (2.01 * tau + 4.04 * delta) + 0.0115 * eta * delta**2,
    ],
    by=[
        deviation,
        delta <= 0.09 * B,
        tau <= 0.02 * B,
        e_next <= (1 - 1.66 * x) * M + 0.0232 * delta,
        c_next <= (1 - 0.84 * x) * c + 0.0232 * delta,
        M_next <= (1 - 0.84 * x) * M + 0.0232 * delta,
        M_next <= B - eta * B**2 / 2,
        D * (2.01 * tau + 4.04 * delta) + 0.0115 * delta**2 <= 0.41 * B**2,
        D - eta * D**2 <= B - eta * B**2,
        u_next <= B - eta * B**2 / 2,
        0.0232 * delta <= 9.6 * x * eps_comp,
        M_next <= 0.07 * sigma_r,
    ],
)

steps, D_0, M_0 = tc.dim("j", 0, 5), tc.scalar("D_0", 0), tc.scalar("M_0", 0)


def _decay(start: tc.Expr, eta: tc.Expr, steps: tc.Expr | int) -> tc.Expr:
    return start / (1 + eta * start * steps / 2)


def envelope(start: tc.Expr, eta: tc.Expr, steps: tc.Expr | int, floor: tc.Expr) -> tc.Expr:
    """A bound that falls as 2/(ηt) from `start` to `floor`."""
    return tc.max(_decay(start, eta, steps), floor)


_decayed = _decay(D_0, eta, steps)

sublinear = tc.Inequality(
    "corrected.sublinear",
    D_next <= envelope(D_0, eta, steps + 1, floor),
    given=[
        *SCALES,
        D_0 <= 0.08 * sigma_r,
        D <= envelope(D_0, eta, steps, floor),
        D_next <= B - eta * B**2 / 2,
    ],
    by=[
        eta * _decayed <= 1,
        tc.any_of(B <= floor, B <= _decayed),
        _decayed - eta * _decayed**2 / 2 <= _decay(D_0, eta, steps + 1),
    ],
)

linear = tc.Inequality(
    "corrected.linear",
    M_next <= (1 - 0.8 * x) ** (steps + 1) * M_0 + 12 * eps_comp,
    given=[
        *SCALES[:2],
        M <= (1 - 0.8 * x) ** steps * M_0 + 12 * eps_comp,
        M_next <= (1 - 0.8 * x) * M + 9.6 * x * eps_comp,
    ],
)

count = tc.Inequality(
    "corrected.count",
    (1 - 0.8 * x) ** steps * M_0 <= sigma_r * tc.exp(-0.8 * x * steps),
    given=[*SCALES[:2], M_0 <= sigma_r],
    by=[(1 - 0.8 * x) ** steps <= tc.exp(-0.8 * x * steps)],
)
