"""The observation balloon of The Courier. Rule ids are those of docs/rules/courier.md."""

from collections.abc import Iterator
from dataclasses import replace

from ballonet.errors import require
from ballonet.games.courier import combat, events, flight
from ballonet.games.courier.model import Balloon, House, Setup, Table
from ballonet.rules.flight import order_buttons
from ballonet.rules.game import Action, Game, Panel, Summary
from ballonet.rules.geometry import counted, direction, inches
from ballonet.rules.odds import chances, foresee
from ballonet.rules.pose import CraftPose
from ballonet.rules.state import Wind
from ballonet.rules.text import phrase
from ballonet.rules.verbs import Verbs

_ALTITUDES = range(6, 43, 6)
_DISTANCES = (12, 24, 36, 48, 60)


class Courier(Game[House, Balloon]):
    title = "The observation balloon"
    credit = "After the balloon rules in The Courier, vol. VII no. 4 (1987)."
    house, setup, craft = House, Setup, Balloon
    verbs = Verbs(flight.verbs, combat.verbs)
    event_kinds = events.kinds
    gale, wind_unit = 10, "in"

    open_wind = staticmethod(flight.open_wind)
    change_wind = staticmethod(flight.change_wind)
    move = staticmethod(flight.move)
    settle = staticmethod(flight.settle)

    def launch(self, setup: Setup, table: Table) -> Balloon:
        require(
            setup.bombs <= combat.BOMBS_BY_CREW.get(setup.crew, -1),
            "It lifts one balloonist with up to 6 bombs, or two with up to 3 (C20).",
        )
        require(setup.deployed or not setup.altitude, "A packed balloon cannot be aloft (C4).")
        return Balloon(**dict(setup), anchor_x=setup.x, anchor_y=setup.y)

    def end_turn(self, craft: Balloon, table: Table) -> None:
        if craft.cutter and craft.anchored:
            flight.set_loose(craft, table, "cut")
        craft.cutter, craft.bombed, craft.drifted = None, False, (0, 0)

    def start_turn(self, craft: Balloon, table: Table, last_wind: Wind) -> None:
        flight.strain_rope(craft, table, last_wind)

    def overridden(self, craft: Balloon, table: Table, fields: set[str]) -> None:
        if fields & {"x", "y", "anchored"} and not fields & {"anchor_x", "anchor_y"}:
            flight.anchor_upwind(craft, table)
        if "order" in fields:
            craft.work = 0
        if not craft.aloft:
            craft.momentum = craft.carry_on = 0

    def risks(self, craft: Balloon, table: Table) -> dict[str, float]:
        after = foresee(craft, table, flight.move)
        if table.house.steady_wind or craft.cutter or not (after.anchored and after.aloft):
            return {}
        parting = {"part the rope": lambda balloon: not balloon.anchored}
        # All balloons that are anchored and aloft run the same risk.
        deciding = table.wind.speed, table.house.zero_is_ten
        return chances(after, table, _gust, parting, decided_by=deciding)

    def actions(self, craft: Balloon, table: Table) -> Iterator[Action]:
        yield from order_buttons(craft, "climb", "hold", "descend")
        if craft.aloft:
            yield from order_buttons(craft, "winch")
        yield from order_buttons(craft, "deploy", "pack", "repair")
        yield Action("Drop a bomb", "bomb", row="Attack", role="attack")
        for weapon in ("musketry", "artillery"):
            yield Action(f"Shot: {weapon}", "shot", {"weapon": weapon})
        yield Action("Record hits…", "hit", ask=("target", "weapon", "hits"), quick=range(5))
        yield Action("Range…", "range", {"distance": 24}, ask=("distance",))
        yield Action("Sight…", "sight", {"distance": 24, "levels": 1}, ask=("distance", "levels"))
        if not craft.anchored:
            yield Action("Bomb on the way…", "bomb", {"along": 0}, ask=("along",))
        yield Action("Cut the rope…", "cut_rope", ask=("by",))
        yield Action("Interrupt the cutter", "interrupt")
        if not craft.aloft:
            yield Action("Down in the woods", "obstacle", {"trees": True})

    def pose(self, craft: Balloon, table: Table) -> CraftPose:
        coming = foresee(craft, table, flight.move).altitude if craft.can_move else craft.altitude
        return replace(
            super().pose(craft, table),
            bound_for=None if coming == craft.altitude else coming,
            anchor=(craft.anchor_x, craft.anchor_y) if craft.anchored else None,
            inflated=craft.deployed,
        )

    def summary(self, craft: Balloon, table: Table) -> Summary:
        way = direction(table.wind.toward)
        if not table.wind.speed:
            wind = "The air is still."
        elif craft.anchored:
            wind = phrase("Leans {} {} of its anchor.", inches(craft.anchor_offset), way)
        else:
            wind = phrase("Drifts {} {} when aloft.", inches(table.wind.speed), way)
        facts = ["anchored" if craft.anchored else "loose", counted(craft.crew, "balloonist")]
        if not craft.deployed:
            facts.append("packed")
        if craft.bombs:
            facts.append(counted(craft.bombs, "bomb"))
        if craft.artillery_hits:
            facts.append(counted(craft.artillery_hits, "artillery hit"))
        if craft.musket_hits:
            facts.append(counted(craft.musket_hits, "musket hit"))
        return Summary(wind, facts, list(_reminders(craft)))

    def reference(self, house: House) -> Iterator[Panel]:
        yield Panel(
            "Wind and flight",
            [
                "Each turn a d10 turns the wind (0-2 clockwise, 7-9 anticlockwise) by d10 points "
                f"of {flight.DEGREES_A_POINT}°, and a d10 gives its speed: 0 is "
                f"{'10' if house.zero_is_ten else 'calm'}.",
                f"Climb or descend {inches(flight.RATE)}; winch {inches(flight.WINCH_RATE)}. A "
                "climb takes one move to stop, and a descent two. A loose balloon drifts.",
                f"A wind more than {flight.GUST} faster than the last parts the rope on a d10's 0.",
                "Deploying and packing take 3 moves, and a repair 2, on the ground.",
            ],
        )
        aces = "any ace" if house.any_ace_hits else "A♥"
        yield Panel(
            "Fire and bombs",
            [
                f"Add {inches(combat.RANGE_ADDED_ALOFT)} to the range of a balloon aloft.",
                f"J♥, Q♥, K♥ or {aces} hits the balloon; J♠, Q♠ or K♠ a balloonist."
                if house.host == "tsatf"
                else "The firer adds 1. A balloonist is lost as a commander would be.",
                f"One artillery hit or three from musketry force it down {inches(flight.RATE)} a "
                f"move. Two artillery hits: {inches(flight.RUINED_RATE)}, and past repair.",
                f"A bomb falls on a 10 × 10 grid of {inches(house.bomb_grid_cell)} squares. Blast: "
                f"{inches(house.blast_small)} on 0-5, else {inches(house.blast_large)}. It removes "
                "two stands on 0-2, and one on 3-7.",
            ],
        )
        leans = [(y, *(f"{flight.lean(y, w):g}" for w in range(1, 11))) for y in _ALTITUDES]
        heading = ("Height \\ wind", *range(1, 11))
        yield Panel("Inches downwind of the anchor", rows=[heading, *leans], wide=True)
        for levels in range(1, 6):
            zones = [
                (y, *(combat.blind_zone(x, y, levels, house) for x in _DISTANCES))
                for y in _ALTITUDES
            ]
            title = f"Inches hidden behind {counted(levels, 'level')}"
            yield Panel(title, rows=[("Height \\ far edge", *_DISTANCES), *zones])


def _gust(balloon: Balloon, table: Table) -> None:
    last_wind = table.wind.model_copy()
    flight.roll_wind_speed(table)
    flight.strain_rope(balloon, table, last_wind)


def _reminders(craft: Balloon) -> Iterator[str]:
    if craft.wrecked:
        return
    if craft.forced_down:
        mend = "It cannot climb until repaired." if craft.repairable else "It is past repair."
        yield f"Forced down. {mend}" if craft.aloft else mend
    elif craft.carry_on:
        doing = "climb" if craft.momentum > 0 else "descent"
        yield f"The {doing} takes {counted(craft.carry_on, 'move')} to stop."
    if craft.order in flight.MOVES_OF_WORK:
        left = flight.MOVES_OF_WORK[craft.order] - craft.work
        yield f"{counted(left, 'move')} left to {craft.order}."
    if craft.cutter:
        yield "The rope is being cut: loose at the end of this turn."


GAME = Courier()
