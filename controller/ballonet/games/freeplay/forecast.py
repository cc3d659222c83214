"""The ways that the coming move may go, and the chances of a roll table's rows.

A climb's dice and a speed's are counted apart: together they could fall in 14,000 ways.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from ballonet.games.freeplay import amounts, counters, flying
from ballonet.games.freeplay.house import House, Result, RollTable
from ballonet.games.freeplay.model import Flyer, Table, ceiling_of, rate_of, type_of
from ballonet.rules.geometry import offset
from ballonet.rules.ground import piloting
from ballonet.rules.ground.paths import Leg, Point, Prospect


def heights(flyer: Flyer, house: House) -> dict[float, float]:
    """The chance of each height at which the move may end, from the lowest up."""
    if flying.bound_for(flyer, house) is None or flying.moves_left_in_climb(flyer, house) > 1:
        return {flyer.altitude: 1}
    rate = rate_of(type_of(flyer, house), house, flyer.order)
    found: dict[float, float] = defaultdict(float)
    for value, chance in amounts.outcomes(rate.amount):
        found[flying.reached(flyer, house, value * rate.inches)] += chance
    return dict(sorted(found.items()))


def place_after(flyer: Flyer, table: Table, run: float, heading: float) -> tuple[float, float]:
    """Where a run and the drift would take it."""
    east, north = offset(run, heading)
    if drift := type_of(flyer, table.house).drift:
        blown = offset(drift * table.wind.speed, table.wind.toward)
        east, north = east + blown[0], north + blown[1]
    return round(flyer.x + east, 9), round(flyer.y + north, 9)


def prospects(flyer: Flyer, table: Table) -> list[Prospect]:
    """Only the lowest height decides a landing, so all the others are drawn as the highest."""
    ends = heights(flyer, table.house)
    lowest, highest = min(ends), max(ends)
    extremes = {highest: 1 - ends[lowest]} | {lowest: ends[lowest]}
    start, found = Point.of(flyer), []
    runs = amounts.outcomes(type_of(flyer, table.house).speed or 0)
    for altitude, share in extremes.items():
        if not (flyer.aloft or altitude):
            found.append(Prospect(share, Leg(start, start)))
            continue
        for run, chance in runs:
            end = Point(*place_after(flyer, table, run, flyer.heading), altitude)
            found.append(Prospect(share * chance, Leg(start, end)))
    return found


def _of_the_height(flyer: Flyer, house: House) -> dict[str, float]:
    end = flying.bound_for(flyer, house)
    chance = heights(flyer, house).get(end, 0) if end is not None else 0
    if end == 0:
        return {"land": chance}
    at_ceiling = end == ceiling_of(flyer, house)
    return {"reach its ceiling" if at_ceiling else "reach its ordered height": chance}


def _of_the_path(flyer: Flyer, table: Table) -> dict[str, float]:
    goals = piloting.goals_on_the_ground(flyer, table)
    to_reach = {at.name: at for goal, at in goals if goal.when == "reach"}
    to_land_at = {at.name: at for goal, at in goals if goal.when == "land"}
    size, found = table.contest.size, defaultdict[str, float](float)
    for chance, leg in prospects(flyer, table):
        x, y, altitude = leg.end
        for name, feature in to_reach.items():
            if leg.over(feature):
                found[f"reach {name}"] += chance
        for name, feature in to_land_at.items():
            if flyer.aloft and not altitude and feature.covers(x, y):
                found[f"land at {name}"] += chance
        if size.holds(flyer.x, flyer.y) and not size.holds(x, y):
            found["leave the table"] += chance
    return found


def risks(flyer: Flyer, table: Table) -> dict[str, float]:
    """A craft with no type rolls nothing, and goes nowhere."""
    if not flyer.type:
        return {}
    found = _of_the_height(flyer, table.house) | _of_the_path(flyer, table)
    return {label: round(chance, 12) for label, chance in found.items() if chance}


def rows(chart: RollTable) -> Iterator[tuple[Result, range, float]]:
    """Each row that can come up, with its totals and its chance."""
    totals = amounts.read_throw(chart.dice).chances()
    for row, group in groupby(totals, key=lambda each: chart.result_for(each[0])):
        own = list(group)
        yield row, range(own[0][0], own[-1][0] + 1), sum(chance for _, chance in own)


def chance_of_a_wreck(flyer: Flyer, house: House, chart: RollTable) -> float:
    fatal = {row.up_to for row in chart.results if counters.fatal_counter(row, flyer, house)}
    return sum(chance for row, _, chance in rows(chart) if row.up_to in fatal) if fatal else 0
