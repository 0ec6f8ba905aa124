"""Deciding whether a report is to be written, and writing it safely."""
