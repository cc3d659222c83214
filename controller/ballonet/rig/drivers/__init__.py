"""The drivers, and the choice among them."""

import time

from ballonet.rig.config import RigConfig
from ballonet.rig.driver import Clock, Driver
from ballonet.rig.drivers.simulated import SimulatedDriver


def open_driver(config: RigConfig, clock: Clock = time.monotonic) -> Driver:
    """The driver that a rig file asks for, not yet started. Missing hardware shows in its status.

    Each hardware library is imported only when it is needed: they are slow to load.
    """
    if config.driver == "simulated":
        return SimulatedDriver(config, clock)
    if config.driver == "gpio":
        from ballonet.rig.drivers.gpio import open_gpio

        return open_gpio(config)
    from ballonet.rig.drivers.uno import UnoDriver

    return UnoDriver(config)
