"""The rig file on disk."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ballonet.disk import sync_folder
from ballonet.errors import Malformed, Refused
from ballonet.reading import MAX_FILE_BYTES
from ballonet.rig.config import RigConfig, parse_config


def write_atomically(path: Path, data: bytes) -> None:
    """A power cut leaves the old file or the new one, whole. Only its owner can read it."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    sync_folder(path.parent)


def read_config(path: Path) -> RigConfig:
    try:
        with path.open("rb") as file:
            return parse_config(file.read(MAX_FILE_BYTES + 1), path.name)
    except OSError as error:
        raise Malformed(f"{path}: it cannot be read: {error.strerror}.") from None


def last_good(path: Path) -> Path:
    return path.with_name(f"{path.stem}.last-good{path.suffix}")


def save_config(path: Path, data: bytes) -> None:
    """Check a rig file, and write it. The one that it replaces is kept, good or broken."""
    parse_config(data, path.name)
    try:
        if path.exists() and (old := path.read_bytes()) != data:
            try:
                parse_config(old, path.name)
                write_atomically(last_good(path), old)
            except Malformed:
                write_atomically(path.with_name(f"{path.stem}.broken{path.suffix}"), old)
        write_atomically(path, data)
    except OSError as error:
        raise Refused(f"{path.name} cannot be written: {error.strerror}.") from None


@contextmanager
def put_back_on_failure(path: Path) -> Iterator[None]:
    """For a change of the rig file that must stand or fall with something else."""
    before: dict[Path, bytes | None] = {}
    for file in (path, last_good(path)):
        with suppress(OSError):
            before[file] = file.read_bytes() if file.exists() else None
    try:
        yield
    except Exception:
        for file, data in before.items():
            with suppress(OSError):
                if data is None:
                    file.unlink(missing_ok=True)
                elif not holds(file, data):
                    write_atomically(file, data)
        raise


def holds(path: Path, data: bytes) -> bool:
    try:
        return path.read_bytes() == data
    except OSError:
        return False


def example(name: str) -> RigConfig:
    return read_config(Path(__file__).parent / "examples" / f"{name}.toml")
