"""Failures that a user can act on. Each message names the cause and the next step."""


class PlagindexError(Exception):
    """The command failed."""

    exit_code = 1


class InputError(PlagindexError):
    """Bad usage, or nothing usable in the input."""

    exit_code = 2


class StoreError(PlagindexError):
    """The index cannot be opened, read or written."""
