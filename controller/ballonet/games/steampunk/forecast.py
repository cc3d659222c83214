"""Every way that a craft's coming move may go over the map, with its exact chance.

`odds.chances` would play the move for each fall of up to four rolls together, which is too slow for
every button. Height and travel do not depend on one another, so they are worked out apart here and
then paired. A test holds the result to the real move.
"""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ballonet.games.steampunk import airship, balloon, flight, terrain
from ballonet.games.steampunk.model import CEILING, Airship, Craft, Table
from ballonet.rules.dice import D6
from ballonet.rules.geometry import offset
from ballonet.rules.ground.features import Feature
from ballonet.rules.ground.paths import Leg, Point, Prospect
from ballonet.rules.odds import chances_of_totals

MOST_PROSPECTS = 36
_WRECK_FALLS_DICE = _DRAG_DICE = 2


class Climb(NamedTuple):
    """All that decides the height at which a move ends."""

    altitude: float
    hill: float
    order: str
    to: float | None
    order_dice: int
    sink_dice: int


class Travel(NamedTuple):
    """All that decides how far it goes across the table."""

    #: Toward `heading`, or away from it if negative.
    speed_dice: int = 0
    heading: float = 0
    #: Toward `downwind`, it goes `drift` and these dice.
    wind_dice: int = 0
    drift: float = 0
    downwind: float = 0


class Move(NamedTuple):
    """A move before its dice are rolled. Buttons that leave it the same share their odds."""

    start: Point
    climb: Climb
    travel: Travel


class Ending(NamedTuple):
    chance: float
    point: Point
    #: "aloft", "down", "crash" or "break up". A strike may yet wreck one that is aloft or down.
    fate: str
    strike: terrain.Strike | None = None


def coming_move(craft: Craft, table: Table) -> Move:
    sink_dice = flight.sink_dice(craft) if craft.aloft or craft.order == "climb" else 0
    hill = flight.ground_beneath(craft, table)
    climb = Climb(craft.altitude, hill, craft.order, craft.to, flight.order_dice(craft), sink_dice)
    return Move(Point.of(craft), climb, travel_of(craft, table))


def travel_of(craft: Craft, table: Table) -> Travel:
    downwind = table.wind.toward
    if isinstance(craft, Airship) and craft.engines != "stopped":
        leeway = airship.leeway_dice(craft, table)
        return Travel(craft.speed_dice, craft.heading, leeway, 0, downwind)
    if not craft.tethered:
        return Travel(drift=table.wind.speed, downwind=downwind)
    return Travel(wind_dice=0 if balloon.can_tow(table) else _DRAG_DICE, downwind=downwind)


@cache
def totals(dice: int) -> tuple[tuple[int, float], ...]:
    """Each total of so many d6, with its chance."""
    return chances_of_totals(dice * D6) if dice else ((0, 1.0),)


@lru_cache(maxsize=256)
def _heights(climb: Climb) -> tuple[tuple[float, float], ...]:
    """S5 and S6, from the lowest up."""
    found: dict[float, float] = defaultdict(float)
    highest = CEILING if climb.to is None else min(max(climb.to, climb.hill), CEILING)
    for sink, sink_chance in totals(climb.sink_dice):
        sunk = climb.altitude - sink
        for roll, chance in totals(climb.order_dice):
            if climb.order == "climb":
                height = max(sunk, min(sunk + roll, highest))
            else:
                height = min(sunk, max(sunk - roll, climb.to or 0))
            found[max(round(height, 9), climb.hill)] += sink_chance * chance
    return tuple(sorted(found.items()))


@lru_cache(maxsize=64)
def _shifts(travel: Travel) -> tuple[tuple[float, float, float], ...]:
    """East, north, and the chance of going so far."""
    ahead = travel.heading + 180 if travel.speed_dice < 0 else travel.heading
    runs = [(offset(run, ahead), chance) for run, chance in totals(abs(travel.speed_dice))]
    blows = [
        (offset(travel.drift + blown, travel.downwind), chance)
        for blown, chance in totals(travel.wind_dice)
    ]
    return tuple(
        (run[0] + blow[0], run[1] + blow[1], run_chance * blow_chance)
        for run, run_chance in runs
        for blow, blow_chance in blows
    )


def furthest(travel: Travel) -> float:
    return 6 * (abs(travel.speed_dice) + travel.wind_dice) + travel.drift


class Track(NamedTuple):
    """One place that its travel may take it to, and what may become of it on the way."""

    chance: float
    x: float
    y: float
    #: Each height at which it may arrive aloft and untouched, with its chance once on this track.
    clear: Sequence[tuple[float, float]]
    #: All the rest, with their whole chances.
    endings: list[Ending]


def tracks(move: Move, table: Table) -> list[Track]:
    start, climb, travel = move
    heights, found = _heights(climb), []
    if start.altitude <= climb.hill:
        # It goes nowhere and risks nothing, unless this move lifts it.
        stays = [Ending(chance, start, "down") for h, chance in heights if h <= climb.hill]
        found.append(Track(0, start.x, start.y, (), stays))
        heights = tuple((height, chance) for height, chance in heights if height > climb.hill)
    breaks = airship.break_up_percent(travel.speed_dice) / 100
    if breaks and heights:
        flies = sum(chance for _, chance in heights)
        wrecks = [
            Ending(breaks * flies * chance, Point(start.x + east, start.y + north, 0), "break up")
            for east, north, chance in _shifts(Travel(_WRECK_FALLS_DICE, travel.heading))
        ]
        found.append(Track(0, start.x, start.y, (), wrecks))
    if breaks < 1 and heights:
        found += _flights(move, heights, 1 - breaks, table)
    return found


def _flights(
    move: Move, heights: Sequence[tuple[float, float]], whole: float, table: Table
) -> Iterator[Track]:
    start, hill = move.start, move.climb.hill
    crashes = start.altitude - hill > flight.LONGEST_SAFE_DROP
    lowest = 0 if crashes and heights[0][0] <= hill else min(start.altitude, heights[0][0])
    near = _in_the_way(move, lowest, table)
    for east, north, share in _shifts(move.travel):
        x, y, share = round(start.x + east, 9), round(start.y + north, 9), share * whole
        barriers = terrain.barriers_along(Leg(start, Point(x, y, 0)), near) if near else []
        risky = max(hill, terrain.safe_above(barriers, start.altitude))
        low = bisect_right(heights, (risky, math.inf))
        clear, endings = list(heights[low:]), []
        for height, chance in heights[:low]:
            end, fate = Point(x, y, height), "aloft"
            if height <= hill:
                end, fate = (Point(x, y, 0), "crash") if crashes else (end, "down")
            if barriers and (strike := terrain.strike_among(barriers, Leg(start, end))):
                endings.append(_struck(share * chance, start, strike))
            elif fate == "aloft":
                clear.append((height, chance))
            else:
                endings.append(Ending(share * chance, end, fate))
        yield Track(share, x, y, clear, endings)


def _in_the_way(move: Move, lowest: float, table: Table) -> list[Feature]:
    """It is only to save work, so it may keep what no track meets."""
    start, travel = move.start, move.travel
    near = terrain.within(furthest(travel), start, terrain.obstacles(table.ground.values()))
    if lowest > terrain.highest_top(near):
        return []
    if not (travel.speed_dice and travel.wind_dice):
        east, north, _ = _shifts(travel)[-1]
        longest = Leg(start, Point(start.x + east, start.y + north, 0))
        near = [feature for feature in near if longest.over(feature)]
    return near


def endings(move: Move, table: Table) -> Iterator[Ending]:
    for share, x, y, clear, others in tracks(move, table):
        yield from others
        for height, chance in clear:
            yield Ending(share * chance, Point(x, y, height), "aloft")


def _struck(chance: float, start: Point, strike: terrain.Strike) -> Ending:
    point, hill = strike.point, terrain.CONTOUR * strike.contours
    if flight.crashes_into(strike, start):
        return Ending(chance, Point(point.x, point.y, 0), "crash", strike)
    if not strike.trees:
        return Ending(chance, Point(point.x, point.y, hill), "down", strike)
    return Ending(chance, point, "aloft" if point.altitude > hill else "down", strike)


def prospects(craft: Craft, table: Table) -> list[Prospect]:
    """Where there are too many, the likeliest of those that end alike stands for them all."""
    move = coming_move(craft, table)
    kept = sorted(endings(move, table), key=lambda ending: -ending.chance)
    cell = 0.5 if len(kept) <= 2 * MOST_PROSPECTS else 2.0
    while True:
        kept = _merged(kept, cell)
        if len(kept) <= MOST_PROSPECTS or cell > 4 * (furthest(move.travel) + CEILING):
            return [Prospect(ending.chance, Leg(move.start, ending.point)) for ending in kept]
        cell *= 1.5


def _merged(likeliest_first: list[Ending], cell: float) -> list[Ending]:
    chances: dict[object, float] = defaultdict(float)
    leaders: dict[object, Ending] = {}
    for ending in likeliest_first:
        chance, (x, y, altitude), fate, strike = ending
        place = math.floor(x / cell), math.floor(y / cell), math.floor(altitude / cell / 2)
        key = place, fate, strike and strike.feature.name
        chances[key] += chance
        leaders.setdefault(key, ending)
    return [ending._replace(chance=chances[key]) for key, ending in leaders.items()]
