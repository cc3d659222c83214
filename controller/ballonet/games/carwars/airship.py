"""Flying an airship: W16 to W18, with W21's sinking and falling."""

from typing import Annotated, Literal

from pydantic import Field

from ballonet.errors import require
from ballonet.games.carwars import charts, envelope, events
from ballonet.games.carwars.model import CEILING, MPH_AN_INCH, Airship, Mph, Table
from ballonet.rules import flight
from ballonet.rules.state import Inches
from ballonet.rules.verbs import Verbs

MOVES_TO_INFLATE = 20
SHARPEST_TURN = 30
HARD_ACCELERATION, AFTER_HARD_ACCELERATION = 15, 10
COASTING_LOSS, COASTING_LOSS_AFTER_GAIN = 10, 15
SINK_MPH_A_QUARTER = 5
FEET_AN_INCH, FALL_MPH_A_MOVE = 15, 22

verbs = Verbs()


def settle(ship: Airship, table: Table) -> None:
    """W11 to W14, W20 and W21."""
    hull = ship.hull
    ship.propellers = sum(dp > 0 for dp in ship.propeller_dp)
    lost = len(ship.propeller_dp) - ship.propellers
    power = hull.engine.power * (0 if not ship.propellers else 0.5 if lost >= 2 else 1)
    ship.acceleration = charts.acceleration(power, ship.weight) if power else 0
    ship.handling = hull.body.handling - lost
    ship.top_speed, ship.max_weight = hull.top_speed, hull.max_weight
    ship.base_price, ship.cylinders = hull.base_price, hull.cylinders
    ship.counter = hull.body.envelope[1]
    whole = hull.envelope_dp(table.house.semi_rigid_dp)
    quarters_gone = min(max(4 * (whole - ship.envelope_dp) // whole, 0), 3)
    if ship.wrecked:
        ship.sink_mph = FALL_MPH_A_MOVE * ship.moves_falling * ship.aloft
    else:
        ship.sink_mph = SINK_MPH_A_QUARTER * quarters_gone


@verbs.command()
def order(
    ship: Airship,
    table: Table,
    *,
    order: Literal["climb", "descend", "hold", "inflate"],
    to: Inches | None = None,
) -> None:
    """Set the standing order (W18), or start to inflate a packed ship (W11)."""
    if order == "inflate":
        require(not ship.inflated, f"{ship.name} is already inflated.")
        require(to is None, "An order to inflate takes no height.")
        ship.order, ship.to = order, None
        table.tell(events.INFLATING, ship)
        return
    if order != "hold":
        _require_power(ship)
    require(order != "climb" or not ship.sink_mph, f"{ship.name} is sinking: no climb (W21).")
    flight.give_order(ship, table, order, to, CEILING)


def _require_power(ship: Airship) -> None:
    require(ship.inflated, f"{ship.name} is packed away. Inflate it first (W11).")
    require(ship.powered, f"{ship.name} has no power.")


def speed_limits(ship: Airship, table: Table) -> tuple[float, float]:
    """The slowest and fastest that it can go this turn (W16)."""
    gain = ship.acceleration
    if ship.gained_last_turn >= HARD_ACCELERATION:
        gain = min(gain, AFTER_HARD_ACCELERATION)
    return max(ship.speed_was - table.house.braking, 0), min(ship.speed_was + gain, ship.top_speed)


@verbs.command()
def helm(
    ship: Airship,
    table: Table,
    *,
    speed: Mph | None = None,
    turn: Annotated[float, Field(title="Turn, clockwise", json_schema_extra={"unit": "°"})] = 0,
) -> None:
    """Set the speed, and turn at once (W16)."""
    require(abs(turn) <= SHARPEST_TURN, f"One turn is {SHARPEST_TURN}° at most (W16).")
    require(ship.inflated, f"{ship.name} is packed away. Inflate it first (W11).")
    braked = False
    if speed is not None and speed != ship.speed:
        _require_power(ship)
        slowest, fastest = speed_limits(ship, table)
        require(
            slowest <= speed <= fastest,
            f"{ship.name} can do {slowest:g} to {fastest:g} mph this turn (W16).",
        )
        ship.speed, braked = speed, speed < ship.speed_was
    ship.heading = round(ship.heading + turn, 6) % 360
    table.tell(events.STEERED, ship, heading=ship.heading, speed_mph=ship.speed, stand_in=braked)


@verbs.command()
def power(ship: Airship, table: Table, *, on: bool) -> None:
    """Switch the power plant on or off (W17)."""
    ship.power = on
    table.tell(events.POWER_SWITCHED, ship, on=on)


def move(ship: Airship, table: Table) -> None:
    if ship.wrecked:
        _fall(ship, table)
    elif not ship.inflated:
        _inflate(ship, table)
    else:
        if not ship.powered and ship.speed:
            loss = COASTING_LOSS_AFTER_GAIN if ship.gained_last_turn else COASTING_LOSS
            ship.speed = max(ship.speed - loss, 0)
            table.tell(events.SLOWED, ship, speed_mph=ship.speed)
        height = ship.altitude
        _change_height(ship, table)
        cost = table.house.climb_cost if ship.altitude > height else 0
        distance = max(ship.speed / MPH_AN_INCH - cost, 0)
        flight.travel(ship, table, "flies", distance, ship.heading, stand_in=bool(cost))


def _change_height(ship: Airship, table: Table) -> None:
    house = table.house
    start = ship.altitude - ship.sink_mph / MPH_AN_INCH
    rate = {"climb": 0 if ship.sink_mph else house.climb_rate, "descend": house.dive_rate}
    ordered = rate.get(ship.order, 0) if ship.powered else 0
    height = flight.obey(ship, start, ordered, CEILING)
    if ship.sink_mph:
        envelope.sink_to(ship, table, height, ship.sink_mph + ordered * MPH_AN_INCH)
    else:
        flight.fly_to(ship, table, height, stand_in=True)


def _inflate(ship: Airship, table: Table) -> None:
    if ship.order != "inflate":
        return
    ship.moves_inflating += 1
    if ship.moves_inflating >= MOVES_TO_INFLATE:
        ship.inflated, ship.moves_inflating = True, 0
        ship.hold()
        table.tell(events.INFLATED, ship)


def fallen(moves: int) -> float:
    """Inches fallen in all after so many moves, to the nearest quarter (W21)."""
    return round(4 * 16 * moves**2 / FEET_AN_INCH) / 4


def _fall(ship: Airship, table: Table) -> None:
    ship.moves_falling += 1
    drop = fallen(ship.moves_falling) - fallen(ship.moves_falling - 1)
    envelope.sink_to(ship, table, ship.altitude - drop, FALL_MPH_A_MOVE * ship.moves_falling)
