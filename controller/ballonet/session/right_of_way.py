"""Long jobs share one interpreter with play, so they stand aside for it."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

_Item = TypeVar("_Item")
#: Work that has had the right of way for this long is waiting for something, such as the disk.
_LASTS_S = 0.25


class RightOfWay:
    def __init__(self) -> None:
        #: When each holder's right runs out.
        self._deadlines: list[float] = []
        self._condition = threading.Condition()

    @contextmanager
    def taken(self) -> Iterator[None]:
        """For work that somebody at the table is waiting on."""
        deadline = time.monotonic() + _LASTS_S
        with self._condition:
            self._deadlines.append(deadline)
        try:
            yield
        finally:
            with self._condition:
                self._deadlines.remove(deadline)
                self._condition.notify_all()

    def is_clear(self) -> bool:
        return not self._deadlines

    def give_way(self) -> None:
        """Between steps of about a millisecond, with no lock held.

        It waits only for those who are ahead now, so that however busy the table is, a long job
        comes to an end.
        """
        if self._deadlines:
            with self._condition:
                ahead = set(self._deadlines)
                patience_s = max(ahead, default=0) - time.monotonic()
                self._condition.wait_for(lambda: ahead.isdisjoint(self._deadlines), patience_s)

    def paced(self, items: Iterable[_Item]) -> Iterator[_Item]:
        """The items, giving way before each."""
        for item in items:
            self.give_way()
            yield item
