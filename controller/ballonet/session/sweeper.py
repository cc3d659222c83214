"""Freeing deleted games' rows in the background, in steps so short that no tap waits."""

import threading
from contextlib import suppress

from ballonet.journal import JournalError
from ballonet.session.errors import Busy
from ballonet.session.right_of_way import RightOfWay
from ballonet.session.store import Store

#: The lock is not fair. Without a rest, the next step would take it ahead of a waiting tap.
_REST_S = 0.005
_GLANCE_S = 0.2


class Sweeper:
    """Its thread runs only while there is work. What a kill leaves is swept at the next start."""

    def __init__(self, store: Store, right_of_way: RightOfWay) -> None:
        self._store, self._right_of_way = store, right_of_way
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._wanted = False
        self._ending = threading.Event()

    def wake(self) -> None:
        with self._lock:
            self._wanted = True
            if self._thread is None and not self._ending.is_set():
                self._thread = threading.Thread(target=self._run, name="sweeper", daemon=True)
                self._thread.start()

    def join(self) -> None:
        with self._lock:
            thread = self._thread
        if thread:
            thread.join()

    def close(self) -> None:
        self._ending.set()
        self.join()

    def _run(self) -> None:
        while self._is_wanted():
            # The store shows the failure. The next deletion or start takes the work up again.
            with suppress(JournalError):
                self._sweep()

    def _is_wanted(self) -> bool:
        with self._lock:
            wanted, self._wanted = self._wanted, False
            if not wanted:
                self._thread = None
            return wanted

    def _sweep(self) -> None:
        store = self._store
        while not self._ending.wait(_REST_S):
            self._right_of_way.give_way()
            # While a snapshot is open, all that is written piles up in the journal's log.
            if not store.wait_for_snapshots(_GLANCE_S):
                continue
            with suppress(Busy):
                with store.disk() as journal:
                    if not journal.sweep():
                        return
                self._write_back()

    def _write_back(self) -> None:
        """Left to itself, SQLite does this for 4 MB at once, in a commit and so under the lock."""
        if self._store.journal.path:
            with self._store.snapshot() as snapshot:
                snapshot.write_back()
