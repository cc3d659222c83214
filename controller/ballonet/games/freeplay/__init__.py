"""For any other game with something in the air. A club gives it rules of its own, as F1 to F7."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from ballonet.games.freeplay import (
    card,
    counters,
    events,
    flying,
    forecast,
    pilot,
    reference,
    upkeep,
)
from ballonet.games.freeplay.house import House
from ballonet.games.freeplay.model import Flyer, Setup, Table, type_of
from ballonet.reading.fields import describe
from ballonet.rules.game import Action, Game, Panel, Summary
from ballonet.rules.ground.features import Feature
from ballonet.rules.ground.paths import Prospect
from ballonet.rules.ground.shots import Armament, Attack
from ballonet.rules.heights import HeightScale
from ballonet.rules.pose import CraftPose
from ballonet.rules.step import Step
from ballonet.rules.verbs import Verbs

_SAMPLE_HOUSE = {
    "unit": {"name": "peg", "inches": 3},
    "types": {
        "Scout": {
            "picture": "biplane",
            "climb": 1,
            "dive": "1d3",
            "ceiling": 6,
            "counters": {"hull": {"start": 12, "wrecked_at": 0}},
        }
    },
    "rolls": {
        "Flak": {
            "dice": "2d6",
            "results": [
                {"up_to": 7, "say": "is missed"},
                {"up_to": 12, "say": "is holed", "height": -1, "counters": {"hull": -3}},
            ],
        }
    },
}


class Freeplay(Game[House, Flyer]):
    title = "Free play"
    credit = "Ballonet's own rules, or your club's, for any game with something in the air."
    house, setup, craft = House, Setup, Flyer
    verbs = Verbs(flying.verbs, counters.verbs)
    event_kinds = events.kinds
    hopes = ("reach ", "land")
    sample_scenario: Mapping[str, Any] = {
        "title": "Our club's game",
        "house": _SAMPLE_HOUSE,
        "display_ceiling": 18,
        "craft": [
            {"name": "Red", "type": "Scout", "altitude": 6, "x": -12},
            {"name": "Blue", "type": "Scout", "altitude": 9, "x": 12},
        ],
    }

    def launch(self, setup: Setup, table: Table) -> Flyer:
        return upkeep.launch(setup, table)

    def move(self, craft: Flyer, table: Table) -> None:
        flying.move(craft, table)

    def open_wind(self, table: Table) -> None:
        flying.roll_wind(table)

    def change_wind(self, table: Table) -> None:
        flying.roll_wind(table)

    def end_turn(self, craft: Flyer, table: Table) -> None:
        craft.known_orders = None

    def overridden(self, craft: Flyer, table: Table, fields: set[str]) -> None:
        upkeep.overridden(craft, table, fields)

    def adjustable(self, craft: Flyer, table: Table) -> Iterable[str]:
        kind = type_of(craft, table.house)
        applies = {
            "type": bool(table.house.types),
            "heading": kind.speed is not None,
            "counters": bool(craft.counters),
            "climbed": kind.moves_to_climb > 1,
        }
        shown = (field.name for field in describe(Flyer).shown_parts)
        return [name for name in shown if applies.get(name, True)]

    def house_changed(self, craft: Flyer, table: Table, before: House) -> None:
        upkeep.house_changed(craft, table, before)

    def actions(self, craft: Flyer, table: Table) -> Iterable[Action]:
        return card.actions(craft, table)

    def summary(self, craft: Flyer, table: Table) -> Summary:
        return card.summary(craft, table)

    def pose(self, craft: Flyer, table: Table) -> CraftPose:
        return card.pose(craft, table.house, super().pose(craft, table))

    def risks(self, craft: Flyer, table: Table) -> Mapping[str, float]:
        return forecast.risks(craft, table)

    def reference(self, house: House) -> Iterable[Panel]:
        return reference.panels(house)

    def height_scale(self, house: House) -> HeightScale | None:
        return house.scale

    def uses_map(self, table: Table) -> bool:
        kinds = (type_of(craft, table.house) for craft in table.craft.values())
        return any(kind.speed is not None or kind.drift for kind in kinds)

    def uses_wind(self, table: Table) -> bool:
        return table.house.rolled_wind is not None or table.wind.speed > 0

    def secret_commands(self, house: House) -> Collection[str]:
        return flying.SECRET_COMMANDS if house.secret_orders else ()

    def as_others_see(self, craft: Flyer) -> Flyer:
        if craft.known_orders is None:
            return craft
        return craft.model_copy(update=dict(craft.known_orders) | {"known_orders": None})

    def armament(self, craft: Flyer) -> Armament | None:
        if craft.gun is None or not craft.aloft:
            return None
        return Armament("artillery", 1, craft.gun.reach, craft.gun.dice, craft.gun.hits_on)

    def settle(self, craft: Flyer, table: Table) -> None:
        craft.gun = type_of(craft, table.house).gun

    def take_fire(self, craft: Flyer, table: Table, attack: Attack) -> None:
        counters.take_fire(craft, table, attack)

    def sees(self, craft: Flyer, table: Table, feature: Feature) -> bool:
        """Crews are not counted in free play."""
        return craft.aloft

    def prospects(self, craft: Flyer, table: Table) -> list[Prospect]:
        return forecast.prospects(craft, table)

    def pilot(self, craft: Flyer, table: Table) -> Iterable[Step]:
        return pilot.orders(craft, table)


GAME = Freeplay()
