"""Stands that hands move: choosing them, their length, and ticking them off."""

from dataclasses import replace
from typing import Annotated, Any

from flask import current_app
from pydantic import Field

from ballonet.errors import Refused, require
from ballonet.reading import Model, Name, echo, find_name
from ballonet.rig.calibration import TRUE_MM_PER_INCH
from ballonet.rules.state import MAX_CRAFT
from ballonet.session import chores, stand_choice
from ballonet.session.chores import Chore
from ballonet.session.errors import Forbidden
from ballonet.session.versions import Version
from ballonet.session.view import View
from ballonet_web import guard
from ballonet_web.api.routes import get, post
from ballonet_web.pages import hand_words
from ballonet_web.pages.snapshot import Picture, Snapshots


class StandChoice(Model):
    stands: stand_choice.Answer
    version: Version = None


class Rod(Model):
    rise: Annotated[
        float | None,
        Field(
            ge=2,
            le=118,
            title="Your stands rise by",
            description="From the lowest setting to the highest. Leave it blank if they are tall.",
            json_schema_extra={"unit": "in"},
        ),
    ] = None


class Ticking(Model):
    craft: dict[Name, Version] = Field(
        min_length=1,
        max_length=2 * MAX_CRAFT,
        description="Each craft, with the `version` of its row that you saw, or else null.",
    )
    done: bool = True
    game: int | None = Field(default=None, description="If given, it must be on the table.")


def _picture() -> Picture:
    snapshots: Snapshots = current_app.extensions["snapshots"]
    return snapshots.take().picture


@post("/api/stands/choose", "referee", StandChoice)
def choose_stands(asked: StandChoice) -> None:
    """Say what stands there are. "motors" begins the set-up, and the rest replace the rig file."""
    stand_choice.choose(guard.session(), asked.stands, asked.version)


@post("/api/stands/rod", "referee", Rod)
def set_rod(asked: Rod) -> None:
    """Say how far the hand stands rise, in inches. It moves no motor."""
    rod_mm = asked.rise and round(asked.rise * TRUE_MM_PER_INCH, 3)

    def with_rod(view: View) -> View:
        return replace(view, hands=view.hands.model_copy(update={"rod_mm": rod_mm}))

    guard.session().owner.edit(with_rod)


@get("/api/stands/list", "seat")
def list_chores() -> dict[str, Any]:
    """What hands must do to your stands, and what has been ticked off this turn."""
    actor = guard.actor()
    rows = [row for row in hand_words.rows(_picture()) if actor.commands(row.craft)]
    return {
        "stands": [
            {"craft": row.craft, "text": row.text, "done": row.done, "version": row.version}
            for row in rows
        ]
    }


@post("/api/stands/tick", "seat", Ticking)
def tick(asked: Ticking) -> dict[str, Any]:
    """Tick stands off the list, or put them back on it. A player may tick only his own."""
    picture, actor = _picture(), guard.actor()
    game = picture.view.playing.last.game if asked.game is None else asked.game
    require(picture.chores is not None, "No stand is to be set by hand just now.")
    listed = {chore.craft: chore for chore in picture.chores or ()}
    seen: list[Chore] = []
    changed: list[Chore] = []
    for typed, version in asked.craft.items():
        name = find_name(typed, dict.fromkeys([*listed, *picture.view.craft_names]))
        if name is None:
            raise Refused(f"There is no craft {echo(typed)}.")
        if not actor.commands(name):
            raise Forbidden(f"{name} is not your craft.")
        if chore := listed.get(name):
            (seen if version in (None, chore.version) else changed).append(chore)

    def tick_them(view: View) -> View:
        # A stand that was set by an older row is at neither its last height nor its next.
        view = chores.ticked(view, game, changed, done=False)
        return chores.ticked(view, game, seen, done=asked.done)

    guard.session().owner.edit(tick_them)
    if changed and asked.done:
        names = ", ".join(chore.craft for chore in changed)
        return {"ok": True, "told": f"The list has changed for {names}. Look again, then tick."}
    return {"ok": True}
