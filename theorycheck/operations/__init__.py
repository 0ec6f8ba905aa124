"""One definition for each operation, beside the function that users write it with.

The names here are those that other parts of the engine build or look for. An operation that they
do not know is treated by the facts that it declares.
"""

# mypy: implicit-reexport

from .arithmetic import ADD, DIV, MATMUL, MUL, NEG, SUB
from .blocks import BLOCK, TRANSPOSE
from .eigenvalues import EIGMAX, EIGMIN
from .elementary import EXP, LOG, SQRT
from .inverses import DET, INV, SOLVE
from .leaves import CONSTANT, EYE, NAMED, NUMBER, SIZE, UNIT, VARIABLE, ZEROS
from .norms import FROBENIUS, NORM, NUCLEAR, SVMIN
from .piecewise import ABS, FLOOR, MAX, MIN
from .powers import POW
from .ranks import RANK
from .traces import TRACE
