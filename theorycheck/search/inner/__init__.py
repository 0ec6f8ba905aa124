"""Searching a claim whose inner problems have no closed form, by solving them at each point."""
