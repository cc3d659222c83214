"""Seats, and the table's settings."""

from flask import Response, jsonify, request
from pydantic import Field

from ballonet.reading import Model, Name
from ballonet.session import edits
from ballonet.session.errors import Forbidden
from ballonet.session.seats import new_token
from ballonet.session.settings import Settings
from ballonet.session.view import View
from ballonet_web import guard, rig_words
from ballonet_web.api.routes import post


class Craft(Model):
    craft: Name


class Join(Craft):
    code: str = Field(max_length=40)


class OwnDice(Craft):
    own_dice: bool


class Hanging(Model):
    stand: Name
    craft: Name | None = None


class Manual(Model):
    stand: Name
    manual: bool


def _require_command_of(craft: str) -> None:
    if not guard.actor().commands(craft):
        raise Forbidden("That is not your craft.")


def _stands() -> list[str]:
    return guard.session().rig.stand_names


@post("/api/join", "anyone", Join)
def join(asked: Join) -> Response:
    """Take a craft, with the table's code. The seat comes back as a cookie."""
    session, token, leaving = guard.session(), new_token(), guard.actor().craft
    session.join_limiter.check(asked.code, session.view.code, request.remote_addr or "")
    session.owner.edit(lambda view: edits.seat(view, asked.craft, token, leaving))
    return guard.remember(jsonify(ok=True), "seat", token)


@post("/api/seats/leave", "seat", Craft)
def leave(asked: Craft) -> None:
    """Give up your seat. The referee can unseat anyone."""
    _require_command_of(asked.craft)
    guard.session().owner.edit(lambda view: edits.unseat(view, asked.craft))


@post("/api/seats/dice", "seat", OwnDice)
def own_dice(asked: OwnDice) -> None:
    """Choose whether a craft's player rolls real dice."""
    _require_command_of(asked.craft)
    guard.session().owner.edit(
        lambda view: edits.choose_own_dice(view, asked.craft, asked.own_dice)
    )


@post("/api/seats/code", "referee")
def change_code() -> None:
    """Make a new join code. Those already seated stay."""
    guard.session().owner.edit(edits.new_code)


@post("/api/settings", "referee", Settings)
def settings(asked: Settings) -> dict[str, object] | None:
    """Change the settings that are given. A new scale, north or rest sets stands moving.

    If some stands cannot park or pack, `told` names them.
    """
    session = guard.session()

    def configure(view: View) -> View:
        changes = asked.model_dump(exclude_unset=True, exclude={"rest"})
        return edits.configure(view, changes, _stands())

    if "rest" not in asked.model_fields_set:
        session.owner.edit(configure)
        return None
    session.owner.rest(asked.rest, configure)
    left_up = rig_words.stands_left_up(session.owner.mode, session.rig.status())
    return {"ok": True, "told": left_up} if left_up else None


@post("/api/stands/hang", "referee", Hanging)
def hang(asked: Hanging) -> None:
    """Match a craft to a stand, swapping with whatever hung there. The stands move."""
    guard.session().owner.edit(lambda view: edits.hang(view, asked.stand, asked.craft, _stands()))


@post("/api/stands/manual", "referee", Manual)
def manual(asked: Manual) -> None:
    """Stop driving a stand, to set it by hand; or take it back. It must then be homed."""
    guard.session().owner.edit(
        lambda view: edits.mark_manual(view, asked.stand, asked.manual, _stands())
    )
