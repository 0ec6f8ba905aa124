"""The pages about a whole audit: its summary, its findings and its tables."""
