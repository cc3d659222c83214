"""Keeps the nut from turning. Nothing fixes it to the middle tube, so it can only push up."""

from hardware.cad import bought, sizes
from hardware.cad.bought import FIT, M3, SLIDE
from hardware.cad.shapes import Solid, post, square
from hardware.cad.sizes import Stand


def make(stand: Stand) -> Solid:
    bottom, top = sizes.CARRIER_BOTTOM, sizes.CARRIER_TOP
    holes = [post(M3.pilot, bottom, top, side * bought.NUT_HOLES / 2) for side in (-1, 1)]
    body = square(stand.outer.bore - 2 * SLIDE, bottom, top)
    return body - post(bought.NUT_BODY + 2 * FIT, bottom, top) - holes
