"""A whole stand, at any height."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from build123d import Pos

from hardware.cad import bought, sizes
from hardware.cad.assembly import DOWN, FROM_BACK, FROM_FRONT, UP, Assembly, Piece, Screw
from hardware.cad.bought import M2, M3, Tube
from hardware.cad.parts import (
    _collar,
    arm,
    arm_guard,
    base,
    bearing_mount,
    cable_clamp,
    handle,
    hook,
    inner_foot,
    middle_collar,
    middle_foot,
    motor_mount,
    nut_carrier,
    outer_collar,
)
from hardware.cad.shapes import CORNERS, Point, Solid, about, axle, block, post, rod, square
from hardware.cad.sizes import Stand

DRIVE, BASE, SCREW, INNER, MIDDLE, MAST, ARM, RIGGING = range(1, 9)


def tube_spans(stand: Stand) -> dict[str, tuple[Tube, float, float, float]]:
    """Each tube, its bottom and top at home, and the height of the one hole drilled in it."""
    outer, middle, foot = stand.outer_top, stand.middle_top, sizes.FOOT
    return {
        "outer tube": (stand.outer, sizes.DECK_TOP, outer, _collar.screw_z(outer)),
        "middle tube": (stand.middle, sizes.MIDDLE_FOOT + foot, middle, _collar.screw_z(middle)),
        "inner tube": (stand.inner, sizes.INNER_FOOT + foot, stand.inner_top, stand.arm_bottom + 9),
    }


def _tube(stand: Stand, name: str) -> Solid:
    tube, bottom, top, hole = tube_spans(stand)[name]
    holes = [hole, *[bearing_mount.TUBE_SCREW_Z] * (name == "outer tube")]
    drilled = [axle(M3.pilot, 0, z, (-30, 0)) for z in holes]
    return square(tube.side, bottom, top) - square(tube.bore, bottom, top) - drilled


def _ring(diameter: float, bottom: float, height: float) -> Solid:
    return post(diameter, bottom, bottom + height) - post(bought.SCREW_DIAMETER, 0, 999)


def _pulley(x: float, z: float) -> Solid:
    width = about(0, bought.PULLEY_WIDTH)
    groove = axle(99, x, z, about(0, 1.5)) - axle(
        2 * bought.PULLEY_RADIUS - bought.CORD - 0.1, x, z, width
    )
    return axle(bought.PULLEY_RIM, x, z, width) - groove - axle(M3.size, x, z, width)


def _drive() -> Iterator[Piece]:
    top, holes = sizes.BASE_TOP, bought.MOTOR_HOLES / 2
    motor = square(bought.MOTOR_SIDE, sizes.FLOOR, top) + [
        post(bought.MOTOR_BOSS, top, top + 2),
        post(bought.MOTOR_SHAFT, top, sizes.SHAFT_TOP),
        block(about(0, 16), (0, bought.MOTOR_SIDE / 2 + bought.MOTOR_PLUG), (sizes.FLOOR, 13)),
    ]
    motor -= [post(M3.pilot, top - 4.5, top, x * holes, y * holes) for x, y in CORNERS]
    yield Piece("motor", motor, "other", DRIVE, apart=(0, 0, 50))
    coupler = _ring(bought.COUPLER_DIAMETER, sizes.COUPLER_BOTTOM, bought.COUPLER_LENGTH)
    yield Piece("coupler", coupler, "aluminium", DRIVE, apart=(0, 0, 150))
    bearing = _ring(bought.BEARING, sizes.DECK_TOP - bought.BEARING_HEIGHT, bought.BEARING_HEIGHT)
    yield Piece("608 bearing", bearing, "steel", SCREW, apart=(0, 0, 220))
    collar = _ring(bought.LOCK_COLLAR, sizes.DECK_TOP, bought.LOCK_COLLAR_HEIGHT)
    yield Piece("lock collar", collar, "steel", SCREW, apart=(0, 0, 232))
    nut = _ring(bought.NUT_FLANGE, sizes.NUT_BOTTOM, bought.NUT_FLANGE_HEIGHT)
    nut += _ring(bought.NUT_BODY, sizes.NUT_BOTTOM, bought.NUT_HEIGHT)
    nut -= [post(3.5, 0, 999, side * bought.NUT_HOLES / 2) for side in (-1, 1)]
    yield Piece("nut", nut, "brass", SCREW, 1, (0, 0, 262))
    cushion = post(24, sizes.CARRIER_TOP, sizes.MIDDLE_FOOT) - post(13, 0, 999)
    yield Piece("foam cushion", cushion, "foam", SCREW, 1, (0, 0, 295))


def _pieces(stand: Stand) -> Iterator[Piece]:
    yield from _drive()
    for part, step, rises, apart in (
        (motor_mount, DRIVE, 0, (0, 0, 100)),
        (base, BASE, 0, (0, 0, 0)),
        (handle, BASE, 0, (0, 0, 125)),
        (cable_clamp, BASE, 0, (0, 0, 125)),
        (bearing_mount, SCREW, 0, (0, 0, 170)),
        (nut_carrier, SCREW, 1, (0, 0, 282)),
        (inner_foot, INNER, 2, (230, 0, 150)),
        (middle_foot, MIDDLE, 1, (160, 0, 150)),
        (middle_collar, MIDDLE, 1, (160, 0, 220)),
        (outer_collar, MAST, 0, (90, 0, 220)),
        (arm, ARM, 2, (230, 0, 220)),
        (arm_guard, ARM, 2, (230, 0, 275)),
        (hook, RIGGING, 3, (230, 0, 150)),
    ):
        name = part.__name__.rpartition(".")[2].replace("_", " ")
        yield Piece(name, part.make(stand), "printed", step, rises, apart)
    for name, step, rises, x in (
        ("outer tube", MAST, 0, 90),
        ("middle tube", MIDDLE, 1, 160),
        ("inner tube", INNER, 2, 230),
    ):
        yield Piece(name, _tube(stand, name), "aluminium", step, rises, (x, 0, 180))
    screw = post(bought.SCREW_DIAMETER, sizes.SHAFT_TOP + 2, stand.screw_top)
    yield Piece("lead screw", screw, "steel", SCREW, apart=(0, 0, 170))
    yield Piece("pulley", _pulley(*stand.lift_pulley), "steel", MIDDLE, 1, (180, 0, 240))
    for at in stand.arm_pulleys:
        yield Piece("arm pulley", _pulley(*at), "steel", ARM, 2, (230, 0, 248))
    (length, thickness, height), y, z = bought.SWITCH, stand.switch_y, stand.switch_bottom
    switch = block(about(0, length), (y, y + thickness), (z, z + height + bought.SWITCH_TRIPS))
    switch -= [
        axle(M2.clear, x, z + bought.SWITCH_HOLE_HEIGHT, (0, 99))
        for x in outer_collar.SWITCH_SCREWS
    ]
    yield Piece("home switch", switch, "other", MAST, apart=(90, 25, 235))
    low, high = (2 * radius for radius in stand.model_radii)
    ledge = sizes.LID_TOP + 8
    model = post(low, 0, ledge, stand.reach) + post(high, ledge, stand.model_height, stand.reach)
    yield Piece("largest model", model, "model", RIGGING, 3)


def _screws(stand: Stand) -> Iterator[Screw]:
    x: float
    y: float
    at: Point
    lid, motor, tower = sizes.LID_TOP, bought.MOTOR_HOLES / 2, sizes.TOWER_SCREWS
    for x, y in CORNERS:
        yield Screw((x * motor, y * motor, lid), DOWN, 8, "motor", DRIVE)
        yield Screw((x * tower, y * tower, sizes.DECK_TOP), DOWN, 20, "motor mount", SCREW)
    on_top = [0] * 4 + [handle.FOOT] * 2 + [cable_clamp.HEIGHT] * 2
    for (x, y), extra in zip(base.bosses(stand), on_top, strict=True):
        yield Screw((x, y, lid + extra), DOWN, 20 if extra else 12, "base", BASE)
    for side in (-1, 1):
        at = side * bought.NUT_HOLES / 2, 0, sizes.NUT_BOTTOM
        yield Screw(at, UP, 12, "nut carrier", SCREW, on_the_bench=True)
    for (name, (tube, _, _, z)), step in zip(
        tube_spans(stand).items(), (MAST, MIDDLE, ARM), strict=True
    ):
        for height in (z, *[bearing_mount.TUBE_SCREW_Z] * (name == "outer tube")):
            yield Screw((0, -_collar.half_width(tube), height), FROM_FRONT, 6, name, step)
    x, z = stand.lift_pulley
    yield Screw((x, -middle_collar.HOOD_WIDTH / 2, z), FROM_FRONT, 12, "middle collar", MIDDLE)
    for x, z in stand.arm_pulleys:
        yield Screw((x, -sizes.ARM_WIDTH / 2, z), FROM_FRONT, 12, "arm", ARM)
    for x in (0, stand.reach + arm.NOSE):
        yield Screw((x, 0, stand.arm_top + arm_guard.THICKNESS), DOWN, 8, "arm", ARM)
    for x in outer_collar.SWITCH_SCREWS:
        at = x, stand.switch_y + bought.SWITCH[1], stand.switch_bottom + bought.SWITCH_HOLE_HEIGHT
        yield Screw(at, FROM_BACK, 10, "outer collar", MAST, M2)
    for x, top, host in (
        (stand.cord_anchor_x, stand.outer_top, "outer collar"),
        (stand.line_x, stand.middle_top, "middle collar"),
    ):
        yield Screw((_collar.anchor_screw_x(x), 0, top), UP, 6, host, RIGGING)


@cache
def assembly(stand: Stand) -> Assembly:
    return Assembly(list(_pieces(stand)), list(_screws(stand)))


def cords(stand: Stand, rise: float) -> dict[str, list[tuple[float, float]]]:
    """Each cord's corners, as x and z, with the nut this far above home."""
    z = stand.lift_pulley[1] + rise
    over = stand.arm_pulleys[0][1] + 2 * rise
    return {
        "lifting cord": [
            (stand.cord_anchor_x, stand.outer_top),
            (stand.cord_anchor_x, z),
            (stand.cord_x, z),
            (stand.cord_x, sizes.INNER_FOOT + 2 * rise),
        ],
        "line": [
            (stand.line_x, stand.middle_top + rise),
            (stand.line_x, over),
            (stand.reach, over),
            (stand.reach, stand.model_height + sizes.HOOK_HEIGHT + sizes.GEARING * rise),
        ],
    }


def raised(stand: Stand, rise: float) -> list[Piece]:
    """Everything, cords and screws too, with the nut this far above home."""
    pieces = [
        replace(p, solid=Pos(0, 0, p.rises * rise) * p.solid) for p in assembly(stand).with_screws
    ]
    radius = bought.PULLEY_RADIUS
    for name, (start, first, second, end) in cords(stand, rise).items():
        runs = [(start, first), (second, end)]
        if second[0] - first[0] > 3 * radius:
            runs.append(
                ((first[0] + radius, first[1] + radius), (second[0] - radius, first[1] + radius))
            )
        for (x0, z0), (x1, z1) in runs:
            pieces.append(Piece(name, rod(bought.CORD, (x0, 0, z0), (x1, 0, z1)), "cord", RIGGING))
    return pieces
