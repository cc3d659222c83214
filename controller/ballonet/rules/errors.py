"""The errors, at the path from which games import them."""

from ballonet.errors import Malformed, Refused, Rejected, require

__all__ = ["Malformed", "Refused", "Rejected", "require"]
