"""What both kinds share: damage to an envelope, and sinking (W1, W3)."""

from ballonet.errors import require
from ballonet.games.carwars import events
from ballonet.games.carwars.model import Craft, Table, Weapon
from ballonet.rules.flight import fly_to

FULL_DAMAGE: tuple[Weapon, ...] = ("burst", "flame")


def harm(weapon: Weapon, dice: int | None, damage: int | None, full: tuple[Weapon, ...]) -> int:
    """W1. A weapon in `full` does its rolled damage; any other, a point for each die."""
    if weapon == "sidearm":
        return 0
    points = damage if weapon in full else dice
    needs = "the damage rolled" if weapon in full else "its number of damage dice"
    require(points is not None, f"A {weapon} weapon needs {needs} (W1).")
    return points or 0


def sink_to(craft: Craft, table: Table, altitude: float, mph: float) -> None:
    """W3."""
    was_aloft = craft.aloft
    fly_to(craft, table, max(round(altitude, 9), 0), stand_in=craft.wrecked)
    if was_aloft and not craft.aloft:
        craft.impact_mph = mph
        table.tell(events.GROUNDED, craft, speed_mph=mph, moment="Down!")
