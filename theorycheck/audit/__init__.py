"""Collecting claims, checking them in workers, and writing and verifying the results."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..claims.base import Claim
    from ..results import Result
    from ..settings import Settings


def check(claim: "Claim", settings: "Settings") -> "Result":
    """Check one claim in this process, with the result that an audit gives it."""
    # Imported here because pytest loads this package in every project, with claims or without.
    from .checking.stages import check_here

    return check_here(claim, settings)
