"""Long jobs share one interpreter with play, so they stand aside for it."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

_Item = TypeVar("_Item")
#: However busy the table is, a long job takes a step this often, and so comes to an end.
_LONGEST_WAIT_S = 0.1


class RightOfWay:
    def __init__(self) -> None:
        self._holders = 0
        self._condition = threading.Condition()

    @contextmanager
    def taken(self) -> Iterator[None]:
        """For work that somebody at the table is waiting on."""
        with self._condition:
            self._holders += 1
        try:
            yield
        finally:
            with self._condition:
                self._holders -= 1
                if not self._holders:
                    self._condition.notify_all()

    def give_way(self) -> None:
        """For a long job, between steps of about a millisecond, with no lock held."""
        if self._holders:
            with self._condition:
                self._condition.wait_for(lambda: not self._holders, _LONGEST_WAIT_S)

    def paced(self, items: Iterable[_Item]) -> Iterator[_Item]:
        """The items, giving way before each."""
        for item in items:
            self.give_way()
            yield item
