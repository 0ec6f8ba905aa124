"""Everything that `import theorycheck as tc` offers. The simulator is `theorycheck.sensing`."""

# mypy: implicit-reexport
from .claims.base import Claim, defaults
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
from .operations.blocks import block
from .operations.calculus import grad
from .operations.eigenvalues import eigmax, eigmin
from .operations.elementary import exp, log, sqrt
from .operations.inverses import det, inv
from .operations.leaves import eye, named, zeros
from .operations.norms import norm, svmin
from .operations.piecewise import floor
from .operations.piecewise import maximum as max
from .operations.piecewise import minimum as min
from .operations.relations import Eq, chain, loewner
from .operations.traces import inner, trace
from .results import Figure, Math, NotChecked, Panel, Result, Series, Table, Witness
from .sampled import Margins, margins
from .settings import Settings
from .sharpening import Bracket, sharpen
from .variables.declarations import (
    basis,
    constant,
    diagonal,
    dim,
    integer,
    matrix,
    orthonormal,
    psd,
    scalar,
    symmetric,
)
