"""Seeing, being shot at and bombing: C13 to C24."""

import math
from typing import Literal

from ballonet.errors import require
from ballonet.games.courier import events, flight
from ballonet.games.courier.model import Balloon, House, Table, Weapon
from ballonet.rules.dice import D10
from ballonet.rules.geometry import inches, offset
from ballonet.rules.shared_events import MISSED
from ballonet.rules.state import Count, Hits, Inches
from ballonet.rules.text import phrase
from ballonet.rules.verbs import Reply, Verbs

RANGE_ADDED_ALOFT = 10
HITS_BALLOON = ("JH", "QH", "KH", "AH")
HITS_BALLOONIST = ("JS", "QS", "KS")
BOMBS_BY_CREW = {0: 6, 1: 6, 2: 3}
GRID_MIDDLE = 4.5
SMALL_BLAST = range(6)
STANDS_REMOVED = (2, 2, 2, 1, 1, 1, 1, 1, 0, 0)
ROPE_BREAKS = range(2)

verbs = Verbs()


def blind_zone(distance: float, altitude: float, levels: int, house: House) -> int | None:
    """Inches hidden behind terrain, or None when nothing beyond it is seen (C13)."""
    x, clearance = math.floor(distance), math.floor(altitude) - levels
    if levels == 0:
        return 0
    if clearance <= 0:
        return None
    if house.sight_formula == "printed":
        return max(x // clearance - levels, 0)
    return x * levels // clearance


@verbs.question
def sight(balloon: Balloon, table: Table, *, distance: Inches, levels: Count) -> Reply:
    """How much ground is hidden behind terrain? Measure to its far edge; trees are one level."""
    hidden = blind_zone(distance, balloon.altitude, levels, table.house)
    if hidden is None:
        table.tell(events.SIGHTED, balloon, sees_beyond=False)
        return {"sees_beyond": False}
    table.tell(events.SIGHTED, balloon, sees_beyond=True, blind_zone=hidden)
    return {"sees_beyond": True, "blind_zone": hidden}


@verbs.question
def range_(balloon: Balloon, table: Table, *, distance: Inches) -> Reply:
    """What is the range to the balloon? (C15)"""
    reach = distance + RANGE_ADDED_ALOFT * balloon.aloft
    otr = table.house.host == "otr"
    table.tell(events.RANGED, balloon, range=reach, modifier=1 if otr else None)
    return {"range": reach, **({"modifier": 1} if otr else {})}


@verbs.command(referee=True)
def shot(balloon: Balloon, table: Table, *, weapon: Weapon = "musketry") -> None:
    """Turn the card that decides a shot (C16)."""
    require(table.house.host == "tsatf", "Under On To Richmond, resolve it and record the hit.")
    [card] = table.draw(balloon, "card", 1, why=f"{weapon} fire")
    if card in HITS_BALLOON or (table.house.any_ace_hits and card.startswith("A")):
        hit(balloon, table, weapon=weapon)
    elif card in HITS_BALLOONIST:
        hit(balloon, table, weapon=weapon, target="crew")
    else:
        hit(balloon, table, weapon=weapon, hits=0)


@verbs.command(referee=True)
def hit(
    balloon: Balloon,
    table: Table,
    *,
    weapon: Weapon = "musketry",
    target: Literal["envelope", "crew"] = "envelope",
    hits: Hits = 1,
) -> None:
    """Record hits that the players have resolved (C17, C18)."""
    if balloon.cutter == "balloonist":
        flight.interrupt(balloon, table)
    if hits == 0:
        table.tell(MISSED, balloon)
    elif target == "crew":
        lost = min(hits, balloon.crew)
        balloon.crew -= lost
        table.tell(
            events.HIT, balloon, target=target, amount=hits, weapon=weapon, lost=lost, moment="Hit!"
        )
    else:
        if weapon == "artillery":
            balloon.artillery_hits += hits
        else:
            balloon.musket_hits += hits
        table.tell(
            events.HIT,
            balloon,
            target=target,
            amount=hits,
            weapon=weapon,
            forced_down=balloon.forced_down and balloon.aloft,
            moment="Holed!",
        )


@verbs.command()
def bomb(balloon: Balloon, table: Table, *, along: Inches | None = None) -> Reply:
    """Drop a bomb, here or some way along this turn's drift (C21 to C24)."""
    name, house = balloon.name, table.house
    require(balloon.bombs, f"{name} has no bombs.")
    require(balloon.aloft, f"{name} must be aloft to bomb.")
    require(balloon.crew, f"{name} has no balloonist to drop it.")
    require(not balloon.bombed, f"{name} has already bombed this turn.")
    x, y = _release_point(balloon, table, along)
    balloon.bombs -= 1
    balloon.bombed = True
    east, north = (
        (table.roll(balloon, roll, D10, why=why) - GRID_MIDDLE) * house.bomb_grid_cell
        for roll, why in (("bomb_x", "the bomb's fall east"), ("bomb_y", "the bomb's fall north"))
    )
    small = table.roll(balloon, "blast", D10, why="the blast") in SMALL_BLAST
    diameter = house.blast_small if small else house.blast_large
    stands = STANDS_REMOVED[table.roll(balloon, "casualties", D10, why="casualties")]
    table.tell(
        events.BOMBED,
        balloon,
        altitude=balloon.altitude,
        x=x + east,
        y=y + north,
        east=east,
        north=north,
        diameter=diameter,
        stands=stands,
        moment="Bombs away!",
        stand_in=True,
    )
    for other in table.craft.values():
        gap = math.dist((x + east, y + north), (other.anchor_x, other.anchor_y))
        caught = other.anchored and not other.wrecked and round(gap, 6) <= diameter / 2
        if caught and table.roll(other, "rope", D10, why="a blast at the rope") in ROPE_BREAKS:
            flight.set_loose(other, table, "blast")
    return {"east": east, "north": north, "diameter": diameter, "stands": stands}


def _release_point(balloon: Balloon, table: Table, along: float | None) -> tuple[float, float]:
    x, y = balloon.x, balloon.y
    if along is None:
        return x, y
    if balloon.moved:
        east, north = balloon.drifted
        x, y = x - east, y - north
    else:
        east, north = offset(0 if balloon.anchored else table.wind.speed, table.wind.toward)
    drift = round(math.hypot(east, north), 6)
    require(along <= drift, phrase("{} drifts only {} this turn.", balloon.name, inches(drift)))
    share = along / drift if drift else 0
    return x + east * share, y + north * share
