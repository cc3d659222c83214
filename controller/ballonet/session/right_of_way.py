"""Long jobs share one interpreter with play, so they stand aside for it."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

_Item = TypeVar("_Item")
#: Work that has had the right of way for this long is waiting for something, such as the disk.
_LASTS_S = 0.25
#: Time enough, on a slow Pi, to read a request and find out what it is.
_EXPECTING_S = 0.05
#: A crowd's requests leave no lull. A long job that has waited this long for one goes on without
#: for a while, and so comes to an end.
_LONGEST_WAIT_S, _GOING_ON_S = 0.4, 0.1
#: The heartbeat and Stop need the interpreter back after every system call. Unless a long job
#: lets go of it this often, Python and the kernel make them wait out a time slice each time.
_STRETCH_S, _REST_S = 0.0005, 0.00001


class RightOfWay:
    def __init__(self) -> None:
        #: When each holder's right runs out.
        self._deadlines: list[float] = []
        self._condition = threading.Condition()
        self._expecting_until = 0.0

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
                # The pages follow a tap, and each page follows another.
                self.expect()
                self._condition.notify_all()

    def expect(self) -> None:
        """Such work may be about to come: a request has begun to arrive, for instance."""
        self._expecting_until = time.monotonic() + _EXPECTING_S

    def give_way(self) -> None:
        """Wait for those who are ahead now. Call it with no lock held."""
        if self._deadlines:
            with self._condition:
                ahead = set(self._deadlines)
                patience_s = max(ahead, default=0) - time.monotonic()
                self._condition.wait_for(lambda: ahead.isdisjoint(self._deadlines), patience_s)

    def paced(self, items: Iterable[_Item]) -> Iterator[_Item]:
        """A long job's steps, of a millisecond at most. Each waits for a lull in play."""
        rest_at = going_on_until = 0.0
        for item in items:
            if time.monotonic() >= rest_at:
                time.sleep(_REST_S)
                self.give_way()
                if time.monotonic() >= going_on_until:
                    found = self._wait_for_a_lull()
                    going_on_until = 0 if found else time.monotonic() + _GOING_ON_S
                rest_at = time.monotonic() + _STRETCH_S
            yield item

    def _wait_for_a_lull(self) -> bool:
        """False if none came."""
        limit = time.monotonic() + _LONGEST_WAIT_S
        while (expecting_s := self._expecting_until - time.monotonic()) > 0:
            if time.monotonic() >= limit:
                return False
            time.sleep(expecting_s)
            self.give_way()
        return True
