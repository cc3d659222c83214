"""Stands with no motors, which people set."""

from ballonet.rig.config import RigConfig
from ballonet.rig.driver import Readings, StandReading, StandState
from ballonet.rig.drivers._motionless import MotionlessDriver


class HandDriver(MotionlessDriver):
    """It moves nothing and senses nothing, so it has no fault, and never knows a height."""

    def __init__(self, config: RigConfig) -> None:
        unknown = StandReading(StandState.UNHOMED)
        super().__init__(Readings({stand.name: unknown for stand in config.stand}))
