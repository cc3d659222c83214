"""The pages for laying out a table: the set-up map, the editor's map, and Arrange."""

from typing import Any

from flask import get_template_attribute, render_template, request
from pydantic import Field

from ballonet.reading import Model, parse
from ballonet.rules import offers
from ballonet.rules.engine import find_craft
from ballonet.rules.ground.features import MAX_FEATURES, Feature
from ballonet.rules.ground.shots import find_feature
from ballonet.rules.state import MAX_CRAFT
from ballonet.rules.table import Table
from ballonet.rules.trial import no_dice
from ballonet.session import library
from ballonet.session.match import opening
from ballonet.session.saved import UNSEEN
from ballonet.session.scenario import Scenario
from ballonet_web import guard
from ballonet_web.pages import plan
from ballonet_web.pages.common import blueprint, snapshot
from ballonet_web.pages.forms import fields_of
from ballonet_web.pages.ground import PICTURES
from ballonet_web.pages.model import MatchModel
from ballonet_web.units import use_scale

blueprint.add_app_template_global(lambda: PICTURES, "pictures_offered")


class _Sketching(Model):
    ground: list[dict[str, Any]] = Field(default=[], max_length=MAX_FEATURES)
    craft: list[dict[str, Any]] = Field(default=[], max_length=MAX_CRAFT)
    table: dict[str, Any] | None = None


@blueprint.post("/api/scenarios/sketch")
def sketch() -> dict[str, str]:
    """The map of what is in the scenario editor. It changes nothing, and is not promised."""
    guard.actor().require_referee()
    asked = parse(_Sketching, guard.json_body(), "Request")
    drawn = plan.sketch(asked.ground, asked.craft, asked.table, guard.view().settings)
    return {"html": get_template_attribute("parts/map.html", "layout_map")(drawn)}


def _opening_plan() -> tuple[Scenario, plan.Plan]:
    session = guard.session()
    scenario = library.scenario(session.store, request.args.get("name", "")).without_steps()
    state = opening(session.view.sized(scenario)).state
    pose = offers.pose(scenario.game, state)
    use_scale(pose.scale)
    return scenario, plan.Plan.of(state, pose.craft, session.view.settings)


@blueprint.get("/form/set-up-map")
def set_up_sheet() -> str:
    """Fetched only when it is asked for, so the list of scenarios reads none of them."""
    guard.actor().require_referee()
    scenario, drawn = _opening_plan()
    return render_template("forms/set_up_map.html", scenario=scenario, plan=drawn)


@blueprint.get("/set-up-map")
def set_up_map() -> str:
    """A scenario's, by `?name=`, or else that of the game on the table as it now lies."""
    guard.actor().require_referee()
    if "name" in request.args:
        scenario, drawn = _opening_plan()
    else:
        view = snapshot().view
        scenario = view.playing.scenario
        drawn = plan.Plan.of(view.playing.state, view.playing.pose.craft, view.settings)
    return render_template("set_up_map.html", scenario=scenario, plan=drawn)


@blueprint.get("/arrange")
def arrange() -> str:
    guard.actor().require_referee()
    # It raises if there is no game.
    title = snapshot().view.playing.scenario.title
    scene = snapshot().picture.game_scene
    return render_template("arrange.html", scene=scene, title=title, unseen=UNSEEN)


@blueprint.get("/form/feature")
def feature_form() -> str:
    match = guard.view().playing
    feature = find_feature(Table(match.state, no_dice), request.args.get("name", ""))
    return render_template(
        "forms/feature.html",
        match=MatchModel.of(match),
        fields=fields_of(Feature),
        values=feature.model_dump(mode="json"),
    )


@blueprint.get("/form/place")
def place_form() -> str:
    match = guard.view().playing
    craft = find_craft(match.state, request.args.get("name"))
    return render_template(
        "forms/place.html",
        match=MatchModel.of(match),
        fields=fields_of(type(craft), ("x", "y")),
        values=craft.model_dump(mode="json"),
    )
