"""The forms that open over the game's page."""

from typing import Annotated

from flask import render_template, request
from pydantic import Field

from ballonet.reading import Model, Name
from ballonet.rules.engine import find_craft
from ballonet.rules.game import Action
from ballonet.rules.ground.shots import find_piece
from ballonet.rules.offers import Offer
from ballonet.rules.registry import find_command
from ballonet.rules.state import Hits
from ballonet.rules.table import Table
from ballonet.rules.trial import no_dice
from ballonet.rules.wind import wind_of
from ballonet.session.errors import Conflict
from ballonet_web import guard
from ballonet_web.api.seats import PlayerName
from ballonet_web.pages.common import blueprint, snapshot
from ballonet_web.pages.firing import shots_of
from ballonet_web.pages.forms import ActionForm, fields_of
from ballonet_web.pages.model import MatchModel
from ballonet_web.pages.place_words import table_extent


@blueprint.get("/form/action")
def action_form() -> str:
    match = guard.view().playing
    wanted, label = request.args.get("action"), request.args.get("label")
    if wanted is not None and "craft" not in request.args:
        name, offers = None, match.table_offers
    else:
        name = find_craft(match.state, request.args.get("craft")).name
        offers = list(match.briefing(name).offers)
    if wanted is None:
        # Links made before actions had ids name them by label.
        wanted = next((offer.action.id for offer in offers if offer.action.label == label), None)
    for offer in offers:
        if offer.action.id == wanted:
            command = find_command(match.game, offer.action.do)
            return render_template(
                "forms/action.html",
                match=MatchModel.of(match),
                craft=name,
                offer=offer,
                asked=ActionForm.of(offer),
                exact=command and command.exact_revision,
            )
    raise Conflict(f"{name or 'The table'} cannot do that any more.")


class _Shot(Model):
    """One shot, at the part that you choose (G7)."""

    at: Annotated[Name, Field(title="Fire on")]
    target: Annotated[Name, Field(title="Part of a craft")] = "envelope"
    hits: Annotated[
        Hits | None, Field(description="From your own chart. If blank, the dice are rolled.")
    ] = None


@blueprint.get("/form/fire")
def fire_form() -> str:
    match = snapshot().view.playing
    gun = find_piece(Table(match.state, no_dice), request.args.get("gun", ""))
    targets = [shot.target for shot in shots_of(match.game, match.state, gun) if not shot.refusal]
    if not targets:
        raise Conflict(f"{gun.name} has nothing that it can fire on.")
    ask = ("at", "target", "hits") if guard.actor().referee else ("at", "target")
    options = {"at": targets, "target": match.game.fire_targets}
    offer = Offer(Action("Fire", "fire", ask=ask, options=options), _Shot, True, {})
    return render_template(
        "forms/action.html",
        match=MatchModel.of(match),
        craft=gun.name,
        offer=offer,
        asked=ActionForm.of(offer),
        exact=False,
    )


@blueprint.get("/form/adjust")
def adjust_form() -> str:
    view = guard.view()
    match = view.playing
    craft = find_craft(match.state, request.args.get("craft"))
    only_place = bool(request.args.get("only"))
    names = match.game.adjustable(craft, Table(match.state, no_dice))
    return render_template(
        "forms/adjust.html",
        match=MatchModel.of(match),
        craft=craft.name,
        fields=fields_of(type(craft), ("x", "y") if only_place else names),
        extent=table_extent(view.in_force) if only_place else None,
        values=craft.model_dump(mode="json"),
    )


@blueprint.get("/form/name")
def name_form() -> str:
    seat = guard.actor().seat
    if seat is None:
        raise Conflict("Take a seat first.")
    name = guard.view().names_by_seat.get(seat)
    return render_template("forms/name.html", seat=seat, name=name, PlayerName=PlayerName)


@blueprint.get("/form/<any(wind, house, craft):which>")
def table_form(which: str) -> str:
    match = MatchModel.of(snapshot().view.playing)
    return render_template(f"forms/{which}.html", match=match, Wind=wind_of(match.game))
