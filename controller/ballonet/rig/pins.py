"""Reaching the Pi's pins."""

import os
from typing import Any


def pin_factory() -> Any:
    """lgpio, the one back end that runs on every Pi, unless gpiozero's own variable names another.

    Left to itself, gpiozero would fall back through several, and hide why the right one failed.
    """
    from gpiozero import Device

    os.environ.setdefault("GPIOZERO_PIN_FACTORY", "lgpio")
    Device.ensure_pin_factory()
    return Device.pin_factory
