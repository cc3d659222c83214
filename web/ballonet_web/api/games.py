"""Scenarios, designs, earlier games and the display loop."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Annotated, Any

from flask import Response, request
from pydantic import Field

from ballonet.errors import require
from ballonet.reading import MAX_FILE_BYTES, Model, Name, echo, parse
from ballonet.rules.step import Step
from ballonet.session import history, library, past
from ballonet.session.display import Programme
from ballonet.session.match import Match
from ballonet.session.scenario import Scenario, read_scenario
from ballonet.session.story import Story
from ballonet_web import guard, long_replies
from ballonet_web.api.play import state
from ballonet_web.api.routes import get, post

#: Bounded, because SQLite's integers are.
GAME = "<int(max=999999999):game>"
GAMES_PATH = "/api/games"
EVENTS_PATH = f"/api/games/{GAME}/events"
_GameNumber = Annotated[int, Field(ge=1, le=999_999_999)]
_ScenarioName = Annotated[str, Field(max_length=200)]


class Named(Model):
    scenario: _ScenarioName


class NewGame(Model):
    scenario: _ScenarioName | None = Field(
        default=None, description="Left out: the same again, with its house rules."
    )


class Loop(Programme):
    scenario: _ScenarioName | None = Field(
        default=None,
        description="Left out: that of the loop that is running, or else the game's own.",
    )
    this_game: bool = Field(default=False, description="The game's own, whatever is running.")


class Past(Model):
    game: _GameNumber


class Deleting(Past):
    started: str | None = Field(
        default=None, max_length=40, description="If given, it must be as the list gave it."
    )


class GamesQuery(Model):
    start: _GameNumber | None = Field(default=None, description="Only this game and older ones.")
    limit: int = Field(default=100, ge=1, le=500, description="The most games on one page.")


class Replaying(Model):
    game: _GameNumber | None = Field(default=None, description="Left out: end the replay.")


class EventsQuery(Model):
    after: int = Field(default=0, ge=0, lt=2**63, description="Only what follows this revision.")
    limit: int = Field(default=100, ge=1, le=500, description="The most revisions on one page.")


class Saving(Model):
    scenario: Scenario
    replace: bool = False


class Designed(Model):
    rules: Name
    design: dict[str, Any]


class DesignName(Model):
    rules: Name
    name: Name


def _scenario(name: str) -> Scenario:
    return library.scenario(guard.session().store, name)


def _download(scenario: Scenario, pieces: Iterable[str]) -> Response:
    name = "".join(c if c.isalnum() else "-" for c in scenario.title.lower()).strip("-")
    return long_replies.download(pieces, "application/toml", f"{name or 'scenario'}.toml")


@get("/api/scenarios")
def scenarios() -> dict[str, Any]:
    """The scenarios, built in and saved, by name."""
    with guard.session().store.disk() as journal:
        found = library.headings(journal).items()
    return {name: s.model_dump(include={"title", "rules", "briefing"}) for name, s in found}


@get("/api/scenarios/file")
def download() -> Response:
    """The scenario named by `?name=`, as a file."""
    scenario = _scenario(request.args.get("name", ""))
    return _download(scenario, [scenario.text()])


@post("/api/scenarios/file", "referee", "application/toml")
def upload() -> None:
    """Save a scenario file."""
    place = echo(request.args.get("name", "The file"))[1:-1]
    scenario = read_scenario(guard.body(MAX_FILE_BYTES), place)
    library.save_scenario(guard.session().store, scenario, place, replace=False)
    guard.session().changes.announce()


@post("/api/scenarios/save", "referee", Saving)
def save(asked: Saving) -> None:
    """Save a scenario given as JSON."""
    library.save_scenario(guard.session().store, asked.scenario, "Scenario", replace=asked.replace)


@post("/api/scenarios/delete", "referee", Named)
def delete(asked: Named) -> None:
    """Delete a saved scenario. Games played from it are kept."""
    with guard.session().store.disk() as journal:
        library.delete_scenario(journal, asked.scenario)
    guard.session().changes.announce()


@get(GAMES_PATH)
def list_games() -> dict[str, Any]:
    """One page of the games, newest first. While `more` is true, ask again from `start=next`."""
    asked = parse(GamesQuery, request.args.to_dict(), "Request")
    with guard.session().store.snapshot() as journal:
        page = past.page(journal, asked.start, asked.limit)
    games = [asdict(game) | {"on_table": game.id == page.latest} for game in page.games]
    return {"games": games, "next": page.older, "more": page.older is not None}


@post("/api/games/delete", "referee", Deleting)
def delete_game(asked: Deleting) -> None:
    """Delete a game for good, but not the one on the table. Its number is never used again."""
    past.delete(guard.session(), asked.game, asked.started)


@post("/api/games/new", "referee", NewGame)
def new_game(asked: NewGame) -> dict[str, Any]:
    """Start a game. Seats end, and the stands move. The last game is kept."""
    session = guard.session()
    if asked.scenario is None:
        session.new_game(session.view.same_again())
    else:
        session.new_game(_scenario(asked.scenario))
    return state()


@post("/api/games/reopen", "referee", Past)
def reopen(asked: Past) -> dict[str, Any]:
    """Go back to an earlier game. Seats end, and the stands move."""
    guard.session().owner.open_game(lambda journal: Match.load(journal, asked.game).reopened())
    return state()


@post("/api/games/replay", "referee", Replaying)
def replay(asked: Replaying) -> None:
    """Play a game again on the big screen."""
    guard.session().replayer.show(asked.game)


@get(f"/api/games/{GAME}/file")
def export(game: int) -> Response:
    """A game as a scenario with its dice."""
    session = guard.session()
    story = Story(session.store, session.right_of_way, game)
    return _download(story.match.scenario, history.export(story.match.scenario, story))


@get(EVENTS_PATH)
def game_events(game: int) -> Response:
    """One page of a game's events, oldest first. While `more` is true, ask again after `next`."""
    asked = parse(EventsQuery, request.args.to_dict(), "Request")
    session = guard.session()
    with session.store.snapshot() as journal:
        page = history.events_after(journal, game, asked.after, asked.limit)
        # One at a time: no other thread can run while json is at work.
        events = ",".join(json.dumps(event) for event in session.right_of_way.paced(page.events))
    text = f'{{"events": [{events}], "next": {page.next}, "more": {json.dumps(page.more)}}}'
    return Response(text, mimetype="application/json")


@post("/api/loop/start", "referee", Loop)
def start_loop(asked: Loop) -> None:
    """Start the display loop, or renew it. The stands move."""
    session, scenario = guard.session(), None
    if asked.scenario is not None:
        # The loop plays none of them, and would check them all under the lock.
        scenario = _scenario(asked.scenario).without_steps()
    elif asked.this_game:
        scenario = session.view.playing.scenario
    session.owner.start_loop(scenario, asked)


@post("/api/loop/renew", "referee", Programme)
def renew_loop(asked: Programme) -> None:
    """Give the display loop more time. It never starts one."""
    guard.session().owner.renew_loop(asked)


@post("/api/loop/end", "referee")
def end_loop() -> None:
    """End the display loop, and park."""
    guard.session().owner.end_loop()


@post("/api/designs/appraise", "anyone", Designed)
def appraise(asked: Designed) -> dict[str, Any]:
    """A design's figures, and the limits that it breaks. Changes nothing."""
    found = library.appraise(asked.rules, asked.design)
    return {"figures": found.figures, "faults": found.faults}


@post("/api/designs/save", "referee", Designed)
def save_design(asked: Designed) -> None:
    """Save a design under its name."""
    with guard.session().store.disk() as journal:
        library.save_design(journal, asked.rules, asked.design)
    guard.session().changes.announce()


@post("/api/designs/delete", "referee", DesignName)
def delete_design(asked: DesignName) -> None:
    """Delete a saved design."""
    with guard.session().store.disk() as journal:
        library.delete_design(journal, asked.rules, asked.name)
    guard.session().changes.announce()


@post("/api/designs/fly", "referee", Designed)
def fly(asked: Designed) -> dict[str, Any]:
    """Add a craft of this design to the game."""
    session, found = guard.session(), library.appraise(asked.rules, asked.design)
    ours = session.view.playing.game.workshop is library.workshop(asked.rules)
    require(ours, "Start a game under this design's rules first.")
    session.command(guard.actor(), Step("add_craft", fields=found.setup))
    return state()
