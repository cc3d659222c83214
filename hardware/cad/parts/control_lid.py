"""Carries the emergency stop and the Start button. Print it flat."""

from hardware.cad import bought, sizes
from hardware.cad.bought import M3
from hardware.cad.shapes import Solid, about, block, post

THICKNESS = 4.0
BUTTONS = (((-40.0, 22.0), bought.MUSHROOM), ((45.0, 30.0), bought.START_BUTTON))


def make() -> Solid:
    length, width, height = sizes.BOX
    z = height, height + THICKNESS
    return block(about(0, length), about(0, width), z) - [
        *(post(M3.clear, *z, *at) for at in sizes.BOX_SCREWS),
        *(post(hole, *z, *at) for at, (hole, _, _) in BUTTONS),
    ]
