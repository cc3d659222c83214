"""What the two collars have in common."""

from hardware.cad import sizes
from hardware.cad.bought import FIT, M3, SLIDE, WALL, Tube
from hardware.cad.shapes import Solid, about, axle, block, post, square

LUG = 10.0


def half_width(tube: Tube) -> float:
    return tube.side / 2 + FIT + WALL


def screw_z(top: float) -> float:
    return top - sizes.SLEEVE / 2


def collar(tube: Tube, guided: Tube, top: float, additions: list[Solid]) -> Solid:
    bottom = top - sizes.SLEEVE
    return (square(2 * half_width(tube), bottom, top + sizes.PLATE) + additions) - [
        square(tube.side + 2 * FIT, bottom, top),
        square(guided.side + 2 * SLIDE, top, top + 99),
        axle(M3.clear, 0, screw_z(top), (-40, 0)),
    ]


def anchor_screw_x(cord_x: float) -> float:
    return cord_x + (6.5 if cord_x > 0 else -6.5)


def anchor(cord_x: float, top: float) -> tuple[Solid, list[Solid]]:
    """A lug, and its holes. The cord is drawn tight through one, and clamped under a screw."""
    screw_x, z = anchor_screw_x(cord_x), (top, top + sizes.PLATE)
    lug = block((0, screw_x + (4 if cord_x > 0 else -4)), about(0, LUG), z)
    return lug, [post(1.5, top - sizes.SLEEVE, z[1], cord_x), post(M3.pilot, *z, screw_x)]
