"""Tethered balloons: W4 to W9."""

import math
from typing import Literal

from ballonet.errors import require
from ballonet.games.carwars import envelope, events
from ballonet.games.carwars.model import MPH_AN_INCH, Balloon, Table, Weapon
from ballonet.rules import flight
from ballonet.rules.geometry import inches
from ballonet.rules.shared_events import SET_LOOSE
from ballonet.rules.state import Count, Hits, Inches
from ballonet.rules.text import phrase
from ballonet.rules.verbs import Reply, Verbs

#: By the fewest cells that earn each figure.
COUNTER_FROM_CELLS = {10: 3, 5: 2, 0: 1}
TO_HIT_FROM_CELLS = {10: 4, 5: 3, 2: 2, 0: 1}
TO_HIT = {"gondola": -1, "tether": -8}
SINK_MPH, FOR_EACH_LB_SHORT = 5, 100
WINCH_RATE = LOOSE_RISE = 0.5

verbs = Verbs()


def _by_cells(chart: dict[int, int], balloon: Balloon) -> int:
    return next(figure for cells, figure in chart.items() if balloon.built_cells >= cells)


def settle(balloon: Balloon, table: Table) -> None:
    """W4 to W7."""
    slack = max(balloon.tether - balloon.altitude, 0) if balloon.tethered else balloon.tether
    balloon.counter = _by_cells(COUNTER_FROM_CELLS, balloon)
    balloon.lift = balloon.cells * table.house.cell_lift
    balloon.load = max(round(balloon.weight - slack * table.house.tether_weight, 6), 0)
    short = max(balloon.load - balloon.lift, 0)
    balloon.sink_mph = SINK_MPH * math.ceil(short / FOR_EACH_LB_SHORT)


def move(balloon: Balloon, table: Table) -> None:
    was_aloft, height = balloon.aloft, balloon.altitude
    if balloon.sink_mph:
        envelope.sink_to(balloon, table, height - balloon.sink_mph / MPH_AN_INCH, balloon.sink_mph)
    elif balloon.tethered:
        height = flight.obey(balloon, height, WINCH_RATE, balloon.tether)
        flight.fly_to(balloon, table, height, stand_in=True)
    elif balloon.lift > balloon.load:
        flight.fly_to(balloon, table, height + LOOSE_RISE, stand_in=True)
    if not balloon.tethered and (was_aloft or balloon.aloft):
        distance = table.wind.speed / MPH_AN_INCH
        flight.travel(balloon, table, "drifts", distance, table.wind.toward, stand_in=True)


@verbs.command()
def order(
    balloon: Balloon, table: Table, *, order: flight.Vertical, to: Inches | None = None
) -> None:
    """Work the winch (W8)."""
    require(order == "hold" or balloon.tethered, f"{balloon.name} is loose from its winch.")
    require((to or 0) <= balloon.tether, phrase("Its tether is {} long.", inches(balloon.tether)))
    flight.give_order(balloon, table, order, to, balloon.tether)


@verbs.question
def to_hit(
    balloon: Balloon, table: Table, *, target: Literal["envelope", "gondola", "tether"] = "envelope"
) -> Reply:
    """What is the modifier to hit it? (W4)"""
    modifier = TO_HIT.get(target) or _by_cells(TO_HIT_FROM_CELLS, balloon)
    still = target != "tether" and balloon.tethered and not balloon.sink_mph
    table.tell(events.AIMED_AT, balloon, target=target, modifier=modifier, stationary=still)
    return {"modifier": modifier, "stationary": still}


@verbs.command(referee=True)
def hit(
    balloon: Balloon,
    table: Table,
    *,
    target: Literal["envelope"] = "envelope",
    weapon: Weapon = "plain",
    damage_dice: Hits | None = None,
    damage: Count | None = None,
) -> None:
    """Record a hit on the envelope. Burst and flame do the damage rolled; others, 1 a die (W1)."""
    points = envelope.harm(weapon, damage_dice, damage, envelope.FULL_DAMAGE)
    burst, left_over = divmod(balloon.cell_damage + points, table.house.cell_dp)
    burst = min(burst, balloon.cells)
    balloon.cells -= burst
    balloon.cell_damage = left_over if balloon.cells else 0
    table.tell(
        events.HIT,
        balloon,
        target=target,
        amount=points,
        effect="cells_burst",
        cells=burst,
        moment="Burst!" if burst else None,
        stand_in=True,
    )


@verbs.command()
def replace_cells(balloon: Balloon, table: Table) -> None:
    """Replace every damaged cell (W8)."""
    require(not balloon.aloft, f"{balloon.name} must be on the ground for that.")
    balloon.cells, balloon.cell_damage = balloon.built_cells, 0
    table.tell(events.CELLS_REPLACED, balloon, cells=balloon.cells)


@verbs.command(referee=True)
def sever(balloon: Balloon, table: Table) -> None:
    """The tether is cut (W9)."""
    require(balloon.tethered, f"{balloon.name} is already loose.")
    balloon.tethered = False
    balloon.hold()
    table.tell(SET_LOOSE, balloon, moment="Adrift!")


@verbs.command(referee=True)
def splice(balloon: Balloon, table: Table) -> None:
    """A mechanic has made a Hard roll, and rejoined the tether (W9)."""
    require(not balloon.tethered, f"The tether of {balloon.name} is whole.")
    require(not balloon.aloft, f"{balloon.name} must be on the ground for that.")
    balloon.tethered = True
    table.tell(events.SPLICED, balloon)
