"""Carries the line out to the model. Its finger presses the home switch. Print it upside down."""

from hardware.cad import bought, sizes
from hardware.cad.bought import FIT, M3, RUNNING, SLIDE, WALL
from hardware.cad.shapes import Solid, about, axle, block, post, square
from hardware.cad.sizes import Stand

NOSE = 9.0


def outline(stand: Stand, bottom: float, top: float) -> Solid:
    """The beam from above. Its tip is at eye height, so it is round."""
    end = stand.reach + NOSE
    return block((0, end), about(0, sizes.ARM_WIDTH), (bottom, top)) + post(
        sizes.ARM_WIDTH, bottom, top, end
    )


def finger_y(stand: Stand) -> tuple[float, float]:
    return stand.switch_y + 0.5, stand.switch_y + bought.SWITCH[1]


def make(stand: Stand) -> Solid:
    bottom, top, under = stand.arm_bottom, stand.arm_top, stand.arm_top - sizes.ARM_DEPTH
    socket, rim = stand.inner.side + 2 * FIT, bought.PULLEY_RIM / 2 + RUNNING
    # The finger is on the last tube to come down, so the switch proves that both have.
    touch = stand.switch_bottom + bought.SWITCH[2] + bought.SWITCH_TRIPS + 1
    body = outline(stand, under, top) + [
        square(socket + 2 * WALL, bottom, top),
        block(about(0, 12), (0, finger_y(stand)[1]), (top - 8, top)),
        block(about(0, 12), finger_y(stand), (touch, top)),
    ]
    slot = about(0, bought.PULLEY_WIDTH + 2 * SLIDE)
    cuts = [
        square(socket, bottom, stand.inner_top),
        axle(M3.clear, 0, bottom + 9, (-30, 0)),
        block((stand.line_x, stand.reach), slot, (top - 4, top)),
        *(post(2, under, top, x) for x in (stand.line_x, stand.reach)),
        *(post(M3.pilot, top - 7, top, x) for x in (0, stand.reach + NOSE)),
    ]
    for x, z in stand.arm_pulleys:
        pocket = block(about(x, 2 * rim), slot, (z - rim, top))
        cuts += [pocket, axle(M3.clear, x, z, (-9, 0)), axle(M3.pilot, x, z, (0, 9))]
    return body - cuts
