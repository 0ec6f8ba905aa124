"""Claims about expectations, computed exactly at each size."""
