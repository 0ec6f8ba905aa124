"""Keeping the garbage collector from searching again and again through what is all in use."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_ALLOCATIONS = 100_000


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Imports, proofs and searches make many small objects that last, and few cycles."""
    usual = gc.get_threshold()
    gc.set_threshold(usual[0] and max(usual[0], _ALLOCATIONS))
    try:
        yield
    finally:
        gc.set_threshold(*usual)
