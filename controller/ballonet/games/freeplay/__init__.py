"""For any other game with something in the air: no dice and no damage."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from ballonet.errors import require
from ballonet.reading import Name
from ballonet.rules import flight, state
from ballonet.rules.game import Action, Game, Panel
from ballonet.rules.geometry import inches
from ballonet.rules.kinds import LENGTH, Kinds
from ballonet.rules.pose import CraftPose, Shape
from ballonet.rules.state import Count, Inches
from ballonet.rules.table import Table
from ballonet.rules.text import phrase
from ballonet.rules.verbs import Verbs


class House(state.House):
    rate: Annotated[Inches, Field(gt=0, description="How far one move climbs or descends.")] = 1
    ceiling: Annotated[Inches, Field(gt=0, description="The highest that anything flies.")] = 50
    levels: dict[Name, Inches] = Field(
        default={}, max_length=12, description="Named heights, in inches. Each gets a button."
    )


class Setup(state.Setup):
    kind: Shape = "balloon"
    crew: Count = 0


class Flyer(flight.Aiming):
    kind: Shape = "balloon"


verbs = Verbs()
kinds = Kinds()

HEIGHT_SET = kinds.declare("height_set", "{craft} goes to {altitude}.", altitude=LENGTH)


def _check_height(altitude: float, house: House) -> None:
    require(altitude <= house.ceiling, phrase("The ceiling is {}.", inches(house.ceiling)))


@verbs.command()
def order(
    flyer: Flyer, table: Table[House], *, order: flight.Vertical, to: Inches | None = None
) -> None:
    """Set the standing order, with a height to stop at if you like."""
    flight.give_order(flyer, table, order, to, table.house.ceiling)


@verbs.command()
def set_altitude(flyer: Flyer, table: Table[House], *, altitude: Inches) -> None:
    """Go to a height at once."""
    _check_height(altitude, table.house)
    flyer.altitude = altitude
    table.tell(HEIGHT_SET, flyer, altitude=altitude)


class Freeplay(Game[House, Flyer]):
    title = "Free play"
    credit = "Ballonet's own rules, for any game with something in the air."
    house, setup, craft, verbs = House, Setup, Flyer, verbs
    event_kinds = kinds

    def launch(self, setup: Setup, table: Table[House]) -> Flyer:
        _check_height(setup.altitude, table.house)
        return Flyer(**dict(setup))

    def move(self, craft: Flyer, table: Table[House]) -> None:
        house = table.house
        flight.fly_to(craft, table, flight.obey(craft, craft.altitude, house.rate, house.ceiling))

    def actions(self, craft: Flyer, table: Table[House]) -> Iterator[Action]:
        yield from flight.order_buttons(craft)
        for name, height in table.house.levels.items():
            here = craft.altitude == height
            yield Action(
                name,
                "set_altitude",
                {"altitude": height},
                row="Levels",
                current=here,
                id=f"level-{name}",
            )
        yield from flight.aimed_orders(craft, table.house.ceiling)
        yield Action("Set height…", "set_altitude", {"altitude": 0}, ask=("altitude",))

    def pose(self, craft: Flyer, table: Table[House]) -> CraftPose:
        bound = flight.bound_for(craft, table.house.ceiling)
        return replace(super().pose(craft, table), shape=craft.kind, bound_for=bound)

    def reference(self, house: House) -> Iterator[Panel]:
        yield Panel(
            "Flight",
            [
                f"Climb and Descend move a craft {inches(house.rate)} a move, between the table "
                f"and {inches(house.ceiling)}. An order stands until it is changed.",
                "Set height acts at once. The wind is the referee's, and moves nothing.",
            ],
        )
        if house.levels:
            levels = [(name, inches(height)) for name, height in house.levels.items()]
            yield Panel("Levels", rows=[("Level", "Height"), *levels])


GAME = Freeplay()
