"""S1 to S3."""

from ballonet.games.steampunk.model import Table
from ballonet.rules.dice import D6
from ballonet.rules.flight import roll_eight_point_wind

CHANGES_ON = 10
#: The highest total of 4d6 that gives each speed.
MPH_UP_TO = {4: 0, 8: 2, 11: 5, 16: 8, 18: 12, 20: 15, 21: 20, 22: 25, 23: 28, 24: 35}
#: Wagons and airships feel only the wind above this.
FELT_ABOVE_MPH = 8


def open_wind(table: Table) -> None:
    roll_eight_point_wind(table)
    _roll_speed(table)


def change_wind(table: Table) -> None:
    why = f"it shifts on {CHANGES_ON} or more"
    if table.roll(None, "wind_change", 2 * D6, why=why) >= CHANGES_ON:
        roll_eight_point_wind(table)
    _roll_speed(table)


def _roll_speed(table: Table) -> None:
    total = table.roll(None, "wind_speed", 4 * D6, why="its speed")
    table.wind.speed = next(mph for highest, mph in MPH_UP_TO.items() if total <= highest)


def excess(table: Table) -> float:
    return max(table.wind.speed - FELT_ABOVE_MPH, 0)
