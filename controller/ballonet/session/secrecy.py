"""Secret orders (F7): marking the rows that hold them, and hiding them from whoever may not know.

Rows are marked as they are written, so hiding them takes no rule set, and works for a game that
has been put aside.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ballonet.journal import Entry
from ballonet.rules.engine_events import SECRET_ORDER, WITHHELD
from ballonet.rules.events import Event
from ballonet.rules.game import AnyGame
from ballonet.rules.log import line_for
from ballonet.rules.state import AnyState
from ballonet.session.rows import is_the_last_turn, struck_out
from ballonet.session.seats import Actor

#: In place of the name of a command that is hidden.
SECRET = "secret"
#: Rows that are read to learn whether the last turn has been played. Too few only hides more.
ROWS_NEEDED = 40


def marks_of(
    game: AnyGame, state: AnyState, craft: str | None = None, lines: Collection[int] | None = None
) -> dict[str, Any]:
    """What a row has besides its command. `lines` are the places in its log that tell a secret."""
    if not game.secret_commands(state.house):
        return {}
    if lines is None:
        return {"keeps_secrets": True}
    return {"keeps_secrets": True, "secret": {"craft": craft, "lines": sorted(lines)}}


def marks_of_undoing(game: AnyGame, state: AnyState, command: Entry) -> dict[str, Any]:
    """An undo or a redo quotes its command, and so is as secret as that was."""
    secret = command.event.get("secret")
    return marks_of(game, state, secret["craft"], [0]) if secret else marks_of(game, state)


def keeps_secrets(last: Entry) -> bool:
    """Whether a game whose latest row is this one has secret orders."""
    return "keeps_secrets" in last.event


@dataclass(frozen=True)
class HiddenFrom:
    """What is hidden from one viewer of one game."""

    #: The pieces whose secrets he knows.
    own: frozenset[str]
    #: The turn that has yet to be played.
    turn: int
    #: The row that played a turn of this number and ended the game, which counts no turn on (G11).
    last_turn_row: int

    @classmethod
    def of(cls, recent: Sequence[Entry], actor: Actor) -> "HiddenFrom | None":
        """None if nothing is hidden. `recent` are the game's latest rows, oldest first."""
        if actor.referee or not keeps_secrets(recent[-1]):
            return None
        undone = struck_out(recent)
        played = [row.id for row in recent if is_the_last_turn(row) and row.id not in undone]
        return cls(frozenset(actor.pieces), recent[-1].event["turn"], max(played, default=0))

    def state(self, game: AnyGame, state: AnyState) -> AnyState:
        craft = {
            name: one if name in self.own else game.as_others_see(one)
            for name, one in state.craft.items()
        }
        return state.model_copy(update={"craft": craft})

    def row(self, entry: Entry) -> Entry:
        """The very same entry, if it hides nothing."""
        row = entry.event
        if row["turn"] < self.turn or (row["turn"] == self.turn and entry.id <= self.last_turn_row):
            return entry
        if row["turn"] > self.turn or is_the_last_turn(entry):
            # The turn has been taken back, and its moves would tell the orders that stand again.
            return replace(entry, event=_told_as(row, Event(WITHHELD.name), range(len(row["log"]))))
        secret = row.get("secret")
        if secret is None or secret["craft"] in self.own:
            return entry
        is_a_command = entry.parent is not None
        event = Event(SECRET_ORDER.name, secret["craft"]) if is_a_command else Event(WITHHELD.name)
        return replace(entry, event=_told_as(row, event, secret["lines"]))


def _told_as(row: Mapping[str, Any], event: Event, hidden: Collection[int]) -> dict[str, Any]:
    """A row with one event in place of all these, since even their number might tell."""
    line = line_for(event, SECRET_ORDER if event.kind == SECRET_ORDER.name else WITHHELD)
    shown = [place for place in range(len(row["log"])) if place not in hidden]
    return {
        "step": {"do": SECRET},
        "answers": {},
        "log": [line, *(row["log"][place] for place in shown)],
        "events": [event.written(), *(row["events"][place] for place in shown)],
        "turn": row["turn"],
        # Only those of rows that stand are ever drawn, and a move that stands is no secret.
        "places": row["places"],
        "hidden": True,
        "keeps_secrets": True,
    }


def is_hidden(entry: Entry) -> bool:
    """Whether `HiddenFrom.row` has hidden any of it."""
    return "hidden" in entry.event
