"""Sharing out the checks among processes or over a cluster."""
