"""Balloons and airships for Car Wars. Rule ids are those of docs/rules/carwars.md."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ballonet.errors import require
from ballonet.games.carwars import airship, balloon, designer, events, mishaps, words
from ballonet.games.carwars.model import Airship, Balloon, House, Setup, Table
from ballonet.games.carwars.stock import STOCK
from ballonet.rules.flight import bound_for, order_buttons
from ballonet.rules.game import Action, Game, Workshop
from ballonet.rules.geometry import inches
from ballonet.rules.odds import chances
from ballonet.rules.pose import CraftPose
from ballonet.rules.state import Wind
from ballonet.rules.text import phrase
from ballonet.rules.verbs import Verbs

_Either = Balloon | Airship
_GONDOLA_GAP = 1
_SPEED_STEP = 5


class CarWars(Game[House, _Either]):
    title = "Car Wars balloons and airships"
    credit = "After the balloon and airship article in Steve Jackson Games' Autoduel Quarterly."
    house, setup, craft = House, Setup, _Either
    verbs = Verbs(balloon.verbs, airship.verbs, mishaps.verbs)
    event_kinds = events.kinds
    sample_setup = {"design": "heavy_observation"}  # noqa: RUF012
    workshop = Workshop(designer.Design, designer.appraise)

    summary = staticmethod(words.summary)
    reference = staticmethod(words.reference)

    def launch(self, setup: Setup, table: Table) -> _Either:
        stock = STOCK[setup.design] if setup.design else {}
        fields = stock | setup.model_dump(exclude_none=True, exclude={"design"})
        if fields.setdefault("kind", "airship" if "size" in fields else "balloon") == "balloon":
            _require_fields(fields, Balloon, "cells", "weight", "tether")
            return _launch_balloon(fields)
        _require_fields(fields, Airship, "size", "plant", "weight")
        return _launch_airship(fields, stock, table)

    def move(self, craft: _Either, table: Table) -> None:
        if isinstance(craft, Airship):
            airship.move(craft, table)
        else:
            balloon.move(craft, table)

    def settle(self, craft: _Either, table: Table) -> None:
        if isinstance(craft, Airship):
            airship.settle(craft, table)
        else:
            balloon.settle(craft, table)

    def end_turn(self, craft: _Either, table: Table) -> None:
        if isinstance(craft, Airship):
            mishaps.burn(craft, table)
            craft.gained_last_turn = max(craft.speed - craft.speed_was, 0)
            craft.speed_was = craft.speed

    def start_turn(self, craft: _Either, table: Table, last_wind: Wind) -> None:
        if isinstance(craft, Airship):
            mishaps.recover(craft, table)

    def overridden(self, craft: _Either, table: Table, fields: set[str]) -> None:
        if "order" in fields and "to" not in fields:
            craft.to = None
        if isinstance(craft, Airship):
            if "speed" in fields:
                craft.speed_was = craft.speed
            if not craft.wrecked:
                craft.moves_falling = 0

    def risks(self, craft: _Either, table: Table) -> dict[str, float]:
        if not (isinstance(craft, Airship) and craft.burning):
            return {}
        return chances(craft, table, mishaps.burn, {"explode": lambda ship: not ship.burning})

    def actions(self, craft: _Either, table: Table) -> Iterator[Action]:
        yield from order_buttons(craft)
        shot = {"weapon": "plain", "damage_dice": 1, "damage": 1}
        asks = ("weapon", "damage_dice", "damage")
        yield Action("Record a hit…", "hit", shot, asks, range(1, 19), row="Attack", role="attack")
        if isinstance(craft, Airship):
            yield from _airship_actions(craft, table)
            return
        yield Action("To hit…", "to_hit", ask=("target",))
        yield Action("Sever the tether", "sever")
        yield Action("Splice the tether", "splice")
        if craft.cells < craft.built_cells or craft.cell_damage:
            yield Action("Replace the cells", "replace_cells", row="Orders", role="order")

    def pose(self, craft: _Either, table: Table) -> CraftPose:
        top = craft.tether if isinstance(craft, Balloon) else craft.altitude + 1
        ordered = bound_for(craft, top) if craft.order in ("climb", "descend") else None
        pose = replace(
            super().pose(craft, table),
            shape=craft.kind,
            bound_for=0 if craft.sink_mph and craft.aloft else ordered,
            envelope_gap=_GONDOLA_GAP,
        )
        if isinstance(craft, Balloon):
            anchor = (craft.x, craft.y) if craft.tethered else None
            return replace(pose, anchor=anchor, envelope=(craft.counter, craft.counter))
        return replace(
            pose,
            heading=craft.heading,
            burning=craft.burning,
            inflated=craft.inflated,
            envelope=craft.hull.body.envelope,
        )


def _require_fields(fields: dict[str, Any], kind: type[_Either], *needed: str) -> None:
    what = "An airship" if kind is Airship else "A balloon"
    missing = [name for name in needed if name not in fields]
    require(not missing, f"{what} needs a stock design, or else: {', '.join(missing)}.")
    foreign = [name for name in fields if name not in kind.model_fields]
    require(not foreign, f"{what} has no {', '.join(foreign)}.")


def _launch_balloon(fields: dict[str, Any]) -> Balloon:
    craft = Balloon(**{"altitude": fields["tether"], **fields}, built_cells=fields["cells"])
    require(
        craft.altitude <= craft.tether, phrase("Its tether is only {} long.", inches(craft.tether))
    )
    return craft


def _launch_airship(fields: dict[str, Any], stock: dict[str, Any], table: Table) -> Airship:
    ship = Airship(**fields)
    hull = ship.hull
    # A stock design flies with whatever faults it was published with.
    published = list(Airship(name="", **stock).hull.faults(stock["weight"], 0)) if stock else []
    for fault in hull.faults(ship.weight, ship.spaces):
        require(fault in published, fault)
        table.tell(events.FAULT_ALLOWED, ship, fault=fault)
    require(ship.speed <= hull.top_speed, f"Its top speed is {hull.top_speed:g} mph.")
    require(
        ship.inflated or (ship.frame == "non_rigid" and not ship.aloft and not ship.speed),
        "Only a non-rigid airship packs away, at rest on the ground (W11).",
    )
    ship.envelope_dp = hull.envelope_dp(table.house.semi_rigid_dp)
    ship.propeller_dp = (hull.body.propeller_dp,) * 4
    ship.speed_was = ship.speed
    return ship


def _airship_actions(ship: Airship, table: Table) -> Iterator[Action]:
    yield from order_buttons(ship, "inflate")
    slowest, fastest = airship.speed_limits(ship, table)
    steps = range(0, int(fastest) + 1, _SPEED_STEP)
    for speed in sorted({slowest, fastest, *(step for step in steps if step > slowest)}):
        yield Action(
            f"{speed:g}", "helm", {"speed": speed}, row="Speed", current=speed == ship.speed
        )
    for turn in (-30, -15, 15, 30):
        label = f"{'↰' if turn < 0 else '↱'} {abs(turn)}°"
        yield Action(label, "helm", {"turn": turn}, row="Turn")
    yield Action("Helm…", "helm", {"speed": ship.speed}, ask=("speed", "turn"))
    yield Action(f"Power {'off' if ship.power else 'on'}", "power", {"on": not ship.power})
    yield Action("To hit…", "to_hit", ask=("target", "end_on"))
    sound = next((n for n, dp in enumerate(ship.propeller_dp, 1) if dp), 1)
    blade = {"target": "propeller", "propeller": sound, "damage": 1}
    yield Action("Propeller hit…", "hit", blade, ("propeller", "damage"), range(1, 7))
    yield Action("Lose control…", "lose_control", ask=("side", "modifier"))
    yield Action("Catches fire", "ignite")
    yield Action("Fire is out", "extinguish", row="Attack", role="attack")


GAME = CarWars()
