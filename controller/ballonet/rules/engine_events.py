"""The kinds of event that the engine and the history tell, and one game's whole vocabulary."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ballonet.rules import shared_events
from ballonet.rules.changes import CHANGES, HOUSE_CHANGES
from ballonet.rules.events import Event
from ballonet.rules.ground import events as ground_events
from ballonet.rules.kinds import BEARING, INTEGER, WORD, Kind, Kinds, Value, object_of
from ballonet.rules.prose import find_lengths
from ballonet.rules.state import Wind
from ballonet.rules.text import Text

_WIND = object_of(toward=BEARING.schema, speed={"type": "number"})
_COMMAND = object_of(
    revision=INTEGER.schema,
    do=WORD.schema,
    turn=INTEGER.schema,
    event={"type": ["object", "null"], "description": "Its first event that is not a roll."},
)

_fixed = Kinds()
STAYED = _fixed.declare("stayed", "{craft} stays where it is.")
JOINED = _fixed.declare("joined", "{craft} joins the game.")
LEFT = _fixed.declare("left", "{craft} leaves the game.")
ADJUSTED = _fixed.declare("adjusted", "The referee adjusts {craft}: {changes}.", changes=CHANGES)
HOUSE_SET = _fixed.declare(
    "house_set", "The referee sets the house rules: {changes}.", changes=HOUSE_CHANGES
)
SECRET_ORDER = _fixed.declare(
    "secret_order",
    "{craft} is given a secret order.",
    "It stands in for an order that the reader may not see until the turn is played.",
)
WITHHELD = _fixed.declare(
    "withheld",
    "The referee has used Undo or Redo on something that is still secret.",
    "It stands in for the undo or redo of a secret order, or for a turn that was taken back.",
)
REOPENED = _fixed.declare("reopened", "Resuming turn {turn}.", turn=INTEGER)


class Vocabulary:
    """Every kind of event in one game. A few are made here, since they quote the game's words."""

    def __init__(self, own: Iterable[Kind], describe_wind: Callable[[Wind], str]) -> None:
        wind = Value(_WIND, lambda given: find_lengths(describe_wind(Wind(**given))))
        command = Value(_COMMAND, self.headline)
        quoting = Kinds()
        self.turn_began = quoting.declare(
            "turn_began", "Turn {turn}. The wind is {wind}.", turn=INTEGER, wind=wind
        )
        self.wind_set = quoting.declare("wind_set", "The referee sets the wind: {wind}.", wind=wind)
        self.undone = quoting.declare("undone", "Taken back: {command}.", command=command)
        self.redone = quoting.declare("redone", "Put back: {command}.", command=command)
        #: The kinds that every game has, before any game extends them.
        shared_kinds = {kind.name: kind for kind in (*shared_events.kinds, *_fixed, *quoting)}
        self.common = shared_kinds | {kind.name: kind for kind in ground_events.kinds}
        self.kinds: dict[str, Kind] = dict(self.common)
        reserved = {k.name for k in (*_fixed, *quoting, shared_events.ROLLED, shared_events.SAID)}
        for kind in own:
            if kind.name in reserved:
                raise ValueError(f"The event {kind.name} is the engine's own.")
            # A rule set may be older than the ground's kinds, and have used one of their names.
            shared = shared_kinds.get(kind.name)
            if shared and not shared.fields.keys() <= kind.fields.keys():
                raise ValueError(f"The event {kind.name} is shared: declare it with `extend`.")
            self.kinds[kind.name] = kind

    def headline(self, command: Mapping[str, Any]) -> Text:
        """What the undo button calls a command."""
        if command["do"] == "next_turn":
            played = command["turn"] if command.get("last_turn") else command["turn"] - 1
            return Text(f"the moves of turn {played}")
        if command["event"] is None:
            return Text(command["do"].replace("_", " "))
        event = Event.read(command["event"])
        return self.kinds[event.kind].word(event).without_full_stop()
