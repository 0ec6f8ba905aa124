"""Everything that `import theorycheck as tc` offers. The simulator is `theorycheck.sensing`."""

from .errors import InputError
from .results import Figure, Math, NotChecked, Panel, Result, Series, Table, Witness
from .sampled import Margins, margins
from .settings import Settings
from .sharpening import Bracket, sharpen
from .statement.calculus import grad
from .statement.claims import Claim
from .statement.expr import Expr, Relation
from .statement.functions import (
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
from .statement.functions import maximum as max
from .statement.functions import minimum as min
from .statement.propositions import Identity, Inequality
from .statement.regions import Region
from .statement.variables import (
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
from .statistics.events import Statistic
from .statistics.labels import Label
from .statistics.laws import Law
from .statistics.moments import Moment
from .statistics.points import Ray
from .statistics.rates import Rate
from .statistics.tail_bounds import TailBound
from .statistics.tail_orders import TailOrder
from .statistics.trajectories import Trajectory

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
