"""The thread that keeps the session's time."""

import logging
import threading
import time
from collections.abc import Callable

_log = logging.getLogger(__name__)
#: Waking is most of what an idle tick costs, and an Uno has news no oftener than this.
_TICK_S = 0.1
#: The Unos are asked on each tenth of a second, and have answered by this much later.
_LAG_S = 0.015


class Ticker:
    def __init__(self, tick: Callable[[], None], stop: Callable[[], None]) -> None:
        self._tick, self._stop = tick, stop
        #: It rises for as long as the stands are being minded.
        self.count = 0
        self.ending = threading.Event()
        self._thread = threading.Thread(target=self._run, name="clock", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def join(self) -> None:
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        while not self.ending.wait(_TICK_S - (time.monotonic() - _LAG_S) % _TICK_S):
            self.count += 1
            try:
                self._tick()
            except Exception:
                # With nothing minding the stands, they must not go on.
                _log.exception("The table's clock failed, so the rig is stopped")
                self._stop()
