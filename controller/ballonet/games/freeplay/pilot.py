"""The computer's orders (G12)."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ballonet.games.freeplay import amounts, forecast
from ballonet.games.freeplay.house import House
from ballonet.games.freeplay.model import Flyer, Table, ceiling_of, rate_of, type_of
from ballonet.rules.geometry import bearing
from ballonet.rules.ground import piloting
from ballonet.rules.ground.features import Feature
from ballonet.rules.ground.paths import Leg, Point
from ballonet.rules.ground.sides import side_of
from ballonet.rules.step import Step

#: With nothing to score, it flies one way for at most this many turns.
_LONGEST_SWING = 6
#: A craft that steers swings less, so that it stays in range of the others.
_CLIMBS_A_SWING, _DIVES_A_SWING = 2, 2
_HEADINGS = range(0, 360, 15)
#: It keeps this share of its gun's reach from its prey, so that the two stands do not meet.
_STAND_OFF = 1 / 3


class _Aim(NamedTuple):
    x: float
    y: float
    #: How far from that place it wants to end its move.
    gap: float = 0
    #: What it has only to pass over.
    gate: Feature | None = None
    #: Where it means to come down.
    field: Feature | None = None


def _inches_a_move(flyer: Flyer, house: House, order: str) -> float:
    rate = rate_of(type_of(flyer, house), house, order)
    return amounts.average(rate.amount) * rate.inches


def _give(flyer: Flyer, way: str, to: float | None = None) -> Iterator[Step]:
    if (way, to) != (flyer.order, flyer.to):
        yield Step("order", flyer.name, {"order": way} | ({} if to is None else {"to": to}))


def _on_the_spot(flyer: Flyer, table: Table) -> Iterator[Step]:
    """It cannot steer, so it scores what it can from where it is."""
    house, ceiling = table.house, ceiling_of(flyer, table.house)
    dive = _inches_a_move(flyer, house, "descend")
    moves_to_land = flyer.altitude / dive if flyer.type and dive else 0
    way = piloting.way_to_score(flyer, table, moves_to_land)
    if way == "descend" and not flyer.type and flyer.altitude > house.rate:
        yield Step("set_altitude", flyer.name, {"altitude": house.rate})
    if way is None:
        swing = math.ceil(min(ceiling / dive, _LONGEST_SWING)) if dive else _LONGEST_SWING
        up = max(swing, type_of(flyer, house).moves_to_climb)
        way = piloting.rise_and_fall(flyer, table, up, swing)
        if flyer.altitude >= ceiling:
            way = "descend"
    yield from _give(flyer, way)


def _prey(flyer: Flyer, table: Table) -> Flyer | None:
    """The nearest enemy whose wreck would score, or else the nearest of any."""
    side = side_of(flyer)
    goals = table.contest.open_goals(flyer.name, side)
    wanted = {goal.at for goal in goals if goal.when == "wreck" and goal.points > 0}
    enemies = [each for each in table.craft.values() if side_of(each) != side and not each.wrecked]
    return min(
        enemies,
        key=lambda each: (each.name not in wanted, math.hypot(each.x - flyer.x, each.y - flyer.y)),
        default=None,
    )


def _aim(flyer: Flyer, table: Table) -> _Aim:
    """It takes its goals on the ground in the order that they are listed, and then hunts."""
    for goal, at in piloting.goals_on_the_ground(flyer, table):
        if goal.points > 0 and goal.when == "reach":
            return _Aim(*at.centre, gate=at)
        if goal.points > 0 and goal.when in ("land", "nearest"):
            return _Aim(*at.centre, field=at)
    gun, prey = type_of(flyer, table.house).gun, _prey(flyer, table)
    if gun and prey:
        return _Aim(prey.x, prey.y, gap=gun.reach * _STAND_OFF)
    return _Aim(0, 0, gap=min(table.contest.size.width, table.contest.size.depth) / 3)


def _best_heading(flyer: Flyer, table: Table, aim: _Aim, speed: float | str) -> float:
    usual = amounts.average(speed)
    fastest = max(run for run, _ in amounts.outcomes(speed))

    def cost(heading: float) -> tuple[bool, bool, float]:
        x, y = forecast.place_after(flyer, table, usual, heading)
        stays = table.contest.size.holds(*forecast.place_after(flyer, table, fastest, heading))
        passes = aim.gate is not None and Leg(Point.of(flyer), Point(x, y, 0)).over(aim.gate)
        return not stays, not passes, round(abs(math.hypot(aim.x - x, aim.y - y) - aim.gap), 6)

    straight = round(bearing(aim.x - flyer.x, aim.y - flyer.y)) % 360
    return min((straight, *_HEADINGS), key=cost)


def _height_order(flyer: Flyer, table: Table, aim: _Aim, speed: float | str) -> Iterator[Step]:
    house, ceiling = table.house, ceiling_of(flyer, table.house)
    lowest = min(house.inches_a_unit, ceiling)
    if aim.field and not flyer.aloft and aim.field.covers(flyer.x, flyer.y):
        yield from _give(flyer, piloting.way_to_score(flyer, table, 0) or "hold")
        return
    if aim.field and flyer.aloft:
        end = forecast.place_after(flyer, table, amounts.average(speed), flyer.heading)
        if aim.field.covers(*end):
            yield from _give(flyer, "descend")
        elif flyer.altitude > lowest:
            yield from _give(flyer, "descend", lowest)
        else:
            yield from _give(flyer, "hold")
        return
    up = _CLIMBS_A_SWING * type_of(flyer, house).moves_to_climb
    is_going_down = piloting.rise_and_fall(flyer, table, up, _DIVES_A_SWING) == "descend"
    if (is_going_down or flyer.altitude >= ceiling) and flyer.altitude > lowest:
        yield from _give(flyer, "descend", lowest)
    else:
        yield from _give(flyer, "climb")


def orders(flyer: Flyer, table: Table) -> Iterator[Step]:
    speed = type_of(flyer, table.house).speed
    if speed is None:
        yield from _on_the_spot(flyer, table)
        return
    aim = _aim(flyer, table)
    heading = _best_heading(flyer, table, aim, speed)
    run = amounts.average(speed)
    if aim.field and not aim.field.covers(*forecast.place_after(flyer, table, run, heading)):
        # It cannot slow down, so it first goes to where one whole run would end in the field.
        heading = _best_heading(flyer, table, aim._replace(gap=run), speed)
    if heading != flyer.heading:
        yield Step("helm", flyer.name, {"heading": heading})
    yield from _height_order(flyer, table, aim, speed)
