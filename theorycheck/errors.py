"""The error raised for a user's mistake."""


class InputError(ValueError):
    """A claim, option or file cannot be used. The message gives the cause and the remedy."""
