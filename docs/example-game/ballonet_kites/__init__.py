"""Kites that rise on their lines, and dive in a gust."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from ballonet.rules import state
from ballonet.rules.dice import D6
from ballonet.rules.errors import require
from ballonet.rules.flight import fly_to
from ballonet.rules.game import Action, Game
from ballonet.rules.geometry import inches
from ballonet.rules.ground.features import Feature
from ballonet.rules.kinds import LENGTH, Kinds
from ballonet.rules.odds import chances
from ballonet.rules.pose import CraftPose
from ballonet.rules.table import Table
from ballonet.rules.text import phrase
from ballonet.rules.verbs import Verbs


class House(state.House):
    dives_on: Annotated[int, state.stand_in("A kite dives on this or less, on a d6.")] = 2


class Kite(state.Craft):
    dives: state.Count = 0


verbs = Verbs()
kinds = Kinds()

DIVED = kinds.declare("dived", "{craft} dives from {height}.", height=LENGTH)


@verbs.command()
def pay_out(kite: Kite, table: Table[House], *, line: state.Inches) -> None:
    """Let out some line."""
    require(kite.altitude + line <= 40, phrase("There is only {} of line.", inches(40)))
    fly_to(kite, table, kite.altitude + line)


@verbs.table_command()
def reel_in(table: Table[House], *, line: state.Inches) -> None:
    """Everyone takes in some line."""
    for kite in table.craft.values():
        fly_to(kite, table, max(kite.altitude - line, 0))


class Kites(Game[House, Kite]):
    title, credit = "Kites", "An example."
    house, setup, craft, verbs = House, state.Setup, Kite, verbs
    event_kinds = kinds

    def launch(self, setup: state.Setup, table: Table[House]) -> Kite:
        return Kite(**dict(setup))

    def move(self, kite: Kite, table: Table[House]) -> None:
        if not kite.aloft:
            return
        gust = table.roll(kite, "gust", D6, why="a gust")
        if gust <= table.house.dives_on:
            table.tell(DIVED, kite, height=kite.altitude, moment="Down!", stand_in=True)
            kite.altitude, kite.dives = 0, kite.dives + 1

    def actions(self, kite: Kite, table: Table[House]) -> Iterator[Action]:
        yield Action(
            "Pay out…", "pay_out", {"line": 5}, ("line",), row="Line", role="order", id="pay_out"
        )

    def risks(self, kite: Kite, table: Table[House]) -> dict[str, float]:
        return chances(kite, table, self.move, {"dive": lambda after: after.dives > kite.dives})

    def pose(self, kite: Kite, table: Table[House]) -> CraftPose:
        return replace(super().pose(kite, table), shape="dragon")

    def sees(self, kite: Kite, table: Table[House], feature: Feature) -> bool:
        return kite.altitude >= 20


GAME = Kites()
