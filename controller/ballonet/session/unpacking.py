"""Opening a backup's zip file, trusting none of the sizes in it, and never filling the disk."""

import io
import os
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

from ballonet.errors import Malformed, Refused
from ballonet.journal.files import BLOCK_BYTES
from ballonet.reading import MAX_FILE_BYTES
from ballonet.rig.config import parse_config
from ballonet.session import backup
from ballonet.session.errors import NoRoom

#: Left free, so that play can go on.
SPARE_BYTES = 20_000_000
#: Writing is synced this often, or a tap's own sync would queue behind all of it.
_SYNC_BYTES = 2_000_000
_MOST_DIRECTORY_BYTES = 4 * BLOCK_BYTES
_MOST_MARK_BYTES = 16
_SQLITE = b"SQLite format 3\0"
#: All that zipfile raises for a file that is damaged, encrypted or oddly packed.
_UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    ValueError,
    OverflowError,
    OSError,
)


@dataclass(frozen=True)
class RigFile:
    data: bytes
    stands: list[str]


class _SmallReads(io.BufferedReader):
    """zipfile reads the list of members in one piece, however long it is, and keeps it all."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _MOST_DIRECTORY_BYTES:
            raise ValueError("it lists thousands of files, and a backup has three")
        return super().read(size)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        cause = str(error)[:120] or "it ends too soon"
        raise Malformed(
            f"This is not a Ballonet backup, or it is damaged ({cause}). Nothing was changed."
        ) from None


def _blocks(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    with _explained():
        if name not in archive.namelist():
            raise ValueError(f"it has no {name}")
        # zipfile unpacks the other methods with no limit on what one block becomes.
        if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(f"{name} is not packed by the usual method, deflate")
        with archive.open(name) as member:
            yield from iter(partial(member.read, BLOCK_BYTES), b"")


def _start_of(archive: zipfile.ZipFile, name: str, most: int) -> bytes:
    """All of a member, or enough to show that it is longer than `most`."""
    data = b""
    for block in _blocks(archive, name):
        data += block
        if len(data) > most:
            break
    return data


def _check_mark(archive: zipfile.ZipFile) -> None:
    mark = _start_of(archive, backup.MARK, _MOST_MARK_BYTES)
    with _explained():
        if len(mark) > _MOST_MARK_BYTES or not mark.isdigit():
            raise ValueError(f"its file {backup.MARK} should hold only a version number")
    if mark != backup.VERSION:
        raise Refused("A newer Ballonet made this backup. Upgrade first.")


def _rig_file(archive: zipfile.ZipFile) -> RigFile | None:
    if backup.RIG not in archive.namelist():
        return None
    data = _start_of(archive, backup.RIG, MAX_FILE_BYTES)
    config = parse_config(data, "The backup's rig file")
    return RigFile(data, [stand.name for stand in config.stand])


class Unpacker:
    """It writes only in `folder`, and calls `pause` between steps. Disk errors are `OSError`."""

    def __init__(self, folder: Path, pause: Callable[[], None]) -> None:
        self._folder, self._pause = folder, pause

    def unpack(self, upload: IO[bytes], size: int | None, games: Path) -> RigFile | None:
        """Write the backup's games to that path, and return its rig file."""
        packed = self._folder / "backup.zip"
        self._write(packed, iter(partial(upload.read, BLOCK_BYTES), b""), size, "The upload")
        with _SmallReads(packed.open("rb", buffering=0)) as file:
            with _explained():
                archive = zipfile.ZipFile(file)
            _check_mark(archive)
            rig = _rig_file(archive)
            blocks = _blocks(archive, backup.GAMES)
            first = next(blocks, b"")
            with _explained():
                if not first.startswith(_SQLITE):
                    raise ValueError(f"{backup.GAMES} holds no games")
            unpacked = archive.getinfo(backup.GAMES).file_size
            self._write(games, chain([first], blocks), unpacked, "Unpacking the backup's games")
        packed.unlink()
        return rig

    def _write(self, path: Path, blocks: Iterable[bytes], size: int | None, what: str) -> None:
        self._require_room(size or 0, what)
        with path.open("wb") as file:
            synced = 0
            for block in blocks:
                self._pause()
                file.write(block)
                if file.tell() - synced >= _SYNC_BYTES:
                    os.fsync(file.fileno())
                    synced = file.tell()
                    # An upload may come with no size, and other programs use the disk too.
                    self._require_room(max((size or 0) - synced, 0), what)
            file.flush()
            os.fsync(file.fileno())

    def _require_room(self, size: int, what: str) -> None:
        free, needed = shutil.disk_usage(self._folder).free, size + SPARE_BYTES
        if needed > free:
            raise NoRoom(
                f"{what} needs {-(-needed // 10**6):,} MB of the table's disk, and "
                f"{free // 10**6:,} MB is free. Make room, and try again. Nothing was changed."
            )
