"""Stop, and the referee's hand on the rig."""

from typing import Any

from flask import request
from pydantic import Field

from ballonet.reading import Model, Name
from ballonet.rig.driver import NUDGE_MM
from ballonet_web import guard
from ballonet_web.api.play import state
from ballonet_web.api.routes import post

STOP_PATH = "/api/rig/stop"
#: Marks a Stop that the server has already acted on. Doing it again could undo a Resume.
STOPPED_EARLY = "STOPPED.EARLY"


class Stand(Model):
    stand: Name


class Homing(Model):
    stand: Name | None = None


class Nudge(Stand):
    mm: float = Field(ge=-NUDGE_MM, le=NUDGE_MM)


class Button(Model):
    armed: bool


@post(STOP_PATH, "anyone")
def stop() -> dict[str, Any]:
    """Brake everything, and hold it until the referee resumes."""
    if request.environ.get(f"HTTP_{STOPPED_EARLY}") is not True:
        guard.session().stop()
    return state()


@post("/api/rig/resume", "referee")
def resume() -> dict[str, Any]:
    """Release Stop. The stands go on to where the game has them."""
    guard.session().resume()
    return state()


@post("/api/rig/home", "referee", Homing)
def home(homing: Homing) -> dict[str, Any]:
    """Lower stands onto their switches, below every model's floor, then fly them again."""
    guard.session().rig.home(homing.stand)
    return state()


@post("/api/rig/nudge", "referee", Nudge)
def nudge(asked: Nudge) -> None:
    """Move one stand a little, homed or not."""
    guard.session().rig.nudge(asked.stand, asked.mm)


@post("/api/rig/bob", "referee", Stand)
def bob(asked: Stand) -> None:
    """Make a stand show which it is."""
    guard.session().rig.bob(asked.stand)


@post("/api/rig/button", "referee", Button)
def button(asked: Button) -> None:
    """Arm or disarm the Next turn button on the table."""
    guard.session().button_armed = asked.armed
    guard.session().announce()
