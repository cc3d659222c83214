"""The pointer and the control box, assembled, and the models."""

from functools import cache

from build123d import Pos

from hardware.cad import bought, sizes
from hardware.cad.assembly import DOWN, UP, Assembly, Piece, Screw
from hardware.cad.bought import M2
from hardware.cad.parts import (
    arrow,
    arrow_gear,
    balloon,
    basket,
    control_box,
    control_lid,
    cradle,
    needle,
    pointer_base,
    pointer_housing,
    servo_gear,
)
from hardware.cad.shapes import Solid, about, axle, block, polar, post


def _servo(x: float, y: float, under: float) -> Solid:
    (length, width, height), middle = bought.SERVO_BODY, x + bought.SERVO_SHAFT_OFFSET
    tabs = under + bought.SERVO_TAB_UNDER, under + bought.SERVO_TAB_UNDER + bought.SERVO_TAB
    body = block(about(middle, length), about(y, width), (under, under + height)) + [
        block(about(middle, bought.SERVO_TAB_SPAN), about(y, width), tabs),
        post(bought.HORN_HUB, under, under + bought.HORN_TOP, x, y),
    ]
    return body - [post(M2.clear, *tabs, hole, y) for hole in pointer_base.tab_holes(x)]


@cache
def pointer() -> Assembly:
    pieces = [
        Piece("pointer base", pointer_base.make(), "printed", 1),
        Piece("servo gear", servo_gear.make(), "printed", 2, apart=(0, 0, 60)),
        Piece("arrow gear", arrow_gear.make(), "printed", 2, apart=(0, 0, 60)),
        Piece("pointer housing", pointer_housing.make(), "printed", 3, apart=(0, 0, 150)),
        Piece("needle", needle.make(), "printed", 3, apart=(0, 0, 165)),
        Piece("arrow", arrow.make(), "printed", 3, apart=(0, 0, 180)),
    ]
    screws = [Screw((*polar(*at), 0), UP, 12, "pointer housing", 3) for at in sizes.POINTER_SCREWS]
    for x, y, under in pointer_base.SERVOS:
        pieces.append(Piece("servo", _servo(x, y, under), "other", 1, apart=(0, 0, 30)))
        z = under + bought.SERVO_TAB_UNDER + bought.SERVO_TAB
        screws += [
            Screw((hole, y, z), DOWN, 10, "pointer base", 1, M2)
            for hole in pointer_base.tab_holes(x)
        ]
    return Assembly(pieces, screws)


@cache
def control() -> Assembly:
    lid, back = sizes.BOX[2], sizes.BOX[1] / 2 - 2.5
    pieces = [
        Piece("control box", control_box.make(), "printed", 1),
        Piece("control lid", control_lid.make(), "printed", 2, apart=(0, 0, 190)),
    ]
    for name, (x, y), size in (
        ("Uno and shield", sizes.UNO_AT, bought.UNO),
        ("Pi", sizes.PI_AT, bought.PI),
    ):
        board = block(
            (x, x + size[0]), (y, y + size[1]), (sizes.BOARDS_UNDER, sizes.BOARDS_UNDER + size[2])
        )
        pieces.append(Piece(name, board, "other", 1, apart=(0, 0, 90)))
    (uno_x, uno_y), (pi_x, pi_y), z = sizes.UNO_AT, sizes.PI_AT, (sizes.BOARDS_UNDER, 25)
    pi_end = pi_x + bought.PI[0]
    for name, room in (
        ("room for plugs", block((uno_x - bought.USB_PLUG, uno_x), (uno_y + 30, uno_y + 46), z)),
        ("room for plugs", block((pi_end, pi_end + bought.USB_PLUG), (pi_y, pi_y + 52), z)),
        ("relay and 5 V", block((46, 88), (-60, -12), (sizes.FLOOR, 45))),
    ):
        pieces.append(Piece(name, room, "foam", 1, apart=(0, 0, 90)))
    for x, (_, diameter, depth) in control_box.PANEL:
        socket = axle(diameter, x, control_box.PANEL_Z, (back - depth, back))
        pieces.append(Piece("sockets and fuse", socket, "steel", 1, apart=(0, 0, 90)))
    for name, (at, (_, diameter, depth)) in zip(
        ("emergency stop", "Start"), control_lid.BUTTONS, strict=True
    ):
        pieces.append(
            Piece(name, post(diameter, lid - depth, lid, *at), "other", 2, apart=(0, 0, 150))
        )
    top = lid + control_lid.THICKNESS
    return Assembly(
        pieces, [Screw((*at, top), DOWN, 12, "control box", 2) for at in sizes.BOX_SCREWS]
    )


@cache
def models() -> Assembly:
    pieces = [Piece("cradle", Pos(230, 0, 60) * cradle.make(), "printed", 1)]
    for x, figures in ((0, 15), (105, 25)):
        envelope = Pos(x, 0, 1.6 * figures) * balloon.make(figures)
        pieces.append(Piece(f"balloon {figures} mm", envelope, "printed", 1))
        pieces.append(Piece(f"basket {figures} mm", Pos(x, 0) * basket.make(figures), "printed", 1))
    return Assembly(pieces)
