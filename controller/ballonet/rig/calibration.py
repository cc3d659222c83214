"""The one place where a game's inches become a stand's millimetres."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ballonet.rig.config import RigConfig, StandConfig

TRUE_MM_PER_INCH = 25.4
#: A hand stand whose length nobody has given is taken to be as tall as the tallest build.
_USUAL_ROD_MM = 1270.0

#: "park" lowers each model to its floor, and "pack" retracts the stands fully. "stay" leaves each
#: stand where it is, but for one that is homed, which goes to its floor. "glide" moves a
#: stand only when `Rig.glide` is called.
Rest = Literal["fly", "park", "pack", "stay", "glide"]


@dataclass(frozen=True)
class Staging:
    """How the referee wants the game shown on the rig."""

    #: Stand name to craft name. A stand with no craft, or whose craft is not in the pose, parks.
    stands: Mapping[str, str] = field(default_factory=dict)
    #: Craft that are off the table, whose stands park.
    parked: frozenset[str] = frozenset()
    #: The altitude, in inches, that takes the shortest stand to its top.
    display_ceiling: float = 50
    true_scale: bool = False
    #: The game's north, clockwise from the dial's.
    north_deg: float = 0
    #: Stands that are set by hand, and never driven.
    manual: frozenset[str] = frozenset()
    rest: Rest = "fly"
    #: Half speed and no plunges, for a table that plays by itself.
    gentle: bool = False
    #: How far the hand stands that the rig file does not list can rise, if the referee has said.
    rod_mm: float | None = None


@dataclass(frozen=True)
class Height:
    mm: float
    #: The model's floor or ceiling keeps it from its craft's altitude.
    clipped: bool = False


def mm_per_inch(config: RigConfig, staging: Staging) -> float:
    """The one scale of all the stands, so that the higher craft always looks higher."""
    if staging.true_scale:
        return TRUE_MM_PER_INCH
    shortest_mm = min((stand.travel_mm for stand in config.stand), default=rod_mm(config, staging))
    fitted = shortest_mm / staging.display_ceiling
    # A club's own pegs and rulers are true to size, so heights that fit a rod are not stretched.
    return fitted if config.motor_stands else min(fitted, TRUE_MM_PER_INCH)


def rod_mm(config: RigConfig, staging: Staging) -> float:
    """How far a hand stand rises, if the rig file does not list it."""
    return staging.rod_mm or min((stand.travel_mm for stand in config.stand), default=_USUAL_ROD_MM)


def height_for(altitude: float, stand: StandConfig, scale_mm_per_inch: float) -> Height:
    wanted_mm = round(altitude * scale_mm_per_inch, 3)
    mm = min(max(wanted_mm, stand.floor_mm), stand.highest_mm)
    return Height(mm, clipped=mm != wanted_mm)
