"""The two ways in which work ends early without a bug being the cause."""


class InputError(ValueError):
    """Data or settings that cannot be used. The message names the cause and is fit to show."""


class Cancelled(Exception):
    """The user stopped the work before it had a result."""
