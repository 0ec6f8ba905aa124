"""The population step, block by block

With infinitely many measurements, a step of gradient descent acts on the coefficients S and T of
F = US + VT through two maps, M_S and M_T. Lemmas 2 and 6 are about those maps.
"""

import theorycheck as tc
from theorycheck.sensing import population_gradient

from ..notation.setting import D_S, D_T, M_S, M_T, S, T, U, V, eta

tc.defaults(role="step")

F = tc.named("F", U @ S + V @ T)
X = tc.named("X*", U @ D_S @ U.T + V @ D_T @ V.T)
G = tc.named("G", population_gradient(F, X))

split = tc.Identity(
    "population.split",
    F - eta * G,
    F - eta * (F @ F.T @ F - X @ F),
    U @ S + V @ T - eta * ((U @ S + V @ T) @ (S.T @ S + T.T @ T) - (U @ D_S @ S + V @ D_T @ T)),
    U @ M_S + V @ M_T,
    cite={"preprint": "§3.1, p. 9", "journal": "§3.1, p. 12"},
)
