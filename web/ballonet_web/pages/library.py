"""The referee's pages: games, scenarios, designs, the table, and things to print."""

from functools import cache
from typing import Any

from flask import render_template, request
from pydantic import Field, create_model

from ballonet import games
from ballonet.reading import Model, Prose, Title, parse
from ballonet.rules.game import AnyGame
from ballonet.rules.ground.contest import Goal, TableSize, Turns
from ballonet.rules.ground.features import FeatureSetup
from ballonet.rules.scenario import Ceiling
from ballonet.rules.wind import wind_of
from ballonet.session import editing, library, past
from ballonet.session.display import Programme
from ballonet.session.saved import UNSEEN
from ballonet.session.settings import Settings
from ballonet_web import addresses, guard
from ballonet_web.api.games import GamesQuery
from ballonet_web.pages import plan
from ballonet_web.pages.common import blueprint
from ballonet_web.pages.model import MatchModel

#: Few, because the page is made again whenever the table changes.
_GAMES_A_PAGE = 20


@blueprint.get("/games")
def choose() -> str:
    guard.actor().require_referee()
    start = parse(GamesQuery, {"start": request.args.get("start") or None}, "Game number").start
    only_earlier = bool(start) or request.args.get("show") == "earlier"
    with guard.session().store.disk() as journal:
        scenarios = {} if only_earlier else library.headings(journal)
        page = past.page(journal, start, _GAMES_A_PAGE)
        rules_of = {game.id: past.rules_of(journal, game.id) for game in page.games}
    return render_template(
        "games.html",
        scenarios=scenarios,
        past=page,
        rules_of=rules_of,
        start=start,
        only_earlier=only_earlier,
        unseen=UNSEEN,
        rule_sets=games.available(),
        problems=games.problems(),
        saved=library.SAVED,
    )


@cache
def _editor(rules: str) -> type[Model]:
    game = games.load(rules)
    setup: Any = game.whole_setup
    wind: Any = wind_of(game)
    fields: dict[str, Any] = {
        "title": (Title, "My scenario"),
        "briefing": (Prose, ""),
        "ground": (list[FeatureSetup], []),
        "craft": (list[setup], []),
        "goal": (list[Goal], Field([], title="Goals")),
        "turns": (Turns, None),
        "table": (TableSize | None, Field(None, title="Table: leave blank to use your own")),
        "display_ceiling": (Ceiling, Field(50, title="Height at the top of a stand")),
        "wind": (wind | None, Field(None, title="Opening wind: leave blank to roll it")),
        "house": (game.house, Field({}, title="House rules")),
    }
    order = dict.fromkeys([*_above_the_map(game), *fields])
    return create_model("Scenario", __base__=Model, **{name: fields[name] for name in order})


def _above_the_map(game: AnyGame) -> tuple[str, ...]:
    """A club writes its rules first, since its craft are of their types."""
    return ("title", "briefing", "house") if game.sample_scenario else ("title", "briefing")


def _fresh_values(start: str | None) -> dict[str, Any]:
    """The game on the table with its house rules as they are now, a sample, or one plain craft."""
    if start == "game":
        match = guard.session().view.playing
        scenario = match.scenario.model_copy(update={"house": match.state.house.model_dump()})
        return editing.form_values(library.told_apart(guard.session().store, scenario))
    rules = request.args.get("rules", "")
    game = games.load(rules)
    if start == "sample":
        return {"rules": rules, "craft": [], **game.sample_scenario}
    return {"rules": rules, "craft": [{"name": "Red", **game.sample_setup}]}


@blueprint.get("/scenario")
def edit_scenario() -> str:
    guard.actor().require_referee()
    store, name = guard.session().store, request.args.get("name", "")
    body, scenario, slot = {"version": UNSEEN}, None, None
    if name:
        scenario, slot = library.with_slot(store, name)
        values = editing.form_values(scenario)
        body["based_on"] = name
        if slot:
            body["version"] = slot.version
        else:
            values["title"] = library.told_apart(store, scenario).title
    else:
        values = _fresh_values(request.args.get("from"))
    settings, game = guard.session().view.settings, games.load(values["rules"])
    return render_template(
        "scenario.html",
        plan=plan.sketch(values.get("ground", ()), values["craft"], values.get("table"), settings),
        game=game,
        above_map=len(_above_the_map(game)),
        is_sample=request.args.get("from") == "sample",
        model=_editor(values["rules"]),
        values=values,
        body=body,
        original=scenario,
        is_saved=slot is not None,
    )


@blueprint.get("/designer/<rules>")
def designer(rules: str) -> str:
    workshop, name = library.workshop(rules), request.args.get("name", "")
    with guard.session().store.disk() as journal:
        designs = library.designs(journal, rules)
        slot = library.design_slot(journal, rules, name)
    values = slot.data()
    return render_template(
        "designer.html",
        rules=rules,
        workshop=workshop,
        designs=designs,
        values=values or {},
        version=slot.version if values else UNSEEN,
        missing=None if values else name,
        unseen=UNSEEN,
    )


@blueprint.get("/table")
def table() -> str:
    guard.actor().require_referee()
    return render_template("table.html", Settings=Settings, Programme=Programme)


@blueprint.get("/card")
def table_card() -> str:
    return render_template("card.html", address=addresses.for_phones(request.host))


@blueprint.get("/reference")
def reference() -> str:
    match = guard.view().playing
    panels = list(match.game.reference(match.state.house))
    return render_template("reference.html", match=MatchModel.of(match), panels=panels)
