"""What is sampled, run and plotted: for the results, and to see how far they reach."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
