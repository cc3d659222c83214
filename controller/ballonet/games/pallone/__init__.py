"""The Pallone Aerial Conveyance. Rule ids are those of docs/rules/pallone.md."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

from ballonet.errors import Refused, require
from ballonet.games.pallone import card, events, flight, forecast, load, odds, pilot, reference
from ballonet.games.pallone.model import (
    BAND_HEIGHT,
    BANDS,
    PASSENGER_LB,
    WINDS,
    Balloon,
    Band,
    House,
    Setup,
    Table,
)
from ballonet.rules.dice import D4
from ballonet.rules.flight import roll_eight_point_wind
from ballonet.rules.game import Game
from ballonet.rules.geometry import direction, inches
from ballonet.rules.ground.shots import Attack, LineOfFire, Ranging
from ballonet.rules.odds import foresee
from ballonet.rules.pose import CraftPose
from ballonet.rules.state import Wind
from ballonet.rules.text import phrase
from ballonet.rules.verbs import Verbs

_HEIGHTS: dict[float, Band] = {BAND_HEIGHT * index: band for index, band in enumerate(BANDS)}


class Pallone(Game[House, Balloon]):
    title = "The Pallone Aerial Conveyance"
    credit = "After the balloon rules of the Morvalistan games."
    house, setup, craft = House, Setup, Balloon
    verbs = Verbs(flight.verbs, load.verbs)
    event_kinds = events.kinds
    gale, wind_unit = len(WINDS) - 1, "0 calm to 4 strong"
    gun_weapons = ("artillery", "rifle")

    move = staticmethod(flight.move)
    actions = staticmethod(card.actions)
    summary = staticmethod(card.summary)
    hopes = ("reach ", "land in ", "answer an order at once")
    risks = staticmethod(odds.risks)
    prospects = staticmethod(forecast.prospects)
    pilot = staticmethod(pilot.commands)
    later_risks = staticmethod(odds.response)
    reference = staticmethod(reference.panels)

    def launch(self, setup: Setup, table: Table) -> Balloon:
        load.require_within_full_load(setup.cargo + PASSENGER_LB * setup.passengers)
        balloon = Balloon(**dict(setup), crew=1 + setup.passengers)
        if setup.altitude:
            balloon.band = _band_at(setup)
        return balloon

    def exempt_from(self, craft: Balloon) -> Collection[str]:
        """P13: off its ropes, it is dragged along the ground."""
        return ("ground",) if craft.free else ()

    def open_wind(self, table: Table) -> None:
        roll_eight_point_wind(table)
        table.wind.speed = table.roll(None, "wind_speed", D4, why="its strength")

    def wind_speeds(self) -> Sequence[int]:
        return range(len(WINDS))

    def check_wind(self, wind: Wind) -> None:
        require(
            wind.speed in self.wind_speeds(),
            "The wind here is 0 calm, 1 light, 2 airy, 3 fresh or 4 strong (P10).",
        )

    def describe_wind(self, wind: Wind) -> str:
        return (
            f"{WINDS[int(wind.speed)]}, to the {direction(wind.toward)}" if wind.speed else "calm"
        )

    def range_along(self, line: LineOfFire, table: Table) -> Ranging:
        found, target = super().range_along(line, table), line.target
        if line.weapon == "rifle" and isinstance(target, Balloon) and target.band == "altitude":
            return Ranging(found.range, f"{target.name} is too high for rifles (P6).")
        return found

    def take_fire(self, craft: Balloon, table: Table, attack: Attack) -> None:
        if attack.hits:
            is_rifle = attack.weapon == "rifle"
            load.hit(craft, table, weapon="rifle" if is_rifle else "artillery", hits=attack.hits)

    def end_turn(self, craft: Balloon, table: Table) -> None:
        craft.ordered, craft.bags_dropped, craft.walked = False, 0, 0

    def settle(self, craft: Balloon, table: Table) -> None:
        craft.altitude = BAND_HEIGHT * BANDS.index(craft.band)
        load.weigh(craft, table)
        flight.review_steering(craft, table)

    def overridden(self, craft: Balloon, table: Table, fields: set[str]) -> None:
        if "passengers" in fields:
            craft.crew = craft.passengers + 1
        elif "crew" in fields:
            craft.passengers = max(craft.crew - 1, 0)
        if "wrecked" in fields and craft.wrecked:
            craft.waiting = ()
            if "band" not in fields:
                flight.ground_wreck(craft, table)

    def pose(self, craft: Balloon, table: Table) -> CraftPose:
        end = foresee(craft, table, _every_change).altitude if craft.can_move else craft.altitude
        bound_for = None if end == craft.altitude else end
        return replace(super().pose(craft, table), bound_for=bound_for, health=craft.health)


def _every_change(balloon: Balloon, table: Table) -> None:
    flight.change_height(balloon, table, math.inf)


def _band_at(setup: Setup) -> Band:
    """The band of a set-up that gives an altitude."""
    band = _HEIGHTS.get(setup.altitude)
    if band is None or setup.band not in ("landed", band):
        raise Refused(
            phrase(
                "Give its height as a band, and no altitude. The bands are {} apart (P1).",
                inches(BAND_HEIGHT),
            )
        )
    return band


GAME = Pallone()
