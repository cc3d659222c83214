"""The log: each event beside its sentence."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ballonet.rules import prose
from ballonet.rules.dice import Face
from ballonet.rules.events import Event
from ballonet.rules.kinds import Kind
from ballonet.rules.shared_events import ROLLED, SAID
from ballonet.rules.text import Text


class _Worded(Text):
    """A sentence made from an event. A `Line` has four fields, so its event rides on its text."""

    event: Event
    #: The kind whose words these are.
    kind: Kind | None = None

    def __getstate__(self) -> dict[str, Any]:
        # A kind holds functions, which cannot be pickled.
        return {**vars(self), "kind": None}


class Line(NamedTuple):
    """One sentence of the log."""

    text: str
    craft: str | None = None
    faces: tuple[Face, ...] = ()
    #: A word or two for the big screen, when something dramatic has happened.
    moment: str | None = None

    @property
    def event(self) -> Event:
        if isinstance(self.text, _Worded):
            return self.text.event
        return prose.event_of(*self)

    @property
    def by_hand(self) -> bool:
        """Whether it is a roll that a player made with real dice."""
        return bool(self.faces) and self.event.values["by"] == "player"


def line_for(event: Event, kind: Kind) -> Line:
    text = _Worded(kind.word(event), prose.STAND_IN_MARK if event.stand_in else "")
    text.event, text.kind = event, kind
    faces: tuple[Face, ...] = ()
    if kind is ROLLED:
        faces = event.values["faces"] or (event.values["total"],)
    elif kind is SAID:
        faces = event.values["faces"]
    return Line(text, event.craft if kind.craft_is_subject else None, faces, event.moment)


def is_worded_by(line: Line, kinds: Mapping[str, Kind]) -> bool:
    """Not so if a rule told a shared kind for which the game has words of its own."""
    text = line.text
    if not isinstance(text, _Worded) or text.kind is None:
        return False
    return text.kind is kinds.get(text.event.kind)


def reworded(stored: Line, event: Event, kinds: Mapping[str, Kind]) -> Line:
    """A stored event in words. If its kind has gone or changed, the stored sentence stands."""
    try:
        return line_for(event, kinds[event.kind])
    except (LookupError, TypeError, ValueError):
        return line_for(stored.event, SAID)
