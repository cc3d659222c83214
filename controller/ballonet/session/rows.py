"""What a journal row holds of a command, and reading it back. A row may predate events."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ballonet.journal import Entry
from ballonet.rules.dice import Answer
from ballonet.rules.events import Event
from ballonet.rules.game import AnyGame
from ballonet.rules.log import Line, reworded
from ballonet.rules.state import AnyState
from ballonet.rules.step import Step


def row_for(
    step: Step, state: AnyState, log: Sequence[Line], answers: Mapping[str, Answer]
) -> dict[str, Any]:
    """An `Entry.event`. Its `events` and its `log` match, one for one."""
    return {
        "step": step.written(),
        "answers": dict(answers),
        "log": [Line(str(line.text), line.craft, line.faces, line.moment) for line in log],
        "events": [line.event.written() for line in log],
        "turn": state.turn,
        "places": {name: [c.x, c.y, c.altitude] for name, c in state.craft.items()},
    }


def _stored_lines(entry: Entry) -> list[Line]:
    rows = entry.event["log"]
    return [Line(text, craft, tuple(faces), moment) for text, craft, faces, moment in rows]


def events_of(entry: Entry) -> tuple[Event, ...]:
    """What happened in a row. In one that has only sentences, each is an event of kind `said`."""
    if "events" in entry.event:
        return tuple(Event.read(written) for written in entry.event["events"])
    return tuple(line.event for line in _stored_lines(entry))


def lines_of(entry: Entry, game: AnyGame | None = None) -> list[Line]:
    """A row's sentences as they were stored or, given its game, worded from its events."""
    stored = _stored_lines(entry)
    if game is None:
        return stored
    pairs = zip(stored, events_of(entry), strict=False)
    return [reworded(line, event, game.vocabulary.kinds) for line, event in pairs]


def sentences_of(entry: Entry, game: AnyGame) -> Iterator[Line]:
    """A row's lines but for its rolls, which are not worded only to be left out."""
    for stored, event in zip(_stored_lines(entry), events_of(entry), strict=False):
        if not stored.faces:
            yield reworded(stored, event, game.vocabulary.kinds)


def published(events: Iterable[Event], lines: Iterable[Line]) -> dict[str, list[Any]]:
    """`log` and `events`, as the API and `ballonet play --json` give them."""
    log = [str(line.text) for line in lines]
    pairs = zip(events, log, strict=False)
    return {"log": log, "events": [event.written() | {"text": text} for event, text in pairs]}


def published_row(entry: Entry) -> dict[str, list[Any]]:
    return published(events_of(entry), lines_of(entry))


def command_in(entry: Entry, game: AnyGame) -> dict[str, Any]:
    """How an undo or a redo refers to a command."""
    do, first = entry.event["step"]["do"], None
    # A turn is known by its number, so wording all its moves would be wasted.
    if do != "next_turn":
        told = (line.event.written() for line in sentences_of(entry, game))
        first = next(told, None)
    command = {"revision": entry.id, "do": do, "turn": entry.event["turn"], "event": first}
    if is_the_last_turn(entry):
        command["last_turn"] = True
    return command


def struck_out(recent: Sequence[Entry]) -> set[int]:
    """The commands among these that have been undone."""
    commands = {entry.id: entry for entry in recent if entry.parent}
    row: int | None = recent[-1].head
    while row in commands:
        row = commands.pop(row or 0).parent
    return set(commands)


def is_the_last_turn(entry: Entry) -> bool:
    """A `next_turn` that ended the game, and so did not count the turn on (G11)."""
    if entry.event["step"]["do"] != "next_turn":
        return False
    kinds = {written["kind"] for written in entry.event.get("events", ())}
    return "game_ended" in kinds and "turn_began" not in kinds
