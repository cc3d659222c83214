"""Looking back: the log, where each stand must be slid, and a game written out as a scenario."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ballonet.errors import require
from ballonet.journal import Entry, Journal
from ballonet.rules.geometry import bearing
from ballonet.session.match import Match
from ballonet.session.rows import published_row
from ballonet.session.scenario import Scenario

Point = tuple[float, float]
#: A slide shorter than this is not worth a hand on the table.
_LEAST_SLIDE = 0.05


@dataclass(frozen=True)
class Slide:
    start: Point
    distance: float
    toward: float


def struck_out(recent: Sequence[Entry]) -> set[int]:
    """The commands among these that have been undone."""
    commands = {entry.id: entry for entry in recent if entry.parent}
    row: int | None = recent[-1].head
    while row in commands:
        row = commands.pop(row or 0).parent
    return set(commands)


def slides(recent: Sequence[Entry]) -> dict[str, Slide]:
    """Each craft's latest change of place since the turn changed. An undo slides it back."""
    found: dict[str, Slide] = {}
    for before, after in reversed(list(pairwise(recent))):
        for name, (x, y, _) in after.event["places"].items():
            from_x, from_y, _ = before.event["places"].get(name, (x, y, 0))
            if (distance := math.hypot(x - from_x, y - from_y)) >= _LEAST_SLIDE:
                way = bearing(x - from_x, y - from_y)
                found.setdefault(name, Slide((from_x, from_y), distance, way))
        if before.event["turn"] != after.event["turn"]:
            break
    return found


def tracks(recent: Sequence[Entry]) -> dict[str, list[Point]]:
    undone = struck_out(recent)
    found: dict[str, list[Point]] = {}
    for entry in recent:
        if entry.id == entry.head and entry.id not in undone:
            for name, (x, y, _) in entry.event["places"].items():
                track = found.setdefault(name, [])
                if (point := (round(x, 1), round(y, 1))) not in track[-1:]:
                    track.append(point)
    return found


def events_after(journal: Journal, game: int, revision: int, most_rows: int) -> dict[str, Any]:
    """One page of a game's events, oldest first. It needs no rule set, and never splits a row."""
    latest = journal.recent(game, 1)
    require(latest, f"There is no game number {game}.")
    # Whether a row is undone depends on all that follow it, and on none before.
    rows = journal.recent(game, max(latest[0].id - revision, 1))
    undone = struck_out(rows)
    later = [entry for entry in rows if entry.id > revision]
    page = later[:most_rows]
    events = []
    for entry in page:
        place = {"revision": entry.id, "turn": entry.event["turn"], "undone": entry.id in undone}
        events += [event | place for event in published_row(entry)["events"]]
    return {
        "events": events,
        "next": page[-1].id if page else revision,
        "more": len(page) < len(later),
    }


def export(match: Match) -> Scenario:
    """The game as a scenario with its dice, which plays back to the same state."""

    def dice(entry: Entry) -> dict[str, Any]:
        return {name: list(answer[0]) for name, answer in entry.event["answers"].items()}

    first, *commands = match.journal.story(match.last.game)
    steps = [{**e.event["step"], **({"dice": dice(e)} if dice(e) else {})} for e in commands]
    return match.scenario.model_copy(update={"dice": dice(first), "step": steps})
