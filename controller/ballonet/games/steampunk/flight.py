"""What balloons and airships both do: S4 to S9, and bombing (S19)."""

from typing import Annotated

from pydantic import Field

from ballonet.errors import require
from ballonet.games.steampunk import damage, events
from ballonet.games.steampunk.model import CEILING, Airship, Craft, Table
from ballonet.rules import flight
from ballonet.rules.dice import D6
from ballonet.rules.geometry import inches
from ballonet.rules.state import Inches
from ballonet.rules.text import phrase
from ballonet.rules.verbs import Reply, Verbs

HITS_PER_SINK_DIE = 3
LONGEST_SAFE_DROP = 15
TREE_TOPS, CONTOUR = 10, 6
SNAG_ALLOWANCE = 4
HIGHEST_BOMBING = 20
BOMB_REACH = 2
FIGURES_PER_BOMBER = 3

verbs = Verbs()


@verbs.command()
def order(craft: Craft, table: Table, *, order: flight.Vertical, to: Inches | None = None) -> None:
    """Set the standing order, with a height to stop at if you like (S5)."""
    if order != "hold" and isinstance(craft, Airship):
        require_control(craft)
    flight.give_order(craft, table, order, to, CEILING)


def require_control(ship: Airship) -> None:
    require(ship.pilot != "dead", f"The pilot of {ship.name} is dead (A13).")
    require(ship.engines != "stopped", f"The engines of {ship.name} have stopped (A15).")


def cut_free(craft: Craft, table: Table) -> None:
    """S9."""
    craft.stuck = False
    table.tell(events.CUT_FREE, craft)


def change_height(craft: Craft, table: Table) -> None:
    """S5 to S7, and S13."""
    if not craft.aloft and craft.order != "climb":
        return
    sink = table.roll(craft, "sink", craft.envelope_hits // HITS_PER_SINK_DIE * D6, why="leaking")
    ordered = 0
    if craft.order != "hold":
        dice = 3 if craft.tethered and craft.order == "descend" else 2
        ordered = table.roll(craft, craft.order, dice * D6, why=f"to {craft.order}")
    height = flight.obey(craft, craft.altitude - sink, ordered, CEILING)
    if height == 0 and craft.altitude > LONGEST_SAFE_DROP:
        damage.lose_with_all_hands(craft, table, "crash", moment="Crash!")
    else:
        flight.fly_to(craft, table, height)


def drift(craft: Craft, table: Table) -> None:
    """S4."""
    flight.travel(craft, table, "drifts", table.wind.speed, table.wind.toward)


def clears(craft: Craft, *, trees: bool, contours: int = 0) -> bool:
    return craft.altitude > TREE_TOPS * trees + CONTOUR * contours


@verbs.command(referee=True)
def obstacle(
    craft: Craft,
    table: Table,
    *,
    trees: bool = False,
    contours: Annotated[int, Field(ge=0, le=CEILING // CONTOUR)] = 0,
) -> None:
    """Its path crossed trees, a hill, or trees on a hill (S8, S9)."""
    require(trees or contours, "Say what it crossed: trees, hill contours, or both.")
    if clears(craft, trees=trees, contours=contours):
        table.tell(events.CLEARED, craft)
        return
    first, second = table.roll_each(craft, "snag", 2 * D6, why="striking it")
    harm = max(first + second - SNAG_ALLOWANCE, 0)
    table.tell(
        events.SNAGGED, craft, obstacle="trees" if trees else "hill", hits=harm, moment="Snagged!"
    )
    damage.batter(craft, table, harm)
    if craft.wrecked:
        return
    if not trees:
        craft.altitude = CONTOUR * contours
        craft.hold()
    if first == second and (harm == 0 or table.house.any_double_sticks):
        craft.stuck = True
        table.tell(events.STUCK, craft)


@verbs.command()
def bomb(craft: Craft, table: Table, *, target_class: Annotated[int, Field(ge=1, le=4)]) -> Reply:
    """Bomb the figures under the basket, and read the result on the artillery chart (S19)."""
    name = craft.name
    require(craft.bombs, f"{name} has no bombs.")
    require(craft.aloft, f"{name} must be aloft to bomb.")
    require(
        craft.altitude <= HIGHEST_BOMBING,
        phrase(
            "{} is at {}. Bombs drop from {} or lower (S19).",
            name,
            inches(craft.altitude),
            inches(HIGHEST_BOMBING),
        ),
    )
    require(craft.crew, f"{name} has nobody left to drop them.")
    require(not craft.bombed, f"{name} has already bombed this turn.")
    craft.bombs -= 1
    craft.bombed = True
    figures, eased = FIGURES_PER_BOMBER * craft.crew, max(target_class - 1, 1)
    modifier = int(target_class == 1)
    table.tell(
        events.BOMBED,
        craft,
        altitude=craft.altitude,
        x=craft.x,
        y=craft.y,
        reach=BOMB_REACH,
        figures=figures,
        target_class=eased,
        favoured=bool(modifier),
        moment="Bombs away!",
    )
    return {
        "figures": figures,
        "range": craft.altitude,
        "target_class": eased,
        "modifier": modifier,
    }
