"""The Pallone Aerial Conveyance. Rule ids are those of docs/rules/pallone.md."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ballonet.errors import require
from ballonet.games.pallone import events, flight, load
from ballonet.games.pallone.model import (
    BAGS,
    BAND_HEIGHT,
    BANDS,
    FULL_LOAD,
    PASSENGER_LB,
    WINDS,
    Balloon,
    House,
    Setup,
    Table,
)
from ballonet.rules.dice import D4
from ballonet.rules.flight import roll_eight_point_wind
from ballonet.rules.game import Action, Game, Panel, Summary
from ballonet.rules.geometry import EIGHT_POINTS, counted, direction, inches
from ballonet.rules.odds import foresee
from ballonet.rules.pose import CraftPose
from ballonet.rules.state import Wind
from ballonet.rules.verbs import Verbs

_HEIGHTS = {BAND_HEIGHT * index: band for index, band in enumerate(BANDS)}


class Pallone(Game[House, Balloon]):
    title = "The Pallone Aerial Conveyance"
    credit = "After the balloon rules of the Morvalistan games."
    house, setup, craft = House, Setup, Balloon
    verbs = Verbs(flight.verbs, load.verbs)
    event_kinds = events.kinds
    gale, wind_unit = len(WINDS) - 1, "0 calm to 4 strong"

    move = staticmethod(flight.move)

    def launch(self, setup: Setup, table: Table) -> Balloon:
        balloon = Balloon(**dict(setup), crew=1 + setup.passengers)
        if setup.altitude:
            agrees = setup.band in ("landed", _HEIGHTS.get(int(setup.altitude)))
            require(setup.altitude in _HEIGHTS and agrees, "Give its height as a band (P1).")
            balloon.band = _HEIGHTS[int(setup.altitude)]
        load.weigh(balloon, table)
        require(
            balloon.load <= FULL_LOAD,
            f"{balloon.load:g} lb is too much. It lifts {FULL_LOAD:,}, and a passenger "
            f"counts {PASSENGER_LB} (P4).",
        )
        return balloon

    def open_wind(self, table: Table) -> None:
        roll_eight_point_wind(table)
        table.wind.speed = table.roll(None, "wind_speed", D4, why="its strength")

    def check_wind(self, wind: Wind) -> None:
        require(wind.speed in range(len(WINDS)), "The wind is 0, 1, 2, 3 or 4 here (P10).")

    def describe_wind(self, wind: Wind) -> str:
        return (
            f"{WINDS[int(wind.speed)]}, to the {direction(wind.toward)}" if wind.speed else "calm"
        )

    def end_turn(self, craft: Balloon, table: Table) -> None:
        craft.ordered, craft.bags_dropped = False, 0

    def settle(self, craft: Balloon, table: Table) -> None:
        craft.altitude = BAND_HEIGHT * BANDS.index(craft.band)
        load.weigh(craft, table)
        if craft.course is not None and not flight.dice_for(craft, table, craft.course):
            craft.course = None
            table.tell(events.COURSE_LOST, craft)

    def overridden(self, craft: Balloon, table: Table, fields: set[str]) -> None:
        if "passengers" in fields:
            craft.crew = craft.passengers + 1
        elif "crew" in fields:
            craft.passengers = max(craft.crew - 1, 0)

    def actions(self, craft: Balloon, table: Table) -> Iterator[Action]:
        for order in ("climb", "descend"):
            yield Action(order.capitalize(), "order", {"order": order}, row="Orders", role="order")
        pairs = range(2, min(craft.ballast, load.BAGS_EACH_A_TURN * craft.crew) + 1, 2)
        bags = {"order": "climb", "bags": 2}
        yield Action("Climb, dropping bags…", "order", bags, ("bags",), pairs)
        manner = {"keep": craft.keep, "free": craft.free}
        yield Action(
            "Downwind",
            "steer",
            manner,
            row="Course",
            current=craft.course is None,
            id="steer-downwind",
        )
        for degrees, point in EIGHT_POINTS.items():
            label = f"{point} {flight.dice_for(craft, table, degrees)}d6"
            fields = manner | {"toward": degrees}
            yield Action(
                label,
                "steer",
                fields,
                row="Course",
                current=craft.course == degrees,
                id=f"steer-toward-{degrees}",
            )
        steering = manner | {"toward": craft.course}
        yield Action("Steer, and dice to keep…", "steer", steering, ("toward", "keep", "free"))
        yield Action(
            "Drop ballast…", "ballast", {"bags": 1}, ask=("bags",), row="Orders", role="order"
        )
        yield Action(
            "Record hits…",
            "hit",
            {"weapon": "rifle"},
            ("weapon", "hits"),
            range(10),
            row="Attack",
            role="attack",
        )
        if craft.band == "altitude":
            shell = {"weapon": "artillery"}
            yield Action(
                "Record shells…", "hit", shell, ("hits",), range(10), row="Attack", role="attack"
            )
        yield Action("Jettison…", "jettison", {"pounds": craft.cargo}, ask=("pounds",))
        yield Action("Disembark…", "disembark", {"passengers": 1}, ask=("passengers",))
        yield Action("Walk it…", "haul", {"distance": 4, "toward": 0}, ("distance", "toward"))
        yield Action("Touched an obstacle", "obstacle")

    def pose(self, craft: Balloon, table: Table) -> CraftPose:
        end = foresee(craft, table, lambda c, t: flight.change_height(c, t, math.inf)).altitude
        return replace(super().pose(craft, table), bound_for=None if end == craft.altitude else end)

    def summary(self, craft: Balloon, table: Table) -> Summary:
        dice = flight.dice_for(craft, table, craft.course)
        way = direction(table.wind.toward if craft.course is None else craft.course)
        wind = f"Travels {dice}d6 {way} when aloft." if dice else "Becalmed."
        facts = [
            flight.band_name(craft.band),
            f"rating {craft.pilot_rating}",
            f"crew {craft.crew}",
            f"damage {craft.damage}/{load.DAMAGE_TO_WRECK}",
            counted(craft.ballast, "bag"),
            f"load {craft.load:g}/{craft.capacity:g} lb",
        ]
        if craft.loose_items:
            facts.append(counted(craft.loose_items, "loose item"))
        reminders = [
            f"A {'climb' if change.way > 0 else 'descent'} is on its way: "
            + ("this turn's move." if change.turn <= table.turn else f"turn {change.turn}.")
            for change in craft.waiting
        ]
        if craft.overloaded and not craft.wrecked:
            reminders.append("Too heavy: it sinks a band each move.")
        return Summary("" if craft.wrecked else wind, facts, reminders)

    def reference(self, house: House) -> Iterator[Panel]:
        yield Panel(
            "Height",
            [
                "One order a turn, for one band. Roll a d6, plus the rating, plus 1 for each "
                f"{flight.BAGS_A_PIP} bags dropped with a climb. {flight.AT_ONCE} or more: at "
                f"once. {flight.NEXT_TURN} or more: next turn. Less: the turn after."
            ],
            [("Band", "Height"), *((flight.band_name(b), inches(h)) for h, b in _HEIGHTS.items())],
        )
        yield Panel(
            "Dice that count",
            [
                "The pilot rolls his rating in extra dice, and discards as many. A kept 1 spills "
                "the basket if it touches anything: people fall on a d10's 0-1, items on 0-3."
            ],
            [
                ("Off downwind", *(f"{45 * off}°" for off in range(5))),
                *((name, *row) for name, row in zip(WINDS, house.template, strict=True)),
            ],
        )
        yield Panel(
            "Hits",
            ["Rifles do not reach the top band."],
            [("d6", *load.POINTS_BY_EFFECT), ("Damage", *load.POINTS_BY_EFFECT.values())],
        )
        stages = range(0, load.DAMAGE_TO_WRECK, load.DAMAGE_A_THIRD)
        yield Panel(
            "Lift",
            [
                f"A passenger counts {PASSENGER_LB} lb. Overloaded, it sinks a band a move. Each "
                f"of its {BAGS} bags cancels a point; each person drops {load.BAGS_EACH_A_TURN} a "
                f"turn. At {load.DAMAGE_TO_WRECK} damage it is wrecked."
            ],
            [("Damage", *stages), ("Lifts, lb", *(load.capacity(d, house) for d in stages))],
        )


GAME = Pallone()
