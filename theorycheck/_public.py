"""Everything that `import theorycheck as tc` offers. The simulator is `theorycheck.sensing`."""

# mypy: implicit-reexport
from .claims.base import Claim, defaults
from .claims.errata import NotChecked
from .claims.propositions import Identity, Inequality
from .claims.regions import Region
from .errors import InputError
from .experiments.labels import Label
from .experiments.moments.claim import Moment
from .experiments.moments.laws import Law
from .experiments.rates.claim import Rate
from .experiments.rates.rays import Ray
from .experiments.tails.bound import TailBound
from .experiments.tails.events import Statistic
from .experiments.tails.order import TailOrder
from .experiments.trajectories.claim import Trajectory
from .expr.nodes import Expr, Relation
from .operations.binders import exists, forall, index, inf, prod, sup
from .operations.binders import total as sum
from .operations.blocks import block
from .operations.calculus import grad, hessian
from .operations.complexes import conj, imag, real
from .operations.decompositions import eigenspace, polar, procrustes, truncate
from .operations.eigenvalues import eigenvalues, eigmax, eigmin
from .operations.elementary import exp, log, sqrt
from .operations.entries import diag, entrywise, vec
from .operations.families import family
from .operations.inverses import det, inv
from .operations.leaves import eye, named, ones, zeros
from .operations.logic import Ne, any_of, iff, implies, where
from .operations.maps import rip
from .operations.matrix_functions import expm, logdet, logm, sqrtm
from .operations.norms import singular_values, svmin
from .operations.p_norms import norm, schatten
from .operations.piecewise import ceil, floor
from .operations.piecewise import maximum as max
from .operations.piecewise import minimum as min
from .operations.probability.expectations import E, P
from .operations.probability.subgaussian import subgaussian
from .operations.products import hadamard, kron, partial_trace
from .operations.radius import spectral_radius
from .operations.ranks import pinv, rank
from .operations.recurrences import recurrence
from .operations.relations import Eq, chain, loewner
from .operations.traces import inner, trace
from .operations.trigonometry import cos, pi, sin
from .results import Erratum, Figure, Math, Panel, Result, Series, Table, Witness
from .sampled import Margins, margins
from .settings import Settings
from .sharpening import Bracket, sharpen
from .variables.declarations import (
    basis,
    constant,
    diagonal,
    dim,
    hermitian,
    integer,
    linear_map,
    matrix,
    orthonormal,
    projection,
    psd,
    scalar,
    simplex,
    stochastic,
    symmetric,
    vector,
)
from .variables.randomness import copies, random
from .variables.unknowns import convex_set, function, operator
