"""How each point of a game was won, from the commands that stand."""

from collections.abc import Iterable
from typing import NamedTuple

from ballonet.journal import Entry
from ballonet.rules.events import Event
from ballonet.rules.geometry import height
from ballonet.rules.ground.events import GOAL_MET, PLAYED_ON, POINTS_AWARDED
from ballonet.rules.text import Text, fill

#: These are met only as a game ends, so playing on takes them back (G11).
_AT_THE_END = ("survive", "nearest")
#: A game may have a great many events, so no others are read.
_TOLD_BY = ("turn_began", GOAL_MET.name, POINTS_AWARDED.name, PLAYED_ON.name)


class Scored(NamedTuple):
    turn: int
    side: str
    points: int
    how: Text
    at_the_end: bool = False


def _how(event: Event) -> Text:
    """The log's own words, without the points and the side."""
    values = event.values
    under = values["under"]
    words = {
        "craft": event.craft or "",
        "at": values["at"],
        "under": "" if under is None else Text(" from ", height(under), " or lower"),
    }
    deeds = GOAL_MET.fields["when"].choices or {}
    return fill("{craft} " + deeds[values["when"]], words.__getitem__)


def points_in(story: Iterable[Entry]) -> list[Scored]:
    """In order. For each side, they add up to its score."""
    scored: list[Scored] = []
    turn = 1
    for entry in story:
        for written in entry.event.get("events", ()):
            if written["kind"] not in _TOLD_BY:
                continue
            event = Event.read(written)
            kind, values = event.kind, event.values
            # One command tells a turn's moves, and then begins the next.
            if kind == "turn_began":
                turn = values["turn"]
            elif GOAL_MET.matches(event):
                how, at_the_end = _how(event), values["when"] in _AT_THE_END
                scored.append(Scored(turn, values["side"], values["points"], how, at_the_end))
            elif POINTS_AWARDED.matches(event):
                how = Text("The referee's award")
                scored.append(Scored(turn, values["side"], values["points"], how))
            elif kind == PLAYED_ON.name:
                scored = [each for each in scored if not each.at_the_end]
        turn = entry.event["turn"]
    return scored
