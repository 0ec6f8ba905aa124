"""Running files of claims, and gathering what they state."""

from .collection import Collected, Collection, collect, gather

__all__ = ["Collected", "Collection", "collect", "gather"]
