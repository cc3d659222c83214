"""Turning the pointer's slew into frames for the board."""

import math

from ballonet.rig.drivers.uno.protocol import Request
from ballonet.rig.pointer import Pointer

#: The board pulses each servo this often.
_FRAME_S = 0.02
#: In protocol 2 the board fills in the frames, so it is told only this often.
_GLIDE_S = 0.1
_FASTEST_US_A_FRAME = 40


class ServoFeed:
    def __init__(self, pointer: Pointer) -> None:
        self._pointer = pointer
        #: The widths last sent. None when the board may have others.
        self._widths: tuple[int, int] | None = None
        self._next_at = -math.inf
        #: The moment of the slew that those widths are for.
        self.sent_up_to = -math.inf

    def forget(self) -> None:
        self._widths = None

    def due_at(self, now: float) -> float:
        """When a frame may next be needed, unless the pointer is aimed anew."""
        return self._next_at if self._next_at > now else math.inf

    def next_request(self, now: float, *, glides: bool) -> Request | None:
        if now < self._next_at:
            return None
        before, widths = self._widths, self._widths_at(now)
        # A servo's first pulse is not slewed, so it must be for where the servo is now.
        starting = before is None or any(b and not a for a, b in zip(before, widths, strict=True))
        ahead_s = _GLIDE_S if glides and not starting else 0
        if ahead_s:
            # Pulses that are about to end are not cut short.
            later = self._widths_at(now + ahead_s)
            widths = later[0] or widths[0], later[1] or widths[1]
        if widths != before or any(widths):
            self._next_at = now + (ahead_s or _FRAME_S)
        self.sent_up_to = now + ahead_s
        if widths == before:
            return None
        self._widths = widths
        if before is None or not ahead_s:
            return "servo", *widths
        arrow, gauge = widths
        return "glide", arrow, _slew_us(before[0], arrow), gauge, _slew_us(before[1], gauge)

    def _widths_at(self, moment: float) -> tuple[int, int]:
        arrow, gauge = self._pointer.pulses_us(moment)
        return arrow or 0, gauge or 0


def _slew_us(from_us: int, to_us: int) -> int:
    if from_us == to_us:
        # So that a servo which is still behind catches up.
        return _FASTEST_US_A_FRAME
    return min(math.ceil(abs(to_us - from_us) * _FRAME_S / _GLIDE_S), _FASTEST_US_A_FRAME)
