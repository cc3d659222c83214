"""Dragging a craft on the map to where its model is."""

from ballonet.rules.engine import find_craft
from ballonet.rules.geometry import height
from ballonet.rules.step import Step
from ballonet.rules.text import Text, phrase
from ballonet.session import commands
from ballonet.session.errors import Unconfirmed
from ballonet.session.settings import Point
from ballonet.session.view import View


def _height_shown(view: View, name: str) -> float | None:
    """None if it is off the table, and so parked."""
    pose = next(pose for pose in view.playing.pose.craft if pose.name == name)
    return pose.altitude if view.in_force.on_table(pose) else None


def place_craft(
    view: View, craft: str, place: Point, revision: int | None, *, stand_may_move: bool
) -> View:
    """A hand is likely to be on the model, so its stand moves only after a question.

    Call it inside the journal's transaction, which the question rolls back.
    """
    name = find_craft(view.playing.state, craft).name
    step = Step("adjust", name, {"set": {"x": place[0], "y": place[1]}, "already_there": True})
    after = commands.give_as_referee(view, step, revision)
    shown = _height_shown(after, name)
    if stand_may_move or shown == _height_shown(view, name):
        return after
    effect = Text("is off the table, and its stand will park")
    if shown is not None:
        effect = phrase("will go to {}", height(shown))
    question = phrase("There, {} {}. Are hands clear?", name, effect)
    raise Unconfirmed(question, "Yes: the stand will move", {"stand_may_move": True})
