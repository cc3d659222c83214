"""What the drivers that move nothing have in common."""

from dataclasses import replace

from ballonet.rig.config import RigConfig
from ballonet.rig.driver import Readings


class MotionlessDriver:
    """It keeps the latch like any other, so that one Stop holds the whole table."""

    def __init__(self, readings: Readings) -> None:
        self._readings = readings

    def stop(self) -> None:
        self._readings = replace(self._readings, stopped=True)

    def resume(self) -> None:
        self._readings = replace(self._readings, stopped=False)

    def status(self) -> Readings:
        return self._readings

    def start(self) -> None: ...
    def home(self, stand: str) -> None: ...
    def nudge(self, stand: str, mm: float) -> None: ...
    def move_to(self, stand: str, mm: float, speed_mm_s: float) -> None: ...
    def point(self, toward_deg: float, strength: float) -> None: ...
    def halt(self, stand: str) -> None: ...
    def let_go(self, stand: str) -> None: ...
    def retune(self, config: RigConfig) -> None: ...
    def close(self) -> None: ...
