"""Telling others what has happened: that something has changed, and the events of a game."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from ballonet.journal import Entry
from ballonet.rules.events import Event
from ballonet.session.rows import events_of

_log = logging.getLogger(__name__)


class Changes:
    """Counts changes of any kind, for the open pages."""

    def __init__(self) -> None:
        self.count = 0
        self._condition = threading.Condition()

    def announce(self) -> None:
        with self._condition:
            self.count += 1
            self._condition.notify_all()

    def wait(self, count: int, seconds: float) -> None:
        """Return when the count has moved on from this one, or the time is up."""
        with self._condition:
            self._condition.wait_for(lambda: self.count != count, seconds)


@dataclass(frozen=True)
class Committed:
    """The events of one command, undo, redo or opening."""

    revision: int
    game: int
    events: tuple[Event, ...]


Subscriber = Callable[[Committed], None]


class Subscribers:
    """Each hears every commit once, in order, and under no lock, so it may give commands."""

    def __init__(self) -> None:
        self._subscribers: list[Subscriber] = []
        self._queue: deque[Entry] = deque()
        self._delivering = threading.Lock()

    def add(self, subscriber: Subscriber) -> Callable[[], None]:
        """Returns the function that unsubscribes it."""
        self._subscribers.append(subscriber)
        return lambda: self._subscribers.remove(subscriber)

    def post(self, entry: Entry) -> None:
        """Call it under the store's lock, which is what puts the commits in order."""
        if self._subscribers:
            self._queue.append(entry)

    def deliver(self) -> None:
        """Call it once that lock is free. If another thread is delivering, that one goes on."""
        while self._queue:
            if not self._delivering.acquire(blocking=False):
                return
            try:
                while self._queue:
                    self._tell(self._queue.popleft())
            finally:
                self._delivering.release()

    def _tell(self, entry: Entry) -> None:
        committed = Committed(entry.id, entry.game, events_of(entry))
        for subscriber in list(self._subscribers):
            try:
                subscriber(committed)
            except Exception:
                # The command is already on the disk, so it must not be reported as failed.
                _log.exception("A subscriber failed")
