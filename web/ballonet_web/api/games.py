"""Starting games, earlier games and the display loop."""

import json
from dataclasses import asdict
from typing import Annotated, Any

from flask import Response, request
from pydantic import Field

from ballonet.reading import Model, parse
from ballonet.session import history, importing, past, starting
from ballonet.session.display import Programme
from ballonet.session.errors import Conflict
from ballonet.session.on_table import OnTable
from ballonet.session.versions import Version
from ballonet_web import guard
from ballonet_web.api.library import ScenarioName, scenario_file, scenario_named, uploaded_scenario
from ballonet_web.api.play import state
from ballonet_web.api.routes import get, post

#: Bounded, because SQLite's integers are.
GAME = "<int(max=999999999):game>"
GAMES_PATH = "/api/games"
EVENTS_PATH = f"/api/games/{GAME}/events"
_GameNumber = Annotated[int, Field(ge=1, le=999_999_999)]


class NewGame(Model):
    scenario: ScenarioName | None = Field(
        default=None, description="Left out: the same again, with its house rules."
    )
    on_table: OnTable = None
    version: Version = None


class Loop(Programme):
    scenario: ScenarioName | None = Field(
        default=None,
        description="Left out: that of the loop that is running, or else the game's own.",
    )
    this_game: bool = Field(default=False, description="The game's own, whatever is running.")


class Past(Model):
    game: _GameNumber
    started: str | None = Field(
        default=None, max_length=40, description="If given, it must be as the list gave it."
    )


class Reopening(Past):
    on_table: OnTable = None


class Importing(Model):
    moves: int | None = Field(default=None, ge=1)
    on_table: OnTable = None


class GamesQuery(Model):
    start: _GameNumber | None = Field(default=None, description="Only this game and older ones.")
    limit: int = Field(default=100, ge=1, le=500, description="The most games on one page.")


class Replaying(Model):
    game: _GameNumber | None = Field(default=None, description="Left out: end the replay.")


class EventsQuery(Model):
    after: int = Field(default=0, ge=0, lt=2**63, description="Only what follows this revision.")
    limit: int = Field(default=100, ge=1, le=500, description="The most revisions on one page.")


@get(GAMES_PATH)
def list_games() -> dict[str, Any]:
    """One page of the games, newest first. While `more` is true, ask again from `start=next`."""
    asked = parse(GamesQuery, request.args.to_dict(), "Request")
    with guard.session().store.snapshot() as journal:
        page = past.page(journal, asked.start, asked.limit)
    games = [asdict(game) | {"on_table": game.id == page.latest} for game in page.games]
    return {"games": games, "next": page.older, "more": page.older is not None}


@post("/api/games/delete", "referee", Past)
def delete_game(asked: Past) -> None:
    """Delete a game for good, but not the one on the table. Its number is never used again."""
    past.delete(guard.session(), asked.game, asked.started)


@post("/api/games/new", "referee", NewGame)
def new_game(asked: NewGame) -> dict[str, Any]:
    """Start a game. Seats end, and the stands move. The last game is kept. It asks first (409) if
    a scenario comes with a stale `on_table`, or the same again with a stale `version`.
    """
    if asked.scenario is None:
        starting.same_again(guard.session(), asked.version)
    else:
        starting.start(guard.session(), scenario_named(asked.scenario), asked.on_table)
    return state()


@post("/api/games/reopen", "referee", Reopening)
def reopen(asked: Reopening) -> dict[str, Any]:
    """Go back to an earlier game. Seats end, and the stands move."""
    past.reopen(guard.session(), asked.game, asked.started, asked.on_table)
    return state()


@post("/api/games/replay", "referee", Replaying)
def replay(asked: Replaying) -> dict[str, Any]:
    """Play a game again on the big screen."""
    session = guard.session()
    if asked.game and session.owner.loop:
        raise Conflict("The display loop has the big screen. End it first.")
    if asked.game and session.owner.visitors:
        raise Conflict("The visitors' game has the big screen. End it first.")
    session.replayer.show(asked.game)
    if asked.game is None:
        return {"ok": True}
    told = (
        f"Game {asked.game} is being replayed on the big screen. The stands take no part. "
        "To end it early, tap End the replay on the Game page."
    )
    return {"ok": True, "told": told}


@get(f"/api/games/{GAME}/file")
def export(game: int) -> Response:
    """A game as a scenario with its dice."""
    story = guard.story(game)
    scenario = story.match.scenario
    return scenario_file(scenario.title, history.export(scenario, story), f"-game-{game}")


@post("/api/games/file", "referee", "application/toml")
def import_game() -> dict[str, Any]:
    """Open an exported game, after as many of its steps as `?moves=` says. Without that, it only
    asks (409). Seats end, and the stands move. The last game is kept.
    """
    query = {key: request.args.get(key) for key in Importing.model_fields}
    session, asked = guard.session(), parse(Importing, query, "Request")
    scenario, place = uploaded_scenario()
    if asked.moves is None:
        importing.ask_first(session, scenario, place)
    game = importing.open_game(session, scenario, place, asked.moves, asked.on_table)
    return {"ok": True, "game": game, "go": f"/report/{game}"}


@get(EVENTS_PATH)
def game_events(game: int) -> Response:
    """One page of a game's events, oldest first. While `more` is true, ask again after `next`."""
    asked = parse(EventsQuery, request.args.to_dict(), "Request")
    session = guard.session()
    with session.store.snapshot() as journal:
        reader = session.view.reader_of(game, guard.actor())
        page = history.events_after(journal, game, asked.after, asked.limit, reader)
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
        scenario = scenario_named(asked.scenario).without_steps()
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
