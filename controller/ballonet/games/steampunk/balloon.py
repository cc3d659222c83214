"""A balloon's move, and its wagon: S11 and S12."""

from ballonet.errors import require
from ballonet.games.steampunk import events, flight, wind
from ballonet.games.steampunk.model import Balloon, Table
from ballonet.rules.dice import D6
from ballonet.rules.flight import travel
from ballonet.rules.state import Bearing, Inches
from ballonet.rules.verbs import Reply, Verbs

WAGON_SLOWED = 4
MOST_TOWING_MPH = 15

verbs = Verbs()


def move(balloon: Balloon, table: Table) -> None:
    was_aloft = balloon.aloft
    flight.change_height(balloon, table)
    if not (was_aloft or balloon.aloft):
        return
    if not balloon.tethered:
        flight.drift(balloon, table)
    elif not can_tow(table):
        dragged = table.roll(balloon, "drag", 2 * D6, why="the wind drags the wagon")
        travel(balloon, table, "drags its wagon", dragged, table.wind.toward)


def can_tow(table: Table) -> bool:
    return table.wind.speed <= MOST_TOWING_MPH


def slowed_by(table: Table) -> float:
    return WAGON_SLOWED + wind.excess(table)


@verbs.question
def tow(balloon: Balloon, table: Table) -> Reply:
    """Can the wagon tow it in this wind, and how slowly? (S11)"""
    table.tell(events.TOW_CHECKED, balloon, can_tow=can_tow(table), slowed_by=slowed_by(table))
    return {"can_tow": can_tow(table), "slowed_by": slowed_by(table)}


@verbs.command()
def haul(balloon: Balloon, table: Table, *, distance: Inches, toward: Bearing) -> None:
    """Move the balloon with its wagon (S11)."""
    require(balloon.tethered, f"{balloon.name} is not tethered to a wagon.")
    require(can_tow(table), f"A wagon cannot tow in more than {MOST_TOWING_MPH} mph (S11).")
    travel(balloon, table, "is hauled", distance, toward)
