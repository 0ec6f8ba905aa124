"""An audit as pytest runs it."""
