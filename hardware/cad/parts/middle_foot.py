"""The middle tube's lower bushing. Print it upright."""

from hardware.cad import bought, sizes
from hardware.cad.bought import FIT, SLIDE
from hardware.cad.shapes import Solid, post, square
from hardware.cad.sizes import Stand


def make(stand: Stand) -> Solid:
    z = sizes.MIDDLE_FOOT + sizes.FOOT
    bushing = square(stand.outer.bore - 2 * SLIDE, sizes.MIDDLE_FOOT, z)
    plug = square(stand.middle.bore - 2 * FIT, z, z + sizes.PLUG)
    return bushing + plug - post(bought.SCREW_DIAMETER + 3, sizes.MIDDLE_FOOT, z + sizes.PLUG)
