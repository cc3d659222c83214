"""The observation balloon's state, set-up and house rules."""

from typing import Annotated, Literal

from pydantic import Field

from ballonet.rules import state, table
from ballonet.rules.state import DERIVED, HIDDEN, Coordinate, Count, Inches, ruling, stand_in

Order = Literal["climb", "descend", "winch", "hold", "deploy", "pack", "repair"]
Weapon = Literal["musketry", "artillery"]

MUSKET_HITS_TO_FORCE_DOWN = 3
ARTILLERY_HITS_TO_RUIN = 2


class House(state.House):
    host: Annotated[
        Literal["tsatf", "otr"],
        Field(description="The host game: The Sword and the Flame, or On To Richmond."),
    ] = "tsatf"
    zero_is_ten: Annotated[bool, ruling("A wind roll of 0 is 10, and not a calm (C2).")] = False
    sight_formula: Annotated[
        Literal["geometric", "printed"],
        ruling(
            "The ground hidden behind terrain (C13). Geometric is X × L ÷ (Y − L). Printed is "
            "X ÷ (Y − L) − L, which looks like a misprint: tall hills hide less."
        ),
    ] = "geometric"
    any_ace_hits: Annotated[
        bool, ruling("Every ace hits the balloon, not only the ace of hearts (C16).")
    ] = False
    bomb_grid_cell: Annotated[Inches, stand_in("One square of the bombing grid (C21).")] = 1
    blast_small: Annotated[Inches, stand_in("The small blast pattern's diameter (C22).")] = 2
    blast_large: Annotated[Inches, stand_in("The large blast pattern's diameter (C22).")] = 4


class Setup(state.Setup):
    anchored: bool = True
    deployed: bool = True
    crew: int = Field(default=1, ge=0, le=9)
    bombs: Count = 0


class Balloon(state.Craft):
    order: Order = "hold"
    anchored: bool = True
    anchor_offset: Annotated[float, DERIVED] = 0
    deployed: bool = True
    bombs: Count = 0
    artillery_hits: Count = 0
    musket_hits: Count = 0
    repairable: Annotated[bool, DERIVED] = True
    anchor_x: Annotated[Coordinate, HIDDEN] = 0
    anchor_y: Annotated[Coordinate, HIDDEN] = 0
    #: Moves spent so far on deploying, packing or repairing.
    work: Annotated[Count, HIDDEN] = 0
    #: The way that it last really moved, and the moves it would take to stop (C6).
    momentum: Annotated[Literal[-1, 0, 1], HIDDEN] = 0
    carry_on: Annotated[Count, HIDDEN] = 0
    cutter: Annotated[Literal["ground", "balloonist"] | None, HIDDEN] = None
    bombed: Annotated[bool, HIDDEN] = False
    #: East and north, if it has drifted this turn.
    drifted: Annotated[tuple[Coordinate, Coordinate], HIDDEN] = (0, 0)

    @property
    def forced_down(self) -> bool:
        return self.artillery_hits > 0 or self.musket_hits >= MUSKET_HITS_TO_FORCE_DOWN


Table = table.Table[House]
