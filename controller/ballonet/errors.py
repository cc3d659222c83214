"""The ways a request can fail. Each message is written for the person who made it."""


class Rejected(Exception):
    """Nothing was changed."""

    @property
    def reason(self) -> str:
        """The message as it was given. `str` would make a plain copy, without its typed parts."""
        if len(self.args) == 1 and isinstance(self.args[0], str):
            return self.args[0]
        return str(self)


class Malformed(Rejected):
    """The input cannot be understood. The message names the place and the cause."""


class Refused(Rejected):
    """The input is understood, and a rule forbids it."""


def require(allowed: object, reason: str) -> None:
    """Refuse, for this reason, unless the rule is met."""
    if not allowed:
        raise Refused(reason)
