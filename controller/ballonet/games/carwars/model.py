"""The state, set-up and house rules of Car Wars balloons and airships."""

from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from ballonet.games.carwars.charts import Frame, Gas, Hull, Plant, Size
from ballonet.games.carwars.stock import StockName
from ballonet.reading import Name, Prose
from ballonet.rules import state, table
from ballonet.rules.flight import Aiming
from ballonet.rules.state import DERIVED, HIDDEN, Bearing, Count, Inches, stand_in

MPH_AN_INCH = 10
#: These rules have no ceiling. This is only the limit of a length.
CEILING = 100_000

Weapon = Literal["plain", "burst", "flame", "laser", "incendiary", "sidearm"]
Side = Literal["left", "right"]
Pounds = Annotated[float, Field(ge=0, le=1e6, json_schema_extra={"unit": "lb"})]
Mph = Annotated[float, Field(ge=0, le=1e5, json_schema_extra={"unit": "mph"})]
_Armour = Annotated[dict[Name, Count], Field(max_length=12)]
_Notes = Annotated[list[Prose], Field(max_length=60), HIDDEN]

#: There are few hulls, and each keeps its figures once they are worked out.
_hull = cache(Hull)


class House(state.House):
    cell_lift: Annotated[
        Pounds, stand_in("One gas cell's lift. Both stock balloons fit this figure (W5).")
    ] = 125
    cell_dp: Annotated[int, Field(ge=1, le=99), stand_in("One gas cell's DP (W5).")] = 3
    tether_weight: Annotated[Pounds, stand_in("The weight of an inch of tether (W7).")] = 25
    semi_rigid_dp: Annotated[
        float,
        Field(gt=0, le=1),
        stand_in("A semi-rigid envelope's share of a rigid one's DP, rounded up (W11)."),
    ] = 0.5
    braking: Annotated[Mph, stand_in("The most speed that an airship sheds in a turn (W16).")] = 15
    climb_rate: Annotated[Inches, stand_in("An airship's climb in one move (W18).")] = 0.5
    dive_rate: Annotated[Inches, stand_in("An airship's dive in one move (W18).")] = 0.5
    climb_cost: Annotated[Inches, stand_in("The distance that a climbing move loses (W18).")] = 1


class Setup(state.Setup):
    """Name a stock design, or give a balloon's or an airship's own fields."""

    altitude: Inches | None = None  # type: ignore[assignment]
    design: StockName | None = None
    kind: Literal["balloon", "airship"] | None = None
    weight: Pounds | None = None
    crew: Count | None = None
    cells: Annotated[int, Field(ge=1, le=999)] | None = None
    tether: Inches | None = None
    size: Size | None = None
    plant: Plant | None = None
    frame: Frame | None = None
    gas: Gas | None = None
    spaces: Annotated[float, Field(ge=0, le=10_000)] | None = None
    speed: Mph | None = None
    heading: Bearing | None = None
    inflated: Annotated[bool | None, HIDDEN] = None
    armour: Annotated[_Armour | None, HIDDEN] = None
    notes: Annotated[_Notes | None, HIDDEN] = None


class Craft(Aiming):
    weight: Pounds
    sink_mph: Annotated[float, DERIVED] = 0
    impact_mph: Mph = 0
    counter: Annotated[float, DERIVED] = 0
    armour: _Armour = {}  # noqa: RUF012
    notes: _Notes = []  # noqa: RUF012


class Balloon(Craft):
    kind: Annotated[Literal["balloon"], DERIVED] = "balloon"
    cells: Count
    built_cells: Count
    #: Damage to the cell that is next to go.
    cell_damage: Count = 0
    tether: Inches
    tethered: bool = True
    lift: Annotated[float, DERIVED] = 0
    load: Annotated[float, DERIVED] = 0


class Airship(Craft):
    kind: Annotated[Literal["airship"], DERIVED] = "airship"
    order: Literal["climb", "descend", "hold", "inflate"] = "hold"  # type: ignore[assignment]
    crew: Count = 1
    size: Size
    plant: Plant
    frame: Frame = "rigid"
    gas: Gas = "helium"
    spaces: float = 0
    inflated: bool = True
    speed: Mph = 0
    heading: Bearing = 0
    power: bool = True
    envelope_dp: Count = 0
    propeller_dp: tuple[Count, Count, Count, Count] = (0, 0, 0, 0)
    burning: bool = False
    fire_penalty: int = Field(default=0, ge=-99, le=0)
    can_fire: bool = True
    propellers: Annotated[int, DERIVED] = 4
    handling: Annotated[int, DERIVED] = 0
    acceleration: Annotated[int, DERIVED] = 0
    top_speed: Annotated[float, DERIVED] = 0
    max_weight: Annotated[int, DERIVED] = 0
    base_price: Annotated[int, DERIVED] = 0
    cylinders: Annotated[int, DERIVED] = 0
    speed_was: Annotated[Mph, HIDDEN] = 0
    gained_last_turn: Annotated[Mph, HIDDEN] = 0
    moves_inflating: Annotated[Count, HIDDEN] = 0
    moves_falling: Annotated[Count, HIDDEN] = 0
    next_fire_penalty: Annotated[int, Field(ge=-99, le=0), HIDDEN] = 0
    spinning: Annotated[Side | None, HIDDEN] = None

    @property
    def hull(self) -> Hull:
        return _hull(self.size, self.frame, self.gas, self.plant)

    @property
    def powered(self) -> bool:
        return self.power and self.propellers > 0

    @property
    def can_move(self) -> bool:
        return not self.wrecked or self.aloft


Table = table.Table[House]
