"""Filled with ballast to 20 g, it keeps the line taut. Its magnet is the breakaway."""

from build123d import Axis, Cone, Pos, fillet

from hardware.cad import bought, sizes
from hardware.cad.bought import FIT
from hardware.cad.shapes import Solid, post
from hardware.cad.sizes import Stand


def cavity(stand: Stand) -> Solid:
    z, bore = stand.model_height, sizes.HOOK_DIAMETER - 3
    roof = Pos(stand.reach, 0, z + 27.5) * Cone(bore / 2, 1, 7)
    return post(bore, z + 4, z + 24, stand.reach) + roof


def make(stand: Stand) -> Solid:
    z, x = stand.model_height, stand.reach
    body = post(sizes.HOOK_DIAMETER, z, z + sizes.HOOK_HEIGHT, x)
    body = fillet(body.edges().group_by(Axis.Z)[-1], 7)
    mouth = post(bought.MAGNET + 2 * FIT, z, z + 5, x)
    return body - [cavity(stand), mouth, post(1.5, z, z + sizes.HOOK_HEIGHT, x)]
