"""The page of each module of claims, and a single result in a notebook."""
