"""Evaluation without rounding error, and the certificates that rest on it."""

from ..errors import NotCertified
from .certificates import certify

__all__ = ["NotCertified", "certify"]
