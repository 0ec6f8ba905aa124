"""Inner problems: taking quantifiers and extremes over variables out of a claim at fixed sizes."""
