"""Balloons and airships for The Sword and the Flame. Rule ids: docs/rules/steampunk.md."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from ballonet.errors import require
from ballonet.games.steampunk import airship, balloon, damage, events, flight, wind, words
from ballonet.games.steampunk.model import (
    CEILING,
    FASTEST,
    SLOWEST,
    Airship,
    Balloon,
    Craft,
    House,
    Setup,
    Table,
)
from ballonet.rules.flight import aimed_orders, bound_for, order_buttons
from ballonet.rules.game import Action, Game
from ballonet.rules.geometry import EIGHT_POINTS, inches
from ballonet.rules.odds import chances
from ballonet.rules.pose import CraftPose
from ballonet.rules.state import Wind
from ballonet.rules.text import phrase
from ballonet.rules.verbs import Verbs

_Either = Balloon | Airship
_AFTER_THE_MOVE: dict[str, Callable[[Craft], bool]] = {
    "crash": lambda after: after.wrecked,
    "clear the trees": lambda after: flight.clears(after, trees=True),
    "fly": lambda after: after.aloft,
}


class Steampunk(Game[House, _Either]):
    title = "Steampunk balloons and airships"
    credit = "After the Steampunk Variants for The Sword and the Flame."
    house, setup, craft = House, Setup, _Either
    verbs = Verbs(flight.verbs, damage.verbs, balloon.verbs, airship.verbs)
    event_kinds = events.kinds

    open_wind = staticmethod(wind.open_wind)
    change_wind = staticmethod(wind.change_wind)
    summary = staticmethod(words.summary)
    reference = staticmethod(words.reference)

    def launch(self, setup: Setup, table: Table) -> _Either:
        kind = Airship if setup.kind == "airship" else Balloon
        require(setup.altitude <= CEILING, phrase("The ceiling is {} (S5).", inches(CEILING)))
        require(setup.crew in kind.attacks, f"Its crew is {max(kind.attacks)} at most.")
        fields = setup.model_dump(exclude={"heading", "throttle", "guns"})
        fields["bombs"] = kind.attacks[setup.crew] if setup.load == "bombs" else 0
        if kind is Balloon:
            require(setup.load != "machine_guns", "Only an airship carries machine guns (A10).")
            require(not setup.throttle, "A balloon has no throttle.")
            return Balloon(**fields)
        require(not setup.tethered, "Only a balloon can be tethered.")
        return Airship(
            **fields,
            heading=setup.heading,
            throttle=setup.throttle,
            throttle_was=setup.throttle,
            guns=setup.guns if setup.load == "machine_guns" else 0,
        )

    def move(self, craft: _Either, table: Table) -> None:
        if isinstance(craft, Airship):
            craft.turn_allowance = 0
        if craft.stuck:
            flight.cut_free(craft, table)
        elif isinstance(craft, Airship):
            airship.move(craft, table)
        else:
            balloon.move(craft, table)

    def end_turn(self, craft: _Either, table: Table) -> None:
        craft.bombed = False
        if isinstance(craft, Airship):
            airship.end_turn(craft, table)

    def start_turn(self, craft: _Either, table: Table, last_wind: Wind) -> None:
        if isinstance(craft, Airship):
            airship.check_engines(craft, table)

    def settle(self, craft: _Either, table: Table) -> None:
        if isinstance(craft, Airship):
            craft.speed_dice = airship.speed_dice(craft, table)
            if craft.pilot == "dead" or craft.engines == "stopped":
                craft.hold()

    def overridden(self, craft: _Either, table: Table, fields: set[str]) -> None:
        if "order" in fields and "to" not in fields:
            craft.to = None
        if isinstance(craft, Airship):
            if "throttle" in fields:
                craft.throttle_was = craft.throttle
            craft.broke_up &= craft.wrecked

    def risks(self, craft: _Either, table: Table) -> dict[str, float]:
        found = {} if craft.stuck or craft.moved else _risks_of_moving(craft, table)
        if isinstance(craft, Airship) and craft.engines == "running":
            found |= _risk_to_the_engines(craft, table)
        return found

    def actions(self, craft: _Either, table: Table) -> Iterator[Action]:
        yield from order_buttons(craft)
        if isinstance(craft, Airship):
            yield from _airship_actions(craft)
        elif craft.tethered:
            yield Action("Tow?", "tow")
            haul = {"distance": 6, "toward": 0}
            yield Action("Haul the wagon…", "haul", haul, ask=("distance", "toward"))
        yield Action(
            "Bomb…",
            "bomb",
            {"target_class": 1},
            ("target_class",),
            range(1, 5),
            row="Attack",
            role="attack",
        )
        yield Action(
            "Record hits…",
            "hit",
            ask=("target", "weapon", "near_misses", "hits"),
            quick=range(10),
            row="Attack",
            role="attack",
        )
        yield from aimed_orders(craft, CEILING)
        yield Action("Range…", "range", {"distance": 24}, ask=("weapon", "distance"))
        yield Action("Trees or hill…", "obstacle", {"trees": True}, ask=("trees", "contours"))

    def pose(self, craft: _Either, table: Table) -> CraftPose:
        return replace(
            super().pose(craft, table),
            shape=craft.kind,
            heading=craft.heading if isinstance(craft, Airship) else None,
            bound_for=bound_for(craft, CEILING),
            anchor=(craft.x, craft.y) if craft.tethered else None,
        )


def _risks_of_moving(craft: _Either, table: Table) -> dict[str, float]:
    leaks = craft.envelope_hits // flight.HITS_PER_SINK_DIE
    deciding = craft.altitude, craft.order, craft.to, leaks, craft.tethered, craft.wrecked
    found = chances(craft, table, flight.change_height, _AFTER_THE_MOVE, decided_by=deciding)
    flies = 1.0 if craft.aloft else found["fly"]
    del found["fly"]
    if found["clear the trees"] == 1:
        del found["clear the trees"]
    if isinstance(craft, Airship):
        # The frame's roll does not depend on the height's, so the two are worked out apart.
        breaks = _risk_to_the_frame(craft, table)
        found = {label: chance * (1 - breaks) for label, chance in found.items()}
        found["break up"] = breaks * flies
    return found


def _risk_to_the_frame(ship: Airship, table: Table) -> float:
    breaking = {"break up": lambda after: after.wrecked}
    deciding = ship.speed_dice, ship.wrecked
    return chances(ship, table, airship.strain_frame, breaking, decided_by=deciding)["break up"]


def _risk_to_the_engines(ship: Airship, table: Table) -> dict[str, float]:
    failing = {"have the engines fail": lambda after: after.engines == "failing"}
    deciding = ship.engineer, ship.engines, ship.engine_checks, ship.wrecked
    return chances(ship, table, airship.check_engines, failing, decided_by=deciding)


@cache
def _throttle_button(dice: int, *, current: bool) -> Action:
    label = str(dice).replace("-", "−")
    return Action(label, "helm", {"throttle": dice}, row="Throttle", current=current)


@cache
def _heading_button(degrees: int, *, current: bool) -> Action:
    label = EIGHT_POINTS[degrees]
    return Action(label, "helm", {"heading": degrees}, row="Heading", current=current)


def _airship_actions(ship: Airship) -> Iterator[Action]:
    for dice in range(SLOWEST, FASTEST + 1):
        yield _throttle_button(dice, current=dice == ship.throttle)
    for degrees in EIGHT_POINTS:
        yield _heading_button(degrees, current=degrees == ship.heading)
    yield Action("Fire a gun", "fire_guns", {"guns": 1}, row="Attack", role="attack")
    yield Action("Fire both", "fire_guns", {"guns": 2}, row="Attack", role="attack")
    yield Action("Restart engines", "restart", row="Orders", role="order")
    yield Action("Exact heading…", "helm", {"heading": ship.heading}, ask=("heading",))
    yield Action(
        "Crush…", "crush", {"figures": 1}, ("figures",), range(1, 11), row="Attack", role="attack"
    )


GAME = Steampunk()
