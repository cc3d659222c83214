"""Saying what stands the table has."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from ballonet.reading import Model
from ballonet.rig.calibration import TRUE_MM_PER_INCH
from ballonet.session import stand_choice
from ballonet.session.versions import Version
from ballonet.session.view import View
from ballonet_web import guard
from ballonet_web.api.routes import post


class StandChoice(Model):
    stands: stand_choice.Answer
    version: Version = None


class Rod(Model):
    rise: Annotated[
        float | None,
        Field(
            ge=2,
            le=118,
            title="How far your stands rise",
            description="From the lowest setting to the highest. Blank is up to 50 in.",
            json_schema_extra={"unit": "in"},
        ),
    ] = None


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
