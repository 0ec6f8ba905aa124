"""Checking one claim, with the same result wherever it is done."""
