"""What is known of the rig file: which bytes the rig is running on, and whether they worked."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from ballonet.rig import Rig, differences, files
from ballonet.rig.config import RigConfig
from ballonet.rig.copies import Copies, LastGood
from ballonet.session.versions import require_version, version_of

_log = logging.getLogger(__name__)


def version_of_file(data: bytes | None) -> str:
    return version_of(_as_stored(data))


def _as_stored(data: bytes | None) -> str | None:
    # A broken file has a version too, and need not be UTF-8.
    return None if data is None else data.decode("latin-1")


class RigRecord:
    def __init__(self, rig: Rig, announce: Callable[[], None]) -> None:
        self._rig, self._announce = rig, announce
        self.copies = Copies(rig.file)
        self._saving: threading.Thread | None = None
        self.note_loaded()

    def note_loaded(self) -> None:
        """The rig has just read its file."""
        #: The file on the disk may since have been edited by another program.
        self.in_use = files.contents(self._rig.file)
        self._answered = False
        #: One value, since the clock's thread reads it with no lock.
        self._unproved: tuple[bytes, RigConfig] | None = None
        if self.in_use and files.config_in(self.in_use) == self._rig.config:
            self._unproved = self.in_use, self._rig.config

    def note_leaving(self) -> None:
        """The rig is about to be given another file, or the wizard's draft."""
        self.watch()
        self.wait_until_saved()
        status = self._rig.status()
        if not status.in_setup:
            self._answered = status.problem is None

    def note_replaced(self) -> None:
        """The file that was in use has been replaced, and the rig has not yet read the new one."""
        # The change is made, so a copy that fails must not report it as failed.
        with suppress(OSError):
            self.copies.keep_last_good(self.in_use if self._answered else None)

    def watch(self) -> None:
        """Keep the file in use, once it has worked. It never waits for the disk."""
        unproved = self._unproved
        if unproved is None or self._rig.proved is not unproved[1]:
            return
        self._unproved = None
        saving = threading.Thread(target=self._save, args=unproved, name="worked rig file")
        saving.start()
        self._saving = saving

    def _save(self, data: bytes, config: RigConfig) -> None:
        try:
            self.copies.keep_worked(data, config)
        except OSError as error:
            _log.error("The rig file that worked cannot be kept: %s", error)
        self._announce()

    def wait_until_saved(self) -> None:
        if self._saving:
            self._saving.join()

    def last_good(self) -> LastGood | None:
        self.wait_until_saved()
        return self.copies.last_good()

    def require_version(self, opened_on: str | None, new: bytes | None) -> None:
        """Refuse to replace a file that the editor has not seen, and say what that would undo."""
        stored = files.contents(self._rig.file)
        if stored == new or opened_on in (None, version_of_file(stored)):
            return
        question = f"{self._rig.file.name} has changed since you opened it, so nothing was saved."
        present, wanted = files.config_in(stored), files.config_in(new)
        if present and wanted:
            question += f" {differences.in_words(present, wanted)}"
        require_version(opened_on, _as_stored(stored), question, "Replace it all the same")
