"""Looking back: the log, each craft's track, and a game written out as a scenario."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ballonet.errors import require
from ballonet.journal import Entry, Journal
from ballonet.session import secrecy
from ballonet.session.rows import published_row, struck_out
from ballonet.session.scenario import Scenario, step_text
from ballonet.session.seats import REFEREE, Actor
from ballonet.session.settings import Point


def tracks(recent: Sequence[Entry]) -> dict[str, list[Point]]:
    undone = struck_out(recent)
    found: dict[str, list[Point]] = {}
    for entry in recent:
        if entry.id == entry.head and entry.id not in undone:
            places = entry.event["places"]
            # A name that is used again is another craft's.
            for name in found.keys() - places.keys():
                del found[name]
            for name, (x, y, _) in places.items():
                track = found.setdefault(name, [])
                if (point := (round(x, 1), round(y, 1))) not in track[-1:]:
                    track.append(point)
    return found


@dataclass(frozen=True)
class EventsPage:
    #: Oldest first. It needs no rule set.
    events: Iterator[dict[str, Any]]
    next: int
    more: bool


def events_after(
    journal: Journal, game: int, revision: int, most_rows: int, reader: Actor = REFEREE
) -> EventsPage:
    """One page of a game's events, which never splits a row. Read them before the journal shuts."""
    latest = journal.recent(game, 1)
    require(latest, f"There is no game number {game}.")
    hidden = None
    if secrecy.keeps_secrets(latest[0]):
        hidden = secrecy.HiddenFrom.of(journal.recent(game, secrecy.ROWS_NEEDED), reader)
    rows = journal.rows_after(game, revision, most_rows + 1)
    page, standing = rows[:most_rows], set(journal.story_rows(game, revision))

    def events() -> Iterator[dict[str, Any]]:
        for entry in map(journal.entry, page):
            undone = entry.parent is not None and entry.id not in standing
            place = {"revision": entry.id, "turn": entry.event["turn"], "undone": undone}
            for event in published_row(hidden.row(entry) if hidden else entry)["events"]:
                yield event | place

    return EventsPage(events(), page[-1] if page else revision, more=len(page) < len(rows))


def export(scenario: Scenario, story: Iterable[Entry]) -> Iterator[str]:
    """A game as the pieces of a scenario file with its dice, which plays back to the same state."""
    for entry in story:
        if secrecy.is_hidden(entry):
            # What follows was played with that order, and would not play back without it.
            yield "\n# The rest of this turn is secret until it is played.\n"
            return
        dice = {name: list(answer[0]) for name, answer in entry.event["answers"].items()}
        if entry.parent is None:
            yield scenario.model_copy(update={"dice": dice, "step": []}).text()
        else:
            yield step_text({**entry.event["step"], **({"dice": dice} if dice else {})})
