"""Python's garbage collector halts every thread, so it is kept short, and kept from motion."""

import gc
from collections.abc import Callable

#: Python's own figure: a full collection is due after this many of the middle generation.
_DUE_AFTER = 10
_NEVER = 2**31 - 1


class Collector:
    """For the process that runs the table. Python still collects the young, a few at a time."""

    def __init__(self, is_quiet: Callable[[], bool]) -> None:
        self._is_quiet = is_quiet
        self._in_charge = False

    def take_over(self) -> None:
        """Call it when start-up is over. What exists by then is never looked through again."""
        gc.collect()
        gc.freeze()
        young, middle, _ = gc.get_threshold()
        gc.set_threshold(young, middle, _NEVER)
        self._in_charge = True

    def tick(self) -> None:
        if self._in_charge and gc.get_count()[2] >= _DUE_AFTER and self._is_quiet():
            gc.collect()
