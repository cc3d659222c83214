"""Refusals that come from the table and not from the rules."""

from ballonet.errors import Refused, Rejected


class Unidentified(Rejected):
    """No seat and no key."""


class Forbidden(Rejected):
    """The seat does not allow it."""


class Conflict(Rejected):
    """The tap was meant for a table that has since changed, or must wait for something."""


class TooFast(Rejected):
    """Too many wrong guesses."""


class NoRoom(Refused):
    """The disk has too little free space for what was sent."""


class Busy(Rejected):
    """The disk has not finished with an earlier command."""
