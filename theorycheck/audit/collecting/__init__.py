"""Running files of claims, and gathering what they state."""

from .collection import Collected, Collection, collect, gather
from .sources import files_needed, loaded, read

__all__ = ["Collected", "Collection", "collect", "files_needed", "gather", "loaded", "read"]
