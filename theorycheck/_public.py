"""Everything that `import theorycheck as tc` offers. The simulator is `theorycheck.sensing`."""

from .claims.base import Claim, defaults
from .claims.propositions import Identity, Inequality
from .claims.regions import Region
from .errors import InputError
from .experiments.events import Statistic
from .experiments.labels import Label
from .experiments.moments.claim import Moment
from .experiments.moments.laws import Law
from .experiments.points import Ray
from .experiments.rates import Rate
from .experiments.tail_bounds import TailBound
from .experiments.tail_orders import TailOrder
from .experiments.trajectories.claim import Trajectory
from .expr.calculus import grad
from .expr.functions import (
    Eq,
    block,
    chain,
    det,
    eigmax,
    eigmin,
    exp,
    eye,
    floor,
    inner,
    inv,
    loewner,
    log,
    named,
    norm,
    sqrt,
    svmin,
    trace,
    zeros,
)
from .expr.functions import maximum as max
from .expr.functions import minimum as min
from .expr.nodes import Expr, Relation
from .expr.variables import (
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
from .results import Figure, Math, NotChecked, Panel, Result, Series, Table, Witness
from .sampled import Margins, margins
from .settings import Settings
from .sharpening import Bracket, sharpen

__all__ = [
    "Bracket",
    "Claim",
    "Eq",
    "Expr",
    "Figure",
    "Identity",
    "Inequality",
    "InputError",
    "Label",
    "Law",
    "Margins",
    "Math",
    "Moment",
    "NotChecked",
    "Panel",
    "Rate",
    "Ray",
    "Region",
    "Relation",
    "Result",
    "Series",
    "Settings",
    "Statistic",
    "Table",
    "TailBound",
    "TailOrder",
    "Trajectory",
    "Witness",
    "basis",
    "block",
    "chain",
    "constant",
    "defaults",
    "det",
    "diagonal",
    "dim",
    "eigmax",
    "eigmin",
    "exp",
    "eye",
    "floor",
    "grad",
    "inner",
    "integer",
    "inv",
    "loewner",
    "log",
    "margins",
    "matrix",
    "max",
    "min",
    "named",
    "norm",
    "orthonormal",
    "psd",
    "scalar",
    "sharpen",
    "sqrt",
    "svmin",
    "symmetric",
    "trace",
    "zeros",
]
