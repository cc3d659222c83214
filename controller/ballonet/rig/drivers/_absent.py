"""The driver of hardware that could not be opened."""

from dataclasses import replace

from ballonet.rig.config import RigConfig
from ballonet.rig.driver import Fault, Readings, StandReading, StandState


class AbsentDriver:
    """It moves nothing and says why, so that play goes on with the stands set by hand."""

    def __init__(self, config: RigConfig, problem: str) -> None:
        lost = StandReading(StandState.FAULT, fault=Fault.LINK_LOST)
        self._readings = Readings({stand.name: lost for stand in config.stand}, problem=problem)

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
