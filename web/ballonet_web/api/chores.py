"""The list of things for hands to do."""

from typing import Any

from pydantic import Field

from ballonet.errors import Refused, require
from ballonet.reading import Model, Name, echo, find_name
from ballonet.rules.state import MAX_CRAFT
from ballonet.session import chores
from ballonet.session.chores import Chore
from ballonet.session.errors import Forbidden
from ballonet.session.versions import Version
from ballonet_web import guard
from ballonet_web.api.routes import get, post
from ballonet_web.pages import hand_words
from ballonet_web.pages.common import snapshot


class Ticking(Model):
    craft: dict[Name, Version] = Field(
        min_length=1,
        max_length=2 * MAX_CRAFT,
        description="Each craft, with the `version` of its row that you saw, or else null.",
    )
    done: bool = True
    game: int | None = Field(default=None, description="If given, it must be on the table.")


def _text(row: hand_words.Row) -> str:
    is_moving = row.motor is not None and not snapshot().at_rest[row.motor]
    return row.hands_off if is_moving else row.text


@get("/api/stands/list", "seat")
def list_chores() -> dict[str, Any]:
    """What hands must do to your stands, and what has been ticked off this turn."""
    actor = guard.actor()
    rows = [row for row in hand_words.rows(snapshot().picture) if actor.commands(row.craft)]
    return {
        "stands": [
            {
                "craft": row.craft,
                "text": _text(row),
                "done": row.done,
                "version": row.version,
            }
            for row in rows
        ]
    }


@post("/api/stands/tick", "seat", Ticking)
def tick(asked: Ticking) -> dict[str, Any]:
    """Tick stands off the list, or put them back on it. A player may tick only his own."""
    picture, actor = snapshot().picture, guard.actor()
    game = picture.view.playing.last.game if asked.game is None else asked.game
    require(picture.chores is not None, "No stand is to be set by hand just now.")
    listed = {chore.craft: chore for chore in picture.chores or ()}
    seen: list[Chore] = []
    changed: list[str] = []
    for typed, version in asked.craft.items():
        name = find_name(typed, dict.fromkeys([*listed, *picture.view.craft_names]))
        if name is None:
            raise Refused(f"There is no craft {echo(typed)}.")
        if not actor.commands(name):
            raise Forbidden(f"{name} is not your craft.")
        if name in listed and version in (None, listed[name].version):
            seen.append(listed[name])
        elif name in listed or version:
            changed.append(name)

    guard.session().owner.edit(lambda v: chores.ticked(v, game, seen, changed, done=asked.done))
    if changed and asked.done:
        names = ", ".join(changed)
        return {"ok": True, "told": f"The list has changed for {names}. Look again, then tick."}
    return {"ok": True}
