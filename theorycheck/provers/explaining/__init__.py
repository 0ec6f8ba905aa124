"""Telling a reader what the provers found. No verdict rests on it."""
