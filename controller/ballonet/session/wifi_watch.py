"""Holding the rig when the Pi loses its Wi-Fi, since no phone can then send Stop."""

from ballonet.network.status import read_status
from ballonet.rig import Rig
from ballonet.rig.driver import Clock
from ballonet.session.changes import Changes

_LOOK_S = 1


class WifiWatch:
    """It stops once for each loss, so that a referee who is on a cable can resume."""

    def __init__(self, rig: Rig, changes: Changes, clock: Clock) -> None:
        self._rig, self._changes, self._clock = rig, changes, clock
        self._looked_at = float("-inf")
        self._has_had_wifi = False
        #: The number of the latest Stop that it made.
        self.stop: int | None = None

    def tick(self) -> None:
        if self._clock() - self._looked_at < _LOOK_S:
            return
        self._looked_at = self._clock()
        # The file is in memory, so the clock's thread waits for no disk.
        status = read_status()
        if status is None:
            return
        if status.present:
            self._has_had_wifi = True
        elif self._has_had_wifi and not self._rig.status().settled:
            self._has_had_wifi = False
            self._rig.stop()
            self.stop = self._rig.latch.stops.count
            self._changes.announce()
