"""Holds the Pi, the Uno and the emergency stop's relay. Print it upright."""

from hardware.cad import bought, sizes
from hardware.cad.bought import M2, M3
from hardware.cad.shapes import Solid, about, axle, block, post

#: Along the back wall: each socket's place, and its sizes.
PANEL = (
    *((x, bought.STAND_SOCKET) for x in (-10.0, 17.0, 44.0, 71.0)),
    (-35.0, bought.POINTER_SOCKET),
    (-57.0, bought.FUSE_HOLDER),
    (-78.0, bought.POWER_JACK),
)
PANEL_Z = 18.0


def make() -> Solid:
    (length, width, height), floor = sizes.BOX, sizes.FLOOR
    body = block(about(0, length), about(0, width), (0, height))
    body -= block(about(0, length - 5), about(0, width - 5), (floor, height))
    body += [post(8, 0, height, *at) for at in sizes.BOX_SCREWS]
    body -= [post(M3.pilot, height - 12, height, *at) for at in sizes.BOX_SCREWS]
    for (x, y), holes, thread in (
        (sizes.UNO_AT, bought.UNO_HOLES, M3),
        (sizes.PI_AT, bought.PI_HOLES, M2),
    ):
        body += [post(6, 0, sizes.BOARDS_UNDER, x + dx, y + dy) for dx, dy in holes]
        body -= [post(thread.pilot, 1, sizes.BOARDS_UNDER, x + dx, y + dy) for dx, dy in holes]
    back, front = (width / 2 - 3, width / 2), (-width / 2, -width / 2 + 3)
    return body - [
        *(axle(hole, x, PANEL_Z, back) for x, (hole, _, _) in PANEL),
        # The Pi's power and HDMI, and vents for the motor drivers.
        block((sizes.PI_AT[0] + 3, sizes.PI_AT[0] + 62), front, (6, 20)),
        *(block(about(x, 3), wall, (38, 66)) for x in range(10, 81, 8) for wall in (front, back)),
    ]
