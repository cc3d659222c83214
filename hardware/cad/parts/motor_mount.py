"""The base's lid. The motor hangs under it, and its tower covers the coupler. Print it upright."""

from hardware.cad import bought, sizes
from hardware.cad.bought import M3, RUNNING
from hardware.cad.parts import base
from hardware.cad.shapes import CORNERS, Solid, about, block, post, rod, square
from hardware.cad.sizes import Stand


def make(stand: Stand) -> Solid:
    bottom, lid, top = sizes.BASE_TOP, sizes.LID_TOP, sizes.TOWER_TOP
    motor, corner = bought.MOTOR_HOLES / 2, sizes.TOWER_SCREWS
    body = post(2 * stand.base_radius, bottom, lid) + square(sizes.TOWER, lid, top)
    grub_screws = (sizes.COUPLER_BOTTOM + 5, sizes.COUPLER_BOTTOM + bought.COUPLER_LENGTH - 5)
    return body - [
        square(bought.MOTOR_HOLES + 11, lid, top),
        post(bought.MOTOR_BOSS + 2 * RUNNING, bottom, lid),
        # The cable's way out, and holes for a hex key that are too small for a finger.
        block(about(0, 14), (sizes.TOWER / 2 + 1, sizes.TOWER / 2 + 8), (bottom, lid)),
        *(rod(5, (0, 0, z), (sizes.TOWER, 0, z)) for z in grub_screws),
        *(post(M3.clear, bottom, lid, x * motor, y * motor) for x, y in CORNERS),
        *(post(M3.pilot, top - 14, top, x * corner, y * corner) for x, y in CORNERS),
        *(post(M3.clear, bottom, lid, x, y) for x, y in base.bosses(stand)),
    ]
