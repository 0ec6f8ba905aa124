"""Claims about every step of an iterative method, over many seeded runs."""
