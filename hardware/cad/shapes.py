"""A few solids, placed by their extents."""

import math
from typing import Any

from build123d import Align, Box, Cylinder, Plane, Polygon, Pos, Vector, extrude

from hardware.cad.bought import BACKLASH
from hardware.cad.sizes import MODULE

Solid = Any
Point = tuple[float, float, float]
Span = tuple[float, float]
CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_PRESSURE_ANGLE = math.radians(20)


def block(x: Span, y: Span, z: Span) -> Solid:
    corner = Pos(min(x), min(y), min(z))
    return corner * Box(*(abs(b - a) for a, b in (x, y, z)), align=(Align.MIN,) * 3)


def about(middle: float, width: float) -> Span:
    return middle - width / 2, middle + width / 2


def square(side: float, bottom: float, top: float) -> Solid:
    return block(about(0, side), about(0, side), (bottom, top))


def rod(diameter: float, start: Point, end: Point) -> Solid:
    along = Vector(end) - Vector(start)
    cylinder = Cylinder(diameter / 2, along.length, align=(Align.CENTER, Align.CENTER, Align.MIN))
    return Plane(origin=start, z_dir=along).location * cylinder


def post(diameter: float, bottom: float, top: float, x: float = 0, y: float = 0) -> Solid:
    return rod(diameter, (x, y, bottom), (x, y, top))


def axle(diameter: float, x: float, z: float, y: Span) -> Solid:
    return rod(diameter, (x, y[0], z), (x, y[1], z))


def polar(radius: float, degrees: float) -> tuple[float, float]:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def prism(outline: list[tuple[float, float]], bottom: float, top: float) -> Solid:
    return Pos(0, 0, bottom) * extrude(Polygon(*outline, align=None), top - bottom, dir=(0, 0, 1))


def gear(teeth: int, bottom: float, top: float) -> Solid:
    """An involute spur gear, with a tooth on +x."""
    pitch = MODULE * teeth / 2
    base, root, tip = pitch * math.cos(_PRESSURE_ANGLE), pitch - 1.25 * MODULE, pitch + MODULE

    def involute(radius: float) -> float:
        angle = math.acos(min(base / radius, 1))
        return math.tan(angle) - angle

    half_tooth = (math.pi * MODULE - BACKLASH) / (4 * pitch) + involute(pitch)
    first = max(base, root)
    radii = sorted({root, *(first + (tip - first) * n / 3 for n in range(4))})
    flank = [(radius, math.degrees(half_tooth - involute(radius))) for radius in radii]
    tooth = [*((r, -angle) for r, angle in flank), *reversed(flank)]
    return prism(
        [polar(r, a + 360 * n / teeth) for n in range(teeth) for r, a in tooth], bottom, top
    )
