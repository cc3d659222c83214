"""A craft, and what its type and the house let it do."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from pydantic import Field

from ballonet.errors import Refused
from ballonet.games.freeplay.house import Counter, CraftType, Gun, House, Number
from ballonet.reading import Name, echo, find_name, suggest
from ballonet.rules import flight, state
from ballonet.rules import table as tables
from ballonet.rules.pose import Shape
from ballonet.rules.state import (
    DERIVED,
    HIDDEN,
    Altitude,
    Bearing,
    Count,
    Record,
    named_in,
    only_if,
    rows_of,
)

Table = tables.Table[House]
StopAt = Annotated[Altitude | None, Field(title="Stop at")]
_Picture = Annotated[Shape, Field(title="Drawn as"), only_if("type", None)]
_Type = Annotated[Name | None, named_in("types")]
_UNTYPED = CraftType()


class Setup(state.Setup):
    type: _Type = None
    heading: Bearing = 0
    kind: _Picture = "balloon"
    crew: Count = 0


class Orders(Record):
    """All that a secret command can change."""

    order: flight.Vertical
    to: float | None
    heading: float
    climbed: int


class Flyer(flight.Aiming):
    to: StopAt = None
    kind: _Picture = "balloon"
    type: _Type = None
    heading: Bearing = 0
    counters: Annotated[dict[Name, Number], rows_of("counter")] = {}  # noqa: RUF012
    climbed: Annotated[Count, Field(title="Moves spent on this climb")] = 0
    #: Its type's. `Game.armament` is given no house to look it up in.
    gun: Annotated[Gun | None, DERIVED] = None
    #: What everyone knows of its orders, from its first secret one until the turn is played.
    known_orders: Annotated[Orders | None, HIDDEN] = None

    def hold(self) -> None:
        super().hold()
        self.climbed = 0


class Rate(NamedTuple):
    """How far one move climbs or dives."""

    amount: float | str
    #: The inches in one of `amount`.
    inches: float


def find_named(thing: str, name: str, known: Mapping[str, object]) -> str:
    """The name as the house spells it."""
    found = find_name(name, known)
    if found is None:
        raise Refused(f"There is no {thing} named {echo(name)}. {suggest(name, known)}")
    return found


def type_of(flyer: Flyer, house: House) -> CraftType:
    return house.types[flyer.type] if flyer.type else _UNTYPED


def counter_of(flyer: Flyer, house: House, name: str) -> Counter:
    return type_of(flyer, house).counters[name]


def ceiling_of(flyer: Flyer, house: House) -> float:
    return house.ceiling_for(type_of(flyer, house))


def rate_of(kind: CraftType, house: House, order: str) -> Rate:
    own = kind.climb if order == "climb" else kind.dive
    return Rate(house.rate, 1) if own is None else Rate(own, house.inches_a_unit)
