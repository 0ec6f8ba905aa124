"""The compiled machine that runs a tape, forward for values and backward for derivatives.

A register holds one number for each of a few points, its *lanes*. An instruction names its operands
by lists of registers, which makes transposes and blocks free. Registers 0 and 1 hold those numbers.
Throughout, `R` is the registers, `G` their adjoints and `W` the workspace.

No instruction but KEEP turns a non-finite input into a finite output.
"""

from .backward import differentiate, pull_back
from .forward import FIRST_INPUT, NOISE, Recording, allocated, evaluate, push
from .lanes import LANES

__all__ = [
    "FIRST_INPUT",
    "LANES",
    "NOISE",
    "Recording",
    "allocated",
    "differentiate",
    "evaluate",
    "pull_back",
    "push",
]
