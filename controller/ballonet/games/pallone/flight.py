"""Height and movement: P1 to P3, and P9 to P14."""

from typing import Annotated

from pydantic import Field

from ballonet.errors import require
from ballonet.games.pallone import events, load
from ballonet.games.pallone.model import BAND_HEIGHT, BANDS, Balloon, Change, Keep, Table
from ballonet.rules.dice import D6
from ballonet.rules.flight import Vertical, travel
from ballonet.rules.geometry import direction, eighths_between
from ballonet.rules.state import Bearing, Inches
from ballonet.rules.verbs import Verbs

AT_ONCE, NEXT_TURN = 6, 2
BAGS_A_PIP = 2
EXPERT, BURNER_WIND = 2, 2

verbs = Verbs()


def band_name(band: str) -> str:
    return band.replace("_", " ")


def _require_crew(balloon: Balloon) -> None:
    require(balloon.crew, f"Nobody is aboard {balloon.name}.")


@verbs.command()
def order(
    balloon: Balloon, table: Table, *, order: Vertical, bags: Annotated[int, Field(ge=0)] = 0
) -> None:
    """Work the burner or the valve, and roll for how soon the balloon answers (P2, P3)."""
    require(not bags or order == "climb", "Bags are dropped only with a climb (P3).")
    require(bags % BAGS_A_PIP == 0, "Bags are dropped in pairs (P3).")
    if order == "hold":
        table.tell(events.ORDERED, balloon, order=order)
        return
    _require_crew(balloon)
    require(not balloon.ordered, f"{balloon.name} has had its order for this turn (P2).")
    heavy = order == "climb" and balloon.overloaded
    require(not heavy, f"{balloon.name} is too heavy to climb (P9).")
    load.drop_bags(balloon, bags)
    balloon.ordered = True
    bonus = balloon.pilot_rating + bags // BAGS_A_PIP
    why = f"how soon it will {order}"
    if bonus:
        why += f", plus {bonus}"
    response = table.roll(balloon, "response", D6, why=why) + bonus
    turns = 0 if response >= AT_ONCE else 1 if response >= NEXT_TURN else 2
    change = Change(way=1 if order == "climb" else -1, turn=table.turn + turns)
    if turns:
        balloon.waiting += (change,)
        table.tell(events.ORDERED, balloon, order=order, turn=change.turn)
    else:
        _change_band(balloon, table, change.way)


def _change_band(balloon: Balloon, table: Table, way: int) -> None:
    index = BANDS.index(balloon.band) + way
    if index in range(len(BANDS)):
        balloon.band, balloon.altitude = BANDS[index], BAND_HEIGHT * index
        kind = events.ROSE if way > 0 else events.DESCENDED
        table.tell(
            kind, balloon, distance=BAND_HEIGHT, altitude=balloon.altitude, band=balloon.band
        )
    else:
        table.tell(events.AT_LIMIT, balloon, rising=way > 0)


def change_height(balloon: Balloon, table: Table, turn: float) -> None:
    """Whatever arrives by this turn's move (P2, P9)."""
    if balloon.overloaded:
        balloon.waiting = ()
        if balloon.aloft:
            _change_band(balloon, table, -1)
    due = [change for change in balloon.waiting if change.turn <= turn]
    balloon.waiting = tuple(change for change in balloon.waiting if change.turn > turn)
    for change in due:
        _change_band(balloon, table, change.way)


def dice_for(balloon: Balloon, table: Table, course: float | None) -> int:
    """The dice that count on a course (P11)."""
    speed = int(table.wind.speed)
    off = 0 if course is None else eighths_between(course, table.wind.toward)
    burner = balloon.pilot_rating >= EXPERT and speed <= BURNER_WIND
    return max(table.house.template[speed][off], int(burner))


@verbs.command()
def steer(
    balloon: Balloon,
    table: Table,
    *,
    toward: Bearing | None = None,
    keep: Keep = "highest",
    free: Annotated[bool, Field(title="Off the ropes when landed")] = False,
) -> None:
    """Pick the course, or leave it blank for downwind, and which dice to keep (P11 to P13)."""
    _require_crew(balloon)
    course = "downwind" if toward is None else direction(toward)
    possible = toward is None or dice_for(balloon, table, toward)
    require(possible, f"{balloon.name} cannot make {course} in this wind (P11).")
    balloon.course, balloon.keep, balloon.free = toward, keep, free
    table.tell(events.COURSE_SET, balloon, downwind=toward is None, toward=toward, free=free)


def move(balloon: Balloon, table: Table) -> None:
    was_aloft = balloon.aloft
    balloon.spilled = balloon.kept_a_one = False
    change_height(balloon, table, table.turn)
    flies = was_aloft or balloon.aloft
    if not (flies or balloon.free):
        return
    kept = _movement_dice(balloon, table)
    toward = table.wind.toward if balloon.course is None else balloon.course
    travel(balloon, table, "travels", sum(kept), toward, stand_in=True)
    balloon.kept_a_one = 1 in kept
    if balloon.kept_a_one and not flies:
        load.spill(balloon, table)


def _movement_dice(balloon: Balloon, table: Table) -> list[int]:
    """P12."""
    count = dice_for(balloon, table, balloon.course)
    if not count:
        return []
    dice = (count + balloon.pilot_rating) * D6
    rolled = table.roll_each(balloon, "movement", dice, why=f"movement, keeping {count}")
    if balloon.keep == "ask" and balloon.pilot_rating:
        return table.choose(balloon, "kept", rolled, count)
    return sorted(rolled, reverse=balloon.keep != "lowest")[:count]


@verbs.command()
def haul(balloon: Balloon, table: Table, *, distance: Inches, toward: Bearing) -> None:
    """The ground party walks the landed balloon (P13)."""
    require(not balloon.aloft, f"{balloon.name} must be landed to be walked (P13).")
    travel(balloon, table, "is walked", distance, toward)


@verbs.command(referee=True)
def obstacle(balloon: Balloon, table: Table) -> None:
    """The basket touched a tree, a roof or the like in its latest move (P14)."""
    require(balloon.band != "altitude", f"{balloon.name} is above every obstacle (P14).")
    if balloon.kept_a_one and not balloon.spilled:
        load.spill(balloon, table)
    else:
        table.tell(events.CLEARED, balloon)
