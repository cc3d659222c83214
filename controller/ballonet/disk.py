"""Making a change to a folder outlast a power cut."""

import os
from pathlib import Path


def sync_folder(path: Path) -> None:
    """A rename is durable only once its folder is synced, which Windows has no way to ask for."""
    if os.name == "posix":
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
