"""Proving a stand's scale with a ruler, so that no slip of the thumb drives it past its travel."""

from dataclasses import dataclass, replace

from ballonet.errors import require
from ballonet.rig.config import StandConfig

#: The ruler's move is this share of the travel, so that a jumper too few cannot reach the top.
_MEASURED_SHARE = 0.2
#: A reading this near to the move confirms the scale.
_RULER_ERROR_MM = 1.0
#: Two microstep jumpers out. A ruler's move at four times the scale still fits the travel.
_MOST_CORRECTION = 4


def ruler_mm(stand: StandConfig) -> int:
    return round(stand.travel_mm * _MEASURED_SHARE)


@dataclass(frozen=True)
class Scale:
    """What is known of one stand's steps to the millimetre."""

    #: The stand as set-up began with it. Corrections are worked from this, so none accumulates.
    first: StandConfig
    #: The scale that it began with, or the last that a reading confirmed.
    trusted: float
    measured: bool = False

    @classmethod
    def of(cls, stand: StandConfig) -> "Scale":
        return cls(stand, stand.steps_per_mm)

    def safe_mm(self, stand: StandConfig) -> float:
        """The highest that is inside the travel, even if the last reading was mistyped."""
        if not self.measured:
            return ruler_mm(stand)
        return stand.travel_mm * min(self.trusted / stand.steps_per_mm, 1)

    def after_reading(self, stand: StandConfig, mm: float) -> tuple["Scale", float]:
        """What is known after a ruler's reading, and the steps to the millimetre to use."""
        sent = ruler_mm(stand)
        if abs(mm - sent) <= _RULER_ERROR_MM:
            return replace(self, trusted=stand.steps_per_mm, measured=True), stand.steps_per_mm
        corrected = round(stand.steps_per_mm * sent / mm, 2)
        require(
            1 / _MOST_CORRECTION <= corrected / self.trusted <= _MOST_CORRECTION,
            f"It was sent {sent} mm, and {mm:g} mm is too far from that to be right. Type the "
            "reading in millimetres. If it really is so, check the microstep jumpers.",
        )
        return replace(self, measured=True), corrected

    def speeds(self, most_mm_s: float) -> dict[str, float]:
        """A finer screw needs more steps for the same speed, and the step rate has a limit."""
        speeds = self.first.model_dump(include={"speed_mm_s", "plunge_mm_s", "home_mm_s"})
        return {key: min(speed, most_mm_s) for key, speed in speeds.items() if speed}
