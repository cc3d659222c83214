"""The inner tube's bushing, the pulley's hood and the line's anchor. Upright, with supports."""

from hardware.cad import bought, sizes
from hardware.cad.bought import M3, RUNNING, SLIDE
from hardware.cad.parts._collar import anchor, collar
from hardware.cad.shapes import Solid, about, axle, block, post
from hardware.cad.sizes import Stand

HOOD_WIDTH = 12.0


def make(stand: Stand) -> Solid:
    top, (x, z) = stand.middle_top, stand.lift_pulley
    rim = bought.PULLEY_RIM / 2 + RUNNING
    lug, holes = anchor(stand.line_x, top)
    hood = block(
        (x - rim - 2, -stand.inner.side / 2),
        about(0, HOOD_WIDTH),
        (top, top + sizes.PLATE + sizes.HOOD),
    )
    # The pulley goes in from the tube's side, which then closes the hood.
    slot = about(0, bought.PULLEY_WIDTH + 2 * SLIDE)
    return collar(stand.middle, stand.inner, top, [lug, hood]) - [
        *holes,
        axle(2 * rim, x, z, slot),
        block((x, 0), slot, (z - rim, z + rim)),
        axle(M3.clear, x, z, (-HOOD_WIDTH, 0)),
        axle(M3.pilot, x, z, (0, HOOD_WIDTH)),
        *(post(2, top - sizes.SLEEVE, z, at) for at in (stand.cord_x, stand.cord_anchor_x)),
    ]
