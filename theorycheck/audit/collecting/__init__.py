"""Running files of claims, and gathering what they state."""

from .collection import Collected, Collection, collect, gather
from .sources import files_needed, read

__all__ = ["Collected", "Collection", "collect", "files_needed", "gather", "read"]
