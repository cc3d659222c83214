"""A game's report. A game may be any length, so it is read and sent a command at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from flask import Response, stream_template

from ballonet.journal import Entry
from ballonet.rules.game import AnyGame
from ballonet.rules.log import Line
from ballonet.session.rows import sentences_of
from ballonet.session.story import Story
from ballonet_web import guard, long_replies
from ballonet_web.api.games import GAME
from ballonet_web.pages.common import blueprint
from ballonet_web.pages.model import MatchModel

#: Twice the chart's width, so more would not show.
_MOST_POINTS = 600


@dataclass
class Flight:
    """One craft's line on the chart."""

    by_turn: dict[int, float] = field(default_factory=dict)
    highest: float = 0


def _flights(story: Iterable[Entry], last_turn: int) -> dict[str, Flight]:
    turns_a_point = 1 + last_turn // _MOST_POINTS
    flights: dict[str, Flight] = {}
    for entry in story:
        turn = entry.event["turn"]
        point = turn - (turn - 1) % turns_a_point
        for name, (_, _, altitude) in entry.event["places"].items():
            flight = flights.setdefault(name, Flight())
            flight.by_turn[point] = altitude
            flight.highest = max(flight.highest, altitude)
    return flights


def _lines(story: Iterable[Entry], game: AnyGame) -> Iterator[tuple[int, Line]]:
    """Each sentence with its turn. The moves that end a turn are told under that turn."""
    turn = 1
    for entry in story:
        for line in sentences_of(entry, game):
            yield turn, line
        turn = entry.event["turn"]


@blueprint.get(f"/report/{GAME}")
def report(game: int) -> Response:
    session = guard.session()
    story = Story(session.store, session.right_of_way, game)
    match = story.match
    flights = _flights(story, match.state.turn)
    page = stream_template(
        "report.html",
        match=MatchModel.of(match),
        flights=flights,
        turns=groupby(
            session.right_of_way.paced(_lines(story, match.game)), key=lambda told: told[0]
        ),
        highest=max([1, *(flight.highest for flight in flights.values())]),
    )
    return long_replies.streamed(page, "text/html")
