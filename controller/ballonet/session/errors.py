"""Refusals that come from the table and not from the rules."""

from ballonet.errors import Rejected


class Unidentified(Rejected):
    """No seat and no key."""


class Forbidden(Rejected):
    """The seat does not allow it."""


class Conflict(Rejected):
    """The tap was meant for a table that has since changed, or must wait for something."""


class TooFast(Rejected):
    """Too many wrong guesses."""


class Busy(Rejected):
    """The disk has not finished with an earlier command."""
