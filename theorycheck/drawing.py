"""Running Hypothesis so that what it draws depends on the seed alone."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from unittest.mock import patch

import hypothesis
import numpy as np
from hypothesis.internal.conjecture.providers import HypothesisProvider
from hypothesis.strategies import SearchStrategy

Example = TypeVar("Example")


def for_examples(
    strategy: SearchStrategy[Example], test: Callable[[Example], None], *, examples: int, seed: int
) -> None:
    """Test so many examples. If one raises, shrink it, test it last, and raise its exception."""
    options = hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=examples,
        phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
        database=None,
        deadline=None,
        derandomize=False,
        backend="hypothesis",
        verbosity=hypothesis.Verbosity.quiet,
        print_blob=False,
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
    )

    def run() -> None:
        @hypothesis.seed(seed)
        @options
        @hypothesis.given(strategy)
        def holds(example: Example) -> None:
            test(example)

        holds()

    # Hypothesis mixes in constants from whatever modules are loaded, and has no setting against
    # it. That would tie results to the runner, and leave a cache in the user's folder.
    with patch.object(HypothesisProvider, "_maybe_draw_constant", _no_constant, create=True):
        if hypothesis.currently_in_test_context():
            # It refuses to nest in a test of the user's own, but each thread starts afresh.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(np.errstate(**np.geterr())(run)).result()
        else:
            run()


def _no_constant(*_: object, **__: object) -> None:
    return None
