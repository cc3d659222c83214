"""A game's report. A game may be any length, so it is read and sent a command at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from flask import Response, stream_template

from ballonet.journal import Entry
from ballonet.rules.game import AnyGame
from ballonet.rules.geometry import height
from ballonet.rules.log import Line
from ballonet.rules.pose import Bar
from ballonet.rules.table import Table
from ballonet.rules.text import Text, phrase
from ballonet.rules.trial import no_dice
from ballonet.session.flights import Flight, flights_of
from ballonet.session.points import points_in
from ballonet.session.rows import sentences_of
from ballonet.session.story import Story
from ballonet_web import guard, long_replies
from ballonet_web.api.games import GAME
from ballonet_web.pages.colours import colour_of
from ballonet_web.pages.common import blueprint
from ballonet_web.pages.house_words import changed_rules
from ballonet_web.pages.model import MatchModel
from ballonet_web.pages.plan import Plan
from ballonet_web.pages.scene import is_narrative, without_a_calm
from ballonet_web.pages.score import Standing
from ballonet_web.units import use_scale


@dataclass(frozen=True)
class Plot:
    """One flight on a chart."""

    flight: Flight
    colour: str
    #: The sentence that its name begins.
    summary: Text
    #: As the game ended. A craft that had left it has none.
    bars: tuple[Bar, ...]


def _crew(flight: Flight) -> str:
    """Free play and some set-ups count no crew, so only one that there was can be missed."""
    first, last = flight.first, flight.last
    if first.has_hands and not last.has_hands:
        return ", with nobody left aboard"
    if last.crew < first.crew:
        return f", with {last.crew} of its crew of {first.crew} aboard"
    return ""


def _ending(flight: Flight, *, on_table: bool) -> str:
    craft = flight.last
    if flight.left is not None:
        wrecked = "was wrecked, and " if craft.wrecked else ""
        return f"{wrecked}left the game in turn {flight.left}"
    if craft.wrecked and craft.aloft:
        return phrase("is a wreck, still at {}", height(craft.altitude))
    if craft.wrecked:
        return "was wrecked"
    if not on_table:
        return "has left the table"
    if craft.is_stuck:
        return "is stuck fast"
    if craft.aloft:
        return phrase("is still flying at {}", height(craft.altitude))
    if not flight.highest:
        return "is still there"
    return "is safely down" if craft.has_hands and not _crew(flight) else "is on the ground"


def _summary(flight: Flight, *, on_table: bool) -> Text:
    joined = f"joined in turn {flight.joined}, " if flight.joined else ""
    best = phrase("reached {}", height(flight.highest)) if flight.highest else "never took off"
    ending = _ending(flight, on_table=on_table)
    return phrase("{}{}, and {}{}.", joined, best, ending, _crew(flight))


def _charts(story: Story) -> list[dict[str, Plot]]:
    """As many charts as it takes for no two lines on one to have the same colour."""
    settings = story.settings
    off_table = {pose.name for pose in story.match.pose.craft if not settings.on_table(pose)}
    bars = {pose.name: pose.bars for pose in story.match.pose.craft}
    charts: list[dict[str, Plot]] = [{}]
    for flight in flights_of(story):
        colour = colour_of(flight.number)
        if all(colour in chart for chart in charts):
            charts.append({})
        chart = next(chart for chart in charts if colour not in chart)
        summary = _summary(flight, on_table=flight.last.name not in off_table)
        chart[colour] = Plot(
            flight, colour, summary, bars[flight.last.name] if flight.left is None else ()
        )
    return charts


def _lines(story: Iterable[Entry], game: AnyGame, *, windy: bool) -> Iterator[tuple[int, Line]]:
    """Each sentence with its turn. One command tells a turn's moves, and the next turn's wind."""
    turn = 1
    for entry in story:
        # By its words, since a row from before events has nothing else.
        opens_a_turn = f"Turn {entry.event['turn']}. "
        for line in filter(is_narrative, sentences_of(entry, game)):
            if line.text.startswith(opens_a_turn) and line.craft is None:
                turn = entry.event["turn"]
            yield turn, line if windy else without_a_calm(line)
        turn = entry.event["turn"]


@blueprint.get(f"/report/{GAME}")
def report(game: int) -> Response:
    session = guard.session()
    story = guard.story(game)
    match, charts = story.match, _charts(story)
    heights = [plot.flight.highest for chart in charts for plot in chart.values()]
    plotted = [max(plot.flight.heights) for chart in charts for plot in chart.values()]
    standing = Standing.of(match.state)
    windy = match.game.uses_wind(Table(match.state, no_dice))
    use_scale(match.pose.scale)
    page = stream_template(
        "report.html",
        match=MatchModel.of(match),
        charts=[list(chart.values()) for chart in charts],
        plan=Plan.of(match.state, match.pose.craft, story.settings),
        last_plotted=max([match.state.turn, *plotted]),
        standing=standing,
        points=points_in(story) if standing.sides else [],
        house_rules=changed_rules(match.state.house),
        turns=groupby(
            session.right_of_way.paced(_lines(story, match.game, windy=windy)),
            key=lambda told: told[0],
        ),
        highest=max([1, *heights]),
    )
    return long_replies.streamed(page, "text/html")
