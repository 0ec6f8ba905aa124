"""The errors that cross from one part of the package to another."""


class InputError(ValueError):
    """A claim, option or file cannot be used. The message gives the cause and the remedy."""


class NotCertified(Exception):
    """A point is not shown to be a counterexample. The message says which check failed."""


class RestsOnRounding(NotCertified):
    """A point is a counterexample only by a float's last digits. The message names the float."""
