"""An envelope, open at the neck. A steel screw in its crown meets the hook. Print it upright."""

from build123d import Axis, Plane, Polygon, revolve

from hardware.cad.bought import M3
from hardware.cad.shapes import Solid, polar

SKIN = 0.9
#: Diameters, by the size of the figures.
DIAMETERS = {15: 70.0, 25: 100.0}


def make(figures: int) -> Solid:
    radius = DIAMETERS[figures] / 2
    neck, middle = 0.28 * radius, 1.35 * radius

    def side(inset: float, last_degrees: int) -> list[tuple[float, float]]:
        arc = (polar(radius - inset, degrees) for degrees in range(-36, last_degrees + 1, 6))
        return [(neck - inset, 0), *((x, middle + z) for x, z in arc)]

    outside, inside = side(0, 84), side(SKIN, 60)
    # A cone inside the crown needs no support, and leaves depth for the screw.
    crown = [(M3.pilot / 2, outside[-1][1]), (M3.pilot / 2, outside[-1][1] - 4)]
    return revolve(Plane.XZ * Polygon(*outside, *crown, *reversed(inside), align=None), Axis.Z)
