"""What the rig tells the pages."""

from dataclasses import dataclass

from ballonet.rig.driver import Fault, LinkReading, StandState


@dataclass(frozen=True)
class StandStatus:
    name: str
    craft: str | None
    target_mm: float
    #: The true moving position. None when it is unknown.
    position_mm: float | None
    state: StandState
    #: The true moving position, in the game's inches.
    altitude: float | None
    clipped: bool
    #: Manual, faulty or unknown: show its height as a number.
    by_hand: bool
    #: What is wrong and what to do about it.
    advice: str | None
    #: Nothing is moving it or about to, so a hand may slide it.
    at_rest: bool
    fault: Fault | None
    #: True when the home switch is pressed or unplugged.
    switch_open: bool | None


@dataclass(frozen=True)
class PointerStatus:
    #: The true moving bearing, in the game's degrees. With no pointer fitted, the wind's.
    toward: float
    strength: float
    fitted: bool


@dataclass(frozen=True)
class RigStatus:
    #: The rig file's driver, or "none" when the file cannot be read.
    kind: str
    stopped: bool
    #: Nothing is moving or about to.
    settled: bool
    #: Home would bring at least one more stand into play.
    needs_home: bool
    problem: str | None
    motor_power: bool | None
    mm_per_inch: float
    pointer: PointerStatus
    stands: tuple[StandStatus, ...]
    links: tuple[LinkReading, ...]
    #: The set-up wizard has the rig, which does not follow the game meanwhile.
    in_setup: bool
