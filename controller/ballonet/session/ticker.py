"""The thread that keeps the session's time."""

import logging
import threading
from collections.abc import Callable

_log = logging.getLogger(__name__)
_TICK_S = 0.05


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
        while not self.ending.wait(_TICK_S):
            self.count += 1
            try:
                self._tick()
            except Exception:
                # With nothing minding the stands, they must not go on.
                _log.exception("The table's clock failed, so the rig is stopped")
                self._stop()
