"""The Stop latch on disk.

It is the name of an empty file, such as `stop.12.held`, because a full disk still takes a rename.
It is outside the journal, so that it waits for no command and no backup can release it.
"""

import logging
import re
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ballonet.disk import sync_folder

_log = logging.getLogger(__name__)
_NAME = re.compile(r"stop\.(\d{1,15})\.(held|released)")
_PATIENCE_S, _RETRY_S = 0.2, 1.0


@dataclass(frozen=True, order=True)
class Stops:
    #: How many there have been. The latest is known by this number.
    count: int = 0
    held: bool = False

    @property
    def file_name(self) -> str:
        return f"stop.{self.count}.{'held' if self.held else 'released'}"


class StopFile:
    """A thread of its own does the writing, and runs only while there is some to do."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._closed = False
        self._saved = Stops()
        #: Why the latch on disk is not the one in force.
        self.problem: str | None = None
        #: What is being written at this moment.
        self._saving: Stops | None = None
        try:
            self._saved = self.found = self._read()
        except OSError as error:
            # The last run may have been unable to record a Stop.
            self._note(error)
            self.found = Stops(self._saved.count + 1, held=True)
        self._wanted = self._saved

    def _read(self) -> Stops:
        names = (_NAME.fullmatch(path.name) for path in self._folder.iterdir())
        every = sorted(Stops(int(name[1]), name[2] == "held") for name in names if name)
        latest = every.pop() if every else Stops()
        path = self._folder / latest.file_name
        path.touch()
        # Prove that a Stop could be saved, in a way that errs toward held if power is cut.
        path.replace(self._folder / Stops(latest.count, held=True).file_name).replace(path)
        for older in every:
            (self._folder / older.file_name).unlink(missing_ok=True)
        return latest

    def save(self, stops: Stops) -> None:
        """It returns at once."""
        with self._changed:
            self._wanted = stops
            if self._thread is None and stops != self._saved and not self._closed:
                self._thread = threading.Thread(target=self._write, name="stop file", daemon=True)
                self._thread.start()

    def wait_until_held(self) -> None:
        def safe() -> bool:
            being_released = self._saving is not None and not self._saving.held
            return not self._wanted.held or (self._saved.held and not being_released)

        with self._changed:
            self._changed.wait_for(safe, _PATIENCE_S)

    def close(self) -> None:
        with self._changed:
            self._closed, thread = True, self._thread
            self._changed.notify_all()
        if thread:
            thread.join(_RETRY_S)

    def _write(self) -> None:
        while stops := self._next_to_save():
            try:
                self._rename(stops)
            except OSError as error:
                self._note(error)
                with self._changed:
                    self._saving = None
                    if self._closed:
                        return
                    self._changed.wait(_RETRY_S)
                continue
            with self._changed:
                self._saved, self._saving, self.problem = stops, None, None
                self._changed.notify_all()
            # A release that a power cut loses is no danger, so no Stop waits behind its sync.
            if stops.held:
                with suppress(OSError):
                    sync_folder(self._folder)

    def _note(self, error: OSError) -> None:
        if not self.problem:
            _log.error("The Stop latch cannot be saved: %s", error)
        self.problem = f"It works, but cannot be saved for a restart: {error.strerror}."

    def _next_to_save(self) -> Stops | None:
        with self._changed:
            if self._wanted == self._saved:
                self._thread = None
                return None
            self._saving = self._wanted
            return self._saving

    def _rename(self, stops: Stops) -> None:
        old = self._folder / self._saved.file_name
        if not old.exists():
            old.touch()
        old.replace(self._folder / stops.file_name)
