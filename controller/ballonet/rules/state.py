"""The state that every rule set has."""

import itertools
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field

from ballonet.reading import Model, Name
from ballonet.rules.geometry import offset
from ballonet.rules.ground.contest import Contest
from ballonet.rules.ground.features import Feature
from ballonet.rules.quantities import (
    DERIVED,
    HIDDEN,
    Altitude,
    Bearing,
    Coordinate,
    Count,
    Hits,
    Inches,
    Record,
    named_in,
    only_if,
    part_labels,
    rows_of,
    ruling,
    stand_in,
)

__all__ = [
    "DERIVED",
    "HIDDEN",
    "MAX_CRAFT",
    "Altitude",
    "AnyState",
    "Bearing",
    "C",
    "Coordinate",
    "Count",
    "Craft",
    "H",
    "Hits",
    "House",
    "Inches",
    "Record",
    "Setup",
    "State",
    "Wind",
    "named_in",
    "only_if",
    "part_labels",
    "rows_of",
    "ruling",
    "stand_in",
]

MAX_CRAFT = 24


def is_derived(model: type[Record], name: str) -> bool:
    extra = model.model_fields[name].json_schema_extra
    return isinstance(extra, dict) and "derived" in extra


class House(Model):
    steady_wind: Annotated[bool, Field(description="No wind is rolled after the opening.")] = False


STRONGEST_WIND = 200
WindSpeed = Annotated[float, Field(ge=0, le=STRONGEST_WIND)]


class Wind(Model):
    toward: Annotated[Bearing, Field(description="Where it blows to: 0 is north, and 90 east.")] = 0
    speed: WindSpeed = 0


SideName = Annotated[Name | None, Field(description="If blank, it is a side of its own.")]
Autopilot = Annotated[bool, Field(title="Flown by the computer")]


class Setup(Model):
    name: Name
    altitude: Altitude = 0
    x: Annotated[Coordinate, Field(title="East of centre")] = 0
    y: Annotated[Coordinate, Field(title="North of centre")] = 0


class Craft(Record):
    """The fields that every rule set reports. How a craft flies is its game's affair."""

    name: Annotated[str, DERIVED]
    altitude: Altitude = 0
    x: Annotated[Coordinate, Field(title="East of centre")] = 0
    y: Annotated[Coordinate, Field(title="North of centre")] = 0
    order: str = "hold"
    crew: Count = 0
    wrecked: bool = False
    moved: bool = False
    side: SideName = None
    autopilot: Autopilot = False

    @property
    def aloft(self) -> bool:
        return self.altitude > 0

    @property
    def is_stuck(self) -> bool:
        """Nothing moves it, and it spends its next move on `Game.work_free`."""
        return False

    @property
    def has_hands(self) -> bool:
        """Someone is alive aboard, for the rules that need hands or eyes."""
        return self.crew > 0

    @property
    def can_move(self) -> bool:
        return not self.wrecked

    def shift(self, distance: float, toward: float) -> None:
        east, north = offset(distance, toward)
        self.x, self.y = round(self.x + east, 9), round(self.y + north, 9)


H = TypeVar("H", bound=House)
C = TypeVar("C", bound=Craft)


class State(Record, Generic[H, C]):
    turn: int = 1
    wind: Wind = Field(default_factory=Wind)
    house: H
    craft: dict[str, C] = Field(default_factory=dict)
    #: Each craft's number in the pictures, once one has been removed and their order cannot say.
    numbers: dict[str, int] = Field(default_factory=dict)
    #: The craft that have been given one of a player's commands this turn.
    ordered: list[str] = Field(default_factory=list)
    ground: dict[str, Feature] = Field(default_factory=dict)
    contest: Contest = Field(default_factory=Contest)
    #: Points, by side. Every side is here.
    score: dict[str, int] = Field(default_factory=dict)
    over: bool = False
    winners: list[str] = Field(default_factory=list)

    def numbered(self) -> dict[str, int]:
        """A number for each craft, which gives it its colour. It keeps it when others leave."""
        taken = set(self.numbers.values())
        free = (number for number in itertools.count() if number not in taken)
        return {
            name: self.numbers[name] if name in self.numbers else next(free) for name in self.craft
        }


AnyState = State[Any, Any]
