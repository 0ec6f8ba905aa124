"""Collecting claims, checking them in workers, and writing and verifying the results."""
