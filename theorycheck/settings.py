"""What one audit is run with. Equal settings give equal results."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, get_args

from .errors import InputError

if TYPE_CHECKING:
    from numpy.random import Generator

Effort = Literal["quick", "standard", "deep"]
EFFORTS: tuple[Effort, ...] = get_args(Effort)


@dataclass(frozen=True)
class Settings:
    """The seed, the amount of work, and new values for named constants.

    `token` tells one audit from the next, for what its claims may share. No result depends on it.
    """

    seed: int = 0
    effort: Effort = "standard"
    constants: Mapping[str, Fraction] = field(default_factory=dict)
    token: bytes = field(default_factory=lambda: os.urandom(16), compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.seed < 0:
            raise InputError(f"The seed is {self.seed}; use a whole number from 0 up.")
        if self.effort not in EFFORTS:
            raise InputError(f"The effort is {self.effort!r}; use one of {', '.join(EFFORTS)}.")

    def rng(self, *keys: object) -> Generator:
        """A random stream that depends on the seed and `keys` alone, not on what ran before."""
        # Here, since `--help` imports this module.
        from hashlib import sha256

        from numpy.random import default_rng

        digest = sha256(repr((self.seed, *keys)).encode()).digest()
        return default_rng(int.from_bytes(digest))
