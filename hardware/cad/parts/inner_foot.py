"""The inner tube's lower bushing, which the cord lifts. Its cone finds the screw's tip."""

from build123d import Cone, Pos

from hardware.cad import bought, sizes
from hardware.cad.bought import FIT, RUNNING, SLIDE
from hardware.cad.shapes import Solid, about, block, post, square
from hardware.cad.sizes import Stand


def make(stand: Stand) -> Solid:
    bottom, z = sizes.INNER_FOOT, sizes.INNER_FOOT + sizes.FOOT
    bore, x = bought.SCREW_DIAMETER + 4 * RUNNING, stand.cord_x
    bushing = square(stand.middle.bore - 2 * SLIDE, bottom, z)
    plug = square(stand.inner.bore - 2 * FIT, z, z + sizes.PLUG)
    lead_in = Pos(0, 0, bottom + 2.5) * Cone(bore / 2 + 2.5, bore / 2, 5)
    knot = block((x - 5, x + 1.5), about(0, 4), (bottom, bottom + 3))
    return (
        bushing
        + plug
        - [post(bore, bottom, z + sizes.PLUG), lead_in, knot, post(1.5, bottom, z, x)]
    )
