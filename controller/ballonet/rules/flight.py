"""Small procedures that several rule books have in common."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal

from ballonet.errors import Refused, require
from ballonet.rules.dice import D8
from ballonet.rules.game import Action
from ballonet.rules.geometry import height
from ballonet.rules.shared_events import DESCENDED, ORDERED, ROSE, TRAVELLED, WIND_TURNED
from ballonet.rules.state import Altitude, Craft
from ballonet.rules.table import Table
from ballonet.rules.text import phrase

__all__ = [
    "Aiming",
    "Vertical",
    "aimed_orders",
    "bound_for",
    "fly_to",
    "give_order",
    "obey",
    "order_buttons",
    "roll_eight_point_wind",
    "travel",
]

Vertical = Literal["climb", "descend", "hold"]


class Aiming(Craft):
    """A craft whose order may name a height to stop at."""

    order: Vertical = "hold"
    to: Altitude | None = None

    def hold(self) -> None:
        self.order, self.to = "hold", None


def give_order(
    craft: Aiming, table: Table[Any], order: Vertical, to: float | None, ceiling: float
) -> None:
    if to is not None:
        require(order != "hold", "An order to hold takes no height.")
        # Worded only when refused, since this is tried for every craft in every turn.
        if to > ceiling:
            raise Refused(phrase("The ceiling is {}.", height(ceiling)))
        if order == "climb" and to <= craft.altitude:
            raise _wrong_way(craft, "A climb must be to somewhere higher.")
        if order != "climb" and to >= craft.altitude:
            raise _wrong_way(craft, "A descent must be to somewhere lower.")
    craft.order, craft.to = order, to
    table.tell(ORDERED, craft, order=order, to=to)


def _wrong_way(craft: Craft, rule: str) -> Refused:
    return Refused(phrase("{} is at {}. {}", craft.name, height(craft.altitude), rule))


def obey(craft: Aiming, start: float, most: float, ceiling: float) -> float:
    """The height that the order reaches from `start`, using no more of `most` than it needs."""
    if craft.order == "climb":
        limit = ceiling if craft.to is None else min(craft.to, ceiling)
        reached = max(start, min(start + most, limit))
    elif craft.order == "descend":
        reached = min(start, max(start - most, craft.to or 0))
    else:
        reached = start
    reached = round(max(reached, 0), 9)
    if craft.to is not None and (
        reached >= craft.to if craft.order == "climb" else reached <= craft.to
    ):
        craft.hold()
    return reached


def fly_to(craft: Craft, table: Table[Any], altitude: float, *, stand_in: bool = False) -> None:
    """Change height, and say so."""
    change, craft.altitude = altitude - craft.altitude, altitude
    if change:
        kind = ROSE if change > 0 else DESCENDED
        table.tell(kind, craft, distance=abs(change), altitude=altitude, stand_in=stand_in)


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
        table.tell(
            TRAVELLED, craft, verb=verb, distance=distance, toward=toward % 360, stand_in=stand_in
        )


def roll_eight_point_wind(table: Table[Any], *, stand_in: bool = True) -> None:
    """On a d8, 1 blows from the north, and so on clockwise (S1, P10)."""
    point = table.roll(None, "wind_direction", D8, why="its direction")
    table.wind.toward = (180 + 45 * (point - 1)) % 360
    table.tell(WIND_TURNED, None, toward=table.wind.toward, stand_in=stand_in)


def order_buttons(craft: Craft, *orders: str) -> Iterator[Action]:
    for order in orders or ("climb", "hold", "descend"):
        yield _order_button(order, current=craft.order == order, aloft=craft.aloft)


@lru_cache(maxsize=64)
def _order_button(order: str, *, current: bool, aloft: bool) -> Action:
    label, fields = order.capitalize(), {"order": order}
    withheld = "It is on the ground." if order in ("descend", "winch") and not aloft else ""
    return Action(
        label, "order", fields, row="Orders", current=current, role="order", withheld=withheld
    )


def aimed_orders(craft: Craft, ceiling: float) -> Iterator[Action]:
    """Forms for an order with a height."""
    higher = min(craft.altitude + 10, ceiling)
    yield Action("Climb to…", "order", {"order": "climb", "to": higher}, ask=("to",))
    if craft.aloft:
        yield Action("Descend to…", "order", {"order": "descend", "to": 0}, ask=("to",))


def bound_for(craft: Aiming, ceiling: float) -> float | None:
    if craft.order == "hold" or craft.wrecked:
        return None
    return craft.to if craft.to is not None else ceiling if craft.order == "climb" else 0
