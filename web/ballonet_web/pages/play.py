"""The phone page, its forms, the big screen, and getting a seat."""

from flask import make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ballonet.errors import Rejected
from ballonet.rules.engine import find_craft
from ballonet.rules.state import Wind
from ballonet.session.errors import Conflict, Forbidden, TooFast
from ballonet_web import addresses, guard
from ballonet_web.pages.common import blueprint, snapshot
from ballonet_web.pages.model import MatchModel


@blueprint.get("/")
def phone() -> ResponseReturnValue:
    scene = snapshot().picture.game_scene
    if scene is None and guard.actor().referee:
        return redirect("/games")
    return render_template("phone.html", scene=scene)


@blueprint.get("/screen")
def screen() -> str:
    scene, address = snapshot().picture.screen_scene, addresses.for_phones(request.host)
    return render_template("screen.html", scene=scene, address=address)


@blueprint.get("/banners")
def banners() -> str:
    """What a page that does not change follows in place of itself."""
    return render_template("base.html")


@blueprint.get("/form/action")
def action_form() -> str:
    match = guard.session().view.playing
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
            return render_template("forms/action.html", craft=name, offer=offer)
    raise Conflict(f"{name or 'The table'} cannot do that any more.")


@blueprint.get("/form/adjust")
def adjust_form() -> str:
    craft = find_craft(guard.session().view.playing.state, request.args.get("craft"))
    names = request.args.get("only") and ("x", "y")
    values = craft.model_dump(mode="json")
    return render_template(
        "forms/adjust.html", craft=craft.name, model=type(craft), values=values, names=names or None
    )


@blueprint.get("/form/<any(wind, house, craft):which>")
def table_form(which: str) -> str:
    match = MatchModel.of(snapshot().view.playing)
    return render_template(f"forms/{which}.html", match=match, Wind=Wind)


@blueprint.get("/join")
def join() -> ResponseReturnValue:
    code = request.args.get("code", "")
    try:
        if code:
            guard.session().join_limiter.check(
                code, snapshot().view.code, request.remote_addr or ""
            )
    except Rejected as error:
        status = 429 if isinstance(error, TooFast) else 403
        return render_template("join.html", code="", problem=str(error)), status
    scene = snapshot().picture.game_scene
    return render_template("join.html", code=code, problem=None, scene=scene)


@blueprint.get("/referee")
def referee() -> ResponseReturnValue:
    key = request.args.get("key", "").strip()
    if not guard.session().identify(key).referee:
        raise Forbidden("That is not the referee's key. Scan the code on the referee's card.")
    # The redirect takes the key out of the address bar, where a player could read it.
    return guard.remember(make_response(redirect("/")), "referee", key)
