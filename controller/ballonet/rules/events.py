"""What happened, as data. docs/events.md describes it, and `kinds.py` puts it into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

__all__ = ["Event", "as_json"]

_SCALARS = (str, int, float, type(None))
_LISTS = (list, tuple)


def _frozen(value: Any) -> Any:
    if isinstance(value, _SCALARS):
        return value
    if isinstance(value, _LISTS):
        return tuple(_frozen(item) for item in value)
    if isinstance(value, Mapping):
        return MappingProxyType({key: _frozen(item) for key, item in value.items()})
    raise TypeError(f"An event holds only what JSON can, not {type(value).__name__}.")


def as_json(value: Any) -> Any:
    """A copy of one of an event's values, in plain lists and dicts."""
    if isinstance(value, _SCALARS):
        return value
    if isinstance(value, tuple):
        return [as_json(item) for item in value]
    return {key: as_json(item) for key, item in value.items()}


@dataclass(frozen=True)
class Event:
    """It cannot be changed, at any depth, so every listener may be handed the same one."""

    kind: str
    #: The craft that it is about. None is the table as a whole.
    craft: str | None = None
    #: The fields that its kind declares. Lengths are inches, and bearings degrees.
    values: Mapping[str, Any] = field(default_factory=dict, hash=False)
    #: A word or two for the big screen, when something dramatic has happened.
    moment: str | None = None
    #: It rests on our figure for a chart that we do not have.
    stand_in: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", _frozen(self.values))

    def __reduce__(self) -> tuple[Any, ...]:
        # A read-only mapping can be neither copied nor pickled.
        return Event, (self.kind, self.craft, as_json(self.values), self.moment, self.stand_in)

    def written(self) -> dict[str, Any]:
        """As the journal and the API hold it."""
        return {
            "kind": self.kind,
            "craft": self.craft,
            "values": as_json(self.values),
            "moment": self.moment,
            "stand_in": self.stand_in,
        }

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> "Event":
        return cls(data["kind"], data["craft"], data["values"], data["moment"], data["stand_in"])
