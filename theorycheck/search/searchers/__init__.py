"""The ways of proposing points: sampling, mutation, descent and fuzzing."""
