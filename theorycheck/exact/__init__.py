"""Evaluation without rounding error, and the certificates that rest on it."""

from .certificates import NotCertified, certify

__all__ = ["NotCertified", "certify"]
