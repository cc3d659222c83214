"""Where everything is, with no word of any game: what the rig and the pictures show."""

from dataclasses import dataclass
from typing import Literal

from ballonet.rules.heights import HeightScale

__all__ = ["Bar", "CraftPose", "Pose", "Shape"]

Shape = Literal["balloon", "airship", "biplane", "monoplane", "helicopter", "dragon", "spaceship"]


@dataclass(frozen=True)
class Bar:
    """One of a craft's named numbers, such as its hull."""

    name: str
    value: int
    #: How full to draw it, from 0 to 1.
    share: float


@dataclass(frozen=True)
class CraftPose:
    """One craft. Lengths are table inches, `x` east and `y` north of the table's centre."""

    name: str
    altitude: float
    x: float = 0
    y: float = 0
    shape: Shape = "balloon"
    heading: float | None = None
    #: The height that its orders or its damage are taking it to, where the rules can tell.
    bound_for: float | None = None
    #: Where its rope meets the ground.
    anchor: tuple[float, float] | None = None
    #: A wreck comes down faster than any order would bring it.
    wrecked: bool = False
    burning: bool = False
    inflated: bool = True
    #: Length and height of the envelope, and its gap above the gondola, where the rules give them.
    envelope: tuple[float, float] | None = None
    envelope_gap: float = 0
    #: From 1 when whole to 0 when it can take no more. None if the rules never damage it.
    health: float | None = None
    #: A balloon that is lifted by gas, and so is drawn with no burner.
    gas: bool = False
    bars: tuple[Bar, ...] = ()


@dataclass(frozen=True)
class Pose:
    """The whole table."""

    craft: tuple[CraftPose, ...] = ()
    #: Degrees clockwise from north, the way the wind blows to.
    wind_toward: float = 0
    #: From 0 for a calm to 1 for the most that this game's wind can do.
    wind_strength: float = 0
    #: How its heights read, if not in inches or centimetres.
    scale: HeightScale | None = None
