"""Seats, and the table's settings."""

from dataclasses import replace

from flask import Response, jsonify, request
from pydantic import Field

from ballonet.reading import Model, Name
from ballonet.session.errors import Forbidden
from ballonet.session.seats import new_code
from ballonet.session.settings import Settings
from ballonet_web import guard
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


def _toggled(names: tuple[str, ...], name: str, present: bool) -> list[str]:
    return [other for other in names if other != name] + [name] * present


@post("/api/join", "anyone", Join)
def join(asked: Join) -> Response:
    """Take a craft, with the table's code. The seat comes back as a cookie."""
    session = guard.session()
    session.admit(asked.code, request.remote_addr or "")
    token = session.seat(asked.craft, leaving=guard.actor().craft)
    return guard.remember(jsonify(ok=True), "seat", token)


@post("/api/seats/leave", "seat", Craft)
def leave(asked: Craft) -> None:
    """Give up your seat. The referee can unseat anyone."""
    _require_command_of(asked.craft)
    guard.session().unseat(asked.craft)


@post("/api/seats/dice", "seat", OwnDice)
def own_dice(asked: OwnDice) -> None:
    """Choose whether a craft's player rolls real dice."""
    _require_command_of(asked.craft)
    guard.session().configure(
        lambda now: {"own_dice_craft": _toggled(now.own_dice_craft, asked.craft, asked.own_dice)}
    )


@post("/api/seats/code", "referee")
def change_code() -> None:
    """Make a new join code. Those already seated stay."""
    guard.session().change(lambda view: replace(view, code=new_code()))


@post("/api/settings", "referee", Settings)
def settings(asked: Settings) -> None:
    """Change the settings that are given. A new scale, north or rest sets stands moving."""
    guard.session().configure(lambda now: asked.model_dump(exclude_unset=True))


@post("/api/stands/hang", "referee", Hanging)
def hang(asked: Hanging) -> None:
    """Match a craft to a stand, swapping with whatever hung there. The stands move."""

    def swapped(now: Settings) -> dict[str, object]:
        displaced = now.stands.get(asked.stand)
        stands = {s: displaced if c and c == asked.craft else c for s, c in now.stands.items()}
        return {"stands": stands | {asked.stand: asked.craft}}

    guard.session().configure(swapped)


@post("/api/stands/manual", "referee", Manual)
def manual(asked: Manual) -> None:
    """Stop driving a stand, and show its height to be set by hand; or take it back."""
    guard.session().configure(
        lambda now: {"manual": _toggled(now.manual, asked.stand, asked.manual)}
    )
