"""Orders and moves: F2 to F4, and the record of orders that F7 keeps."""

import math

from ballonet.errors import Refused, require
from ballonet.games.freeplay import amounts, events
from ballonet.games.freeplay.house import House
from ballonet.games.freeplay.model import Flyer, Orders, StopAt, Table, ceiling_of, rate_of, type_of
from ballonet.rules import flight, interplay
from ballonet.rules.geometry import height
from ballonet.rules.state import Altitude, Bearing
from ballonet.rules.text import phrase
from ballonet.rules.verbs import Verbs

verbs = Verbs()

SECRET_COMMANDS = ("order", "helm")


def check_height(flyer: Flyer, house: House, altitude: float) -> None:
    ceiling = ceiling_of(flyer, house)
    if altitude > ceiling:
        raise Refused(phrase("The ceiling is {}.", height(ceiling)))


def _keep_known_orders(flyer: Flyer, house: House) -> None:
    if house.secret_orders and flyer.known_orders is None:
        flyer.known_orders = Orders(**flyer.model_dump(include=set(Orders.model_fields)))


@verbs.command()
def order(flyer: Flyer, table: Table, *, order: flight.Vertical, to: StopAt = None) -> None:
    """Set the standing order, with a height to stop at if you like."""
    _keep_known_orders(flyer, table.house)
    flight.give_order(flyer, table, order, to, ceiling_of(flyer, table.house))
    if order != "climb":
        flyer.climbed = 0


@verbs.command()
def helm(flyer: Flyer, table: Table, *, heading: Bearing) -> None:
    """Set the heading: 0 is north, and 90 east."""
    has_speed = type_of(flyer, table.house).speed is not None
    require(has_speed, f"{flyer.name} has no speed, so it cannot be steered (F4).")
    _keep_known_orders(flyer, table.house)
    flyer.heading = heading
    table.tell(events.STEERED, flyer, heading=heading)


@verbs.command()
def set_altitude(flyer: Flyer, table: Table, *, altitude: Altitude) -> None:
    """Go to a height at once."""
    check_height(flyer, table.house, altitude)
    flyer.altitude = altitude
    table.tell(events.HEIGHT_SET, flyer, altitude=altitude)


def roll_amount(
    flyer: Flyer | None, table: Table, name: str, amount: float | str, why: str
) -> float:
    if not isinstance(amount, str):
        return amount
    return max(amounts.read_throw(amount).roll(flyer, table, name, why), 0)


def reached(flyer: Flyer, house: House, most: float) -> float:
    """The height that its order reaches with no more than this. The craft is not changed."""
    return flight.obey(flyer.model_copy(), flyer.altitude, most, ceiling_of(flyer, house))


def bound_for(flyer: Flyer, house: House) -> float | None:
    """Where its order ends, which the ceiling may have cut short since it was given."""
    if flyer.wrecked or flyer.order == "hold":
        return None
    end = reached(flyer, house, math.inf)
    return None if end == flyer.altitude else end


def moves_left_in_climb(flyer: Flyer, house: House) -> int:
    """Counting the coming move. At 1, that move changes its height."""
    if flyer.order != "climb":
        return 1
    return max(type_of(flyer, house).moves_to_climb - flyer.climbed, 1)


def _change_height(flyer: Flyer, table: Table) -> None:
    house, most = table.house, 0.0
    if bound_for(flyer, house) is not None:
        left = moves_left_in_climb(flyer, house) - 1
        if left:
            flyer.climbed += 1
            # After an early move, this would tell an order that nothing else has shown.
            if not house.secret_orders:
                table.tell(events.CLIMBING, flyer, left=left)
            return
        rate = rate_of(type_of(flyer, house), house, flyer.order)
        most = roll_amount(flyer, table, flyer.order, rate.amount, f"to {flyer.order}")
        most *= rate.inches
    flyer.climbed = 0
    flight.fly_to(flyer, table, flight.obey(flyer, flyer.altitude, most, ceiling_of(flyer, house)))


def _travel(flyer: Flyer, table: Table) -> None:
    kind = type_of(flyer, table.house)
    if kind.speed is not None:
        run = roll_amount(flyer, table, "speed", kind.speed, "its speed")
        flight.travel(flyer, table, "flies", run, flyer.heading)
    if kind.drift:
        flight.travel(flyer, table, "drifts", kind.drift * table.wind.speed, table.wind.toward)


def move(flyer: Flyer, table: Table) -> None:
    interplay.fly(flyer, table, _change_height, _travel)


def roll_wind(table: Table) -> None:
    amount = table.house.rolled_wind
    if amount is None:
        return
    table.wind.speed = roll_amount(None, table, "wind_speed", amount, "its speed")
    flight.roll_eight_point_wind(table, stand_in=False)
