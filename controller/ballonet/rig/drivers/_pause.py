"""Gaps in the minding of a board: a short one is a pause, and a long one is a Stop."""

import math
from collections.abc import Callable

from ballonet.rig.driver import PAUSE_AFTER_S, STOP_AFTER_S

#: A Stop that was tapped during a gap is still waiting in a socket when the gap ends. It is given
#: this long to be read, before anything moves.
_GRACE_S = 0.2


class Pause:
    """It has no thread and no lock. A frozen process cannot act, so whichever thread wakes first
    must call `watch` before it does anything else with the board.
    """

    def __init__(self, hold: Callable[[float], None], stop: Callable[[float], None]) -> None:
        """`hold` is given the time of the last contact, and `stop` the present."""
        self._hold, self._stop = hold, stop
        self._contact_at: float | None = None
        #: None when there is no pause, and infinite while its gap lasts.
        self._ends_at: float | None = None
        self._has_stopped = False
        self.long_gaps = 0

    @property
    def active(self) -> bool:
        return self._ends_at is not None

    def watch(self, now: float) -> None:
        if self._contact_at is None or now - self._contact_at < PAUSE_AFTER_S:
            return
        if self._ends_at != math.inf:
            self._ends_at = math.inf
            self._hold(self._contact_at)
        # Only once, so that the other boards can be resumed while this one stays quiet.
        if now - self._contact_at >= STOP_AFTER_S and not self._has_stopped:
            self._has_stopped = True
            self.long_gaps += 1
            self._stop(now)

    def note_contact(self, now: float) -> None:
        self.watch(now)
        if self._has_stopped:
            # Again, in case of a Resume meanwhile: nobody expects this board to move just now.
            self._stop(now)
        if self._ends_at == math.inf:
            self._ends_at = now + _GRACE_S
        self._contact_at, self._has_stopped = now, False

    def begin(self, now: float) -> None:
        """The board has paused for a gap that only it has seen."""
        if not self.active:
            self._ends_at = now + _GRACE_S
            self._hold(now)

    def may_end(self, now: float) -> bool:
        return self._ends_at is not None and now >= self._ends_at

    def end(self) -> None:
        self._ends_at = None

    def forget(self) -> None:
        """The board is lost, so there is nothing to carry on with."""
        self._contact_at, self._ends_at, self._has_stopped = None, None, False
