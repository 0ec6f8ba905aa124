"""Claims about the probability of an event."""
