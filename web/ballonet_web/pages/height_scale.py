"""A height scale to stick on a rod, cut into strips. Every length is in real millimetres."""

import math
from dataclasses import dataclass
from itertools import count

from ballonet.reading.numerals import CM_AN_INCH
from ballonet.rules.heights import HeightScale
from ballonet_web.pages.hand_words import reads_as_a_ruler

#: With its tab, a heading and the check rulers, a strip fits inside the margins of Letter.
STRIP_MM, TAB_MM = 215.0, 8.0
#: As many as fit across A4.
_STRIPS_A_SHEET = 6
_LEAST_GAP_MM, _LEAST_NUMBERED_GAP_MM = 1.5, 5.0


@dataclass(frozen=True)
class Mark:
    mm: float
    label: str = ""


@dataclass(frozen=True)
class Strip:
    #: From 1, at the foot of the rod.
    number: int
    from_mm: float
    length_mm: float
    is_last: bool
    left: tuple[Mark, ...]
    right: tuple[Mark, ...]


@dataclass(frozen=True)
class PrintedScale:
    #: What the figures count, on each edge.
    left_unit: str
    right_unit: str
    has_levels: bool
    strips: tuple[Strip, ...]

    @property
    def sheets(self) -> list[tuple[Strip, ...]]:
        """Paper that is left over takes more copies, for more rods."""
        strips = self.strips * max(_STRIPS_A_SHEET // len(self.strips), 1)
        starts = range(0, len(strips), _STRIPS_A_SHEET)
        return [strips[start : start + _STRIPS_A_SHEET] for start in starts]

    @classmethod
    def of(cls, scale: HeightScale | None, mm_per_inch: float, top_mm: float) -> "PrintedScale":
        left_unit, inches = "in" if reads_as_a_ruler(scale, mm_per_inch) else "marks", 1.0
        if scale and scale.unit:
            left_unit, inches = scale.several, scale.inches
        left = _graduations(inches * mm_per_inch, top_mm)
        right_unit, right = "", []
        if scale and scale.levels:
            levels = (Mark(height * mm_per_inch, name) for name, height in scale.levels)
            right = [level for level in levels if level.mm <= top_mm + 1e-6]
        elif left_unit == "in":
            # Each phone has its own choice of the two.
            right_unit, right = "cm", _graduations(mm_per_inch / CM_AN_INCH, top_mm)
        last = math.ceil(round(top_mm / STRIP_MM, 6))
        strips = tuple(_strip(n, last, top_mm, left, right) for n in range(1, last + 1))
        return cls(left_unit, right_unit, bool(scale and scale.levels), strips)


def _strip(number: int, last: int, top_mm: float, left: list[Mark], right: list[Mark]) -> Strip:
    from_mm = (number - 1) * STRIP_MM

    def on_it(marks: list[Mark]) -> tuple[Mark, ...]:
        # A figure that lies across a join is printed on both strips, and so comes out whole.
        near = (Mark(mark.mm - from_mm, mark.label) for mark in marks)
        return tuple(mark for mark in near if -TAB_MM <= mark.mm <= STRIP_MM + TAB_MM)

    length_mm = min(top_mm - from_mm, STRIP_MM)
    return Strip(number, from_mm, length_mm, number == last, on_it(left), on_it(right))


def _graduations(unit_mm: float, top_mm: float) -> list[Mark]:
    """Figures as close as can be read, with plain marks between."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * unit_mm >= _LEAST_NUMBERED_GAP_MM)
    parts = 5 if str(step).startswith("5") else 2
    if step * unit_mm / parts < _LEAST_GAP_MM:
        parts = 1
    gap_mm = step * unit_mm / parts
    return [
        Mark(n * gap_mm, "" if n % parts else str(n // parts * step))
        for n in range(math.floor(top_mm / gap_mm + 1e-6) + 1)
    ]
