"""The driver of hardware that could not be opened."""

from ballonet.rig.config import RigConfig
from ballonet.rig.driver import Fault, Readings, StandReading, StandState
from ballonet.rig.drivers._motionless import MotionlessDriver


class AbsentDriver(MotionlessDriver):
    """It moves nothing and says why, so that play goes on with the stands set by hand."""

    def __init__(self, config: RigConfig, problem: str) -> None:
        lost = StandReading(StandState.FAULT, fault=Fault.LINK_LOST)
        super().__init__(Readings({stand.name: lost for stand in config.stand}, problem=problem))
