"""Small procedures that several rule books have in common."""

from collections.abc import Iterator
from typing import Any, Literal

from ballonet.errors import require
from ballonet.rules.dice import D8
from ballonet.rules.game import Action
from ballonet.rules.geometry import direction, inches
from ballonet.rules.state import Craft, Inches
from ballonet.rules.table import Table

Vertical = Literal["climb", "descend", "hold"]


class Aiming(Craft):
    """A craft whose order may name a height to stop at."""

    order: Vertical = "hold"
    to: Inches | None = None

    def hold(self) -> None:
        self.order, self.to = "hold", None


def give_order(
    craft: Aiming, table: Table[Any], order: Vertical, to: float | None, ceiling: float
) -> None:
    if to is not None:
        here = f"{craft.name} is at {inches(craft.altitude)}."
        require(order != "hold", "An order to hold takes no height.")
        require(to <= ceiling, f"The ceiling is {inches(ceiling)}.")
        if order == "climb":
            require(to > craft.altitude, f"{here} A climb must be to somewhere higher.")
        else:
            require(to < craft.altitude, f"{here} A descent must be to somewhere lower.")
    craft.order, craft.to = order, to
    table.say(craft, f"is ordered to {order}{'' if to is None else f' to {inches(to)}'}.")


def obey(craft: Aiming, start: float, most: float, ceiling: float) -> float:
    """The height that the order reaches from `start`, using no more of `most` than it needs."""
    if craft.order == "climb":
        limit = ceiling if craft.to is None else min(craft.to, ceiling)
        height = max(start, min(start + most, limit))
    elif craft.order == "descend":
        height = min(start, max(start - most, craft.to or 0))
    else:
        height = start
    height = round(max(height, 0), 9)
    if craft.to is not None and (
        height >= craft.to if craft.order == "climb" else height <= craft.to
    ):
        craft.hold()
    return height


def fly_to(craft: Craft, table: Table[Any], altitude: float, *, stand_in: bool = False) -> None:
    """Change height, and say so."""
    change, craft.altitude = altitude - craft.altitude, altitude
    if change:
        way = "rises" if change > 0 else "comes down"
        where = inches(altitude) if altitude else "the ground"
        table.say(craft, f"{way} {inches(abs(change))}, to {where}.", stand_in=stand_in)


def travel(
    craft: Craft,
    table: Table[Any],
    verb: str,
    distance: float,
    toward: float,
    *,
    stand_in: bool = False,
) -> None:
    """Go across the table, and say so."""
    if distance:
        craft.shift(distance, toward)
        table.say(craft, f"{verb} {inches(distance)} {direction(toward)}.", stand_in=stand_in)


def roll_eight_point_wind(table: Table[Any]) -> None:
    """On a d8, 1 blows from the north, and so on clockwise (S1, P10)."""
    point = table.roll(None, "wind_direction", D8, why="its direction")
    table.wind.toward = (180 + 45 * (point - 1)) % 360
    table.say(None, f"It blows to the {direction(table.wind.toward)}.", stand_in=True)


def order_buttons(craft: Craft, *orders: str) -> Iterator[Action]:
    for order in orders or ("climb", "hold", "descend"):
        current = craft.order == order
        yield Action(order.capitalize(), "order", {"order": order}, row="Orders", current=current)


def aimed_orders(craft: Craft, ceiling: float) -> Iterator[Action]:
    """Forms for an order with a height."""
    higher = min(craft.altitude + 10, ceiling)
    yield Action("Climb to…", "order", {"order": "climb", "to": higher}, ask=("to",))
    yield Action("Descend to…", "order", {"order": "descend", "to": 0}, ask=("to",))


def bound_for(craft: Aiming, ceiling: float) -> float | None:
    if craft.order == "hold" or craft.wrecked:
        return None
    return craft.to if craft.to is not None else ceiling if craft.order == "climb" else 0
