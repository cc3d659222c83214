"""A game with no events, ids or roles, as the manual of release 0.1.0 has it."""

from collections.abc import Iterator
from typing import Annotated

from ballonet.rules import state
from ballonet.rules.dice import D6
from ballonet.rules.errors import require
from ballonet.rules.game import Action, Game
from ballonet.rules.odds import chances
from ballonet.rules.table import Table
from ballonet.rules.verbs import Verbs


class House(state.House):
    dives_on: Annotated[int, state.stand_in("A kite dives on this or less, on a d6.")] = 2


class Kite(state.Craft):
    dives: state.Count = 0


verbs = Verbs()


@verbs.command()
def pay_out(kite: Kite, table: Table[House], *, line: state.Inches) -> None:
    """Let out some line."""
    require(kite.altitude + line <= 40, "There is only 40 in of line.")
    kite.altitude += line
    table.say(kite, "rises.")


class Kites(Game[House, Kite]):
    title, credit = "Kites", "An example."
    house, setup, craft, verbs = House, state.Setup, Kite, verbs

    def launch(self, setup: state.Setup, table: Table[House]) -> Kite:
        return Kite(**dict(setup))

    def move(self, kite: Kite, table: Table[House]) -> None:
        if kite.aloft and table.roll(kite, "gust", D6, why="a gust") <= table.house.dives_on:
            kite.altitude, kite.dives = 0, kite.dives + 1
            table.say(kite, "dives.", moment="Down!", stand_in=True)

    def actions(self, kite: Kite, table: Table[House]) -> Iterator[Action]:
        yield Action("Pay out…", "pay_out", {"line": 5}, ask=("line",), row="Orders")

    def risks(self, kite: Kite, table: Table[House]) -> dict[str, float]:
        return chances(kite, table, self.move, {"dive": lambda after: after.dives > kite.dives})


GAME = Kites()
