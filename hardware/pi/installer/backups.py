"""The data folder as each release left it, and putting that back."""

import ctypes
import os
import shutil
import tempfile
from pathlib import Path

from hardware.pi.installer.places import Places

#: From Linux's headers.
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2
#: Going back must release no Stop, and bring back no key that was changed.
_NEVER_GO_BACK = ("stop.*", "referee.key")


def copy(source: Path, to: Path, owned_like: Path) -> None:
    """Links are followed, so that nothing done to the copy can reach the real files."""
    shutil.rmtree(to, ignore_errors=True)
    shutil.copytree(source, to)
    for path in (to, *to.rglob("*")):
        _give(path, owned_like)


def _give(path: Path, owned_like: Path) -> None:
    owner = owned_like.stat()
    os.chown(path, owner.st_uid, owner.st_gid)


def of(places: Places, release: Path) -> Path:
    return places.backups / release.name


def back_up(places: Places, release: Path) -> None:
    """The table must be stopped."""
    backup = of(places, release)
    draft = backup.with_name(f"{backup.name}.new")
    places.backups.mkdir(mode=0o700, parents=True, exist_ok=True)
    copy(places.data, draft, places.data)
    os.sync()
    shutil.rmtree(backup, ignore_errors=True)
    draft.rename(backup)


def _rolled_back_prefix(data: Path) -> str:
    return f"{data.name}.rolled-back."


def set_aside(places: Places) -> set[Path]:
    """The data that each roll-back has replaced."""
    data = places.data.resolve()
    return set(data.parent.glob(f"{_rolled_back_prefix(data)}*"))


def put_back(places: Places, release: Path) -> Path:
    """The table must be stopped. Returns where the data that it replaces is kept."""
    data = places.data.resolve()
    # Beside the data, since only two folders on one disk can change places.
    other = Path(tempfile.mkdtemp(dir=data.parent, prefix=_rolled_back_prefix(data)))
    copy(of(places, release), other, data)
    for pattern in _NEVER_GO_BACK:
        if present := list(data.glob(pattern)):
            for earlier in other.glob(pattern):
                earlier.unlink()
            for file in present:
                _give(Path(shutil.copy(file, other)), data)
    os.sync()
    _exchange(data, other)
    os.sync()
    return other


def _exchange(one: Path, other: Path) -> None:
    """In one step. Between two renames, a power cut would leave the table with no games."""
    library = ctypes.CDLL(None, use_errno=True)
    if library.renameat2(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _RENAME_EXCHANGE):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), str(one))
