"""The Pallone's state, set-up and house rules."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from ballonet.rules import state, table
from ballonet.rules.state import DERIVED, HIDDEN, Bearing, Count, Record, ruling, stand_in

Band = Literal["landed", "very_low", "low", "medium", "high", "altitude"]
Keep = Literal["highest", "lowest", "ask"]

BANDS: tuple[Band, ...] = get_args(Band)
BAND_HEIGHT = 4
WINDS = ("calm", "light", "airy", "fresh", "strong")
FULL_LOAD, PASSENGER_LB, BAGS = 1500, 375, 10

_Rating = Annotated[int, Field(ge=0, le=9)]
_Few = Annotated[int, Field(ge=0, le=99)]
_Pounds = Annotated[float, Field(ge=0, le=100_000, json_schema_extra={"unit": "lb"})]
_Courses = Annotated[list[Annotated[int, Field(ge=0, le=12)]], Field(min_length=5, max_length=5)]


class House(state.House):
    gentle_lift_loss: Annotated[
        bool, ruling("Damage leaves it lifting 1,000 lb and then 500, not 500 and then none (P8).")
    ] = False
    template: Annotated[
        list[_Courses],
        Field(min_length=len(WINDS), max_length=len(WINDS)),
        stand_in(
            "The dice that count (P11). One row for each wind, from calm to strong; across it, "
            "courses 0°, 45°, 90°, 135° and 180° off downwind."
        ),
    ] = [[max(speed - off, 0) for off in range(5)] for speed in range(len(WINDS))]  # noqa: RUF012


class Setup(state.Setup):
    band: Band = "landed"
    pilot_rating: _Rating = 0
    passengers: _Few = 0
    cargo: _Pounds = 0
    loose_items: _Few = 0


class Change(Record):
    """A change of band that is on its way."""

    way: Literal[-1, 1]
    turn: int


class Balloon(state.Craft):
    altitude: Annotated[float, DERIVED] = 0
    order: Annotated[str, DERIVED] = "hold"
    crew: _Few = 1
    band: Band = "landed"
    pilot_rating: _Rating = 0
    passengers: _Few = 0
    cargo: _Pounds = 0
    loose_items: _Few = 0
    damage: Count = 0
    ballast: Count = BAGS
    load: Annotated[float, DERIVED] = 0
    capacity: Annotated[float, DERIVED] = FULL_LOAD
    spilled: bool = False
    #: None is downwind.
    course: Bearing | None = None
    keep: Keep = "highest"
    free: bool = False
    waiting: Annotated[tuple[Change, ...], HIDDEN] = ()
    ordered: Annotated[bool, HIDDEN] = False
    bags_dropped: Annotated[Count, HIDDEN] = 0
    kept_a_one: Annotated[bool, HIDDEN] = False

    @property
    def overloaded(self) -> bool:
        return self.load > self.capacity


Table = table.Table[House]
