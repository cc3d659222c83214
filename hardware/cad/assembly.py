"""What an assembly is made of. The pictures, the tests and the sums all read these."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from build123d import Vector

from hardware.cad.bought import M3, Thread
from hardware.cad.shapes import Point, Solid, rod

Material = Literal["printed", "aluminium", "steel", "brass", "foam", "cord", "other", "model"]
UP, DOWN, FROM_FRONT, FROM_BACK = (0, 0, 1), (0, 0, -1), (0, 1, 0), (0, -1, 0)


@dataclass(frozen=True)
class Piece:
    name: str
    solid: Solid
    material: Material
    #: The step of the guide in which it is fitted.
    step: int
    #: How many times the nut's rise it rises.
    rises: int = 0
    #: Where the exploded picture moves it.
    apart: Point = (0, 0, 0)


@dataclass(frozen=True)
class Screw:
    #: Under its head.
    at: Point
    way: Point
    length: float
    #: The piece that it threads into.
    into: str
    step: int
    thread: Thread = M3
    #: It is driven before its piece joins the rest, so only its own step's pieces are in the way.
    on_the_bench: bool = False

    def along(self, diameter: float, start: float, end: float) -> Solid:
        at, way = Vector(self.at), Vector(self.way)
        return rod(diameter, tuple(at + way * start), tuple(at + way * end))

    def solid(self) -> Solid:
        """Its head, and the core of its thread."""
        head = self.along(self.thread.head, -self.thread.head_height, 0)
        return head + self.along(self.thread.pilot - 0.2, 0, self.length)


@dataclass
class Assembly:
    pieces: list[Piece] = field(default_factory=list)
    screws: list[Screw] = field(default_factory=list)

    def __getitem__(self, name: str) -> Piece:
        return next(piece for piece in self.pieces if piece.name == name)

    def seat(self, screw: Screw) -> Piece:
        """The piece that a screw's head bears on."""
        way = Vector(screw.way)
        under_the_rim = Vector(screw.at) + way * 0.2 + Vector(screw.thread.head / 2 - 0.3, 0, 0)
        return next(piece for piece in self.pieces if piece.solid.is_inside(under_the_rim))

    @cached_property
    def with_screws(self) -> list[Piece]:
        fasteners = []
        for screw in self.screws:
            host, name = self[screw.into], f"M{screw.thread.size:g} × {screw.length:g}"
            x, y, z = Vector(self.seat(screw).apart) - Vector(screw.way) * (screw.length + 6)
            fasteners.append(Piece(name, screw.solid(), "steel", screw.step, host.rises, (x, y, z)))
        return [*self.pieces, *fasteners]
