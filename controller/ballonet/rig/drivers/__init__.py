"""The drivers, and the choice among them."""

from ballonet.rig.config import RigConfig
from ballonet.rig.driver import Driver
from ballonet.rig.drivers._absent import AbsentDriver
from ballonet.rig.drivers.simulated import SimulatedDriver


def open_driver(config: RigConfig) -> Driver:
    """The driver that a rig file asks for, not yet started. Missing hardware shows in its status.

    Each hardware library is imported only when it is needed: they are slow to load.
    """
    if config.driver == "simulated":
        return SimulatedDriver(config)
    if config.driver == "gpio":
        from ballonet.rig.drivers.gpio import open_gpio

        return open_gpio(config)
    return AbsentDriver(config, "This release has no driver for the Uno.")
