"""The service on a disk that fails or stalls, and a clock that jumps."""

import struct
import subprocess
from pathlib import Path

import pytest

from tests.support.service import Service


class FaultyMachine:
    """Starts the service with faults.c under it."""

    def __init__(self, folder, shim):
        self.data, self.log, self._control = folder / "data", folder / "log", folder / "control"
        self.log.touch()
        self._control.write_bytes(bytes(24))
        self._env = {
            "LD_PRELOAD": shim,
            "FAULT_CONTROL": self._control,
            "FAULT_LOG": self.log,
            "FAULT_FOLDER": self.data,
        }

    def serve(self, *arguments):
        return Service(
            self.data, *arguments, env={key: str(value) for key, value in self._env.items()}
        )

    def set(self, write_error=0, stalled=False, clock_offset_s=0):
        with self._control.open("r+b") as file:
            file.write(struct.pack("3q", write_error, stalled, clock_offset_s))


@pytest.fixture(scope="session")
def shim(tmp_path_factory):
    built = tmp_path_factory.mktemp("shim") / "faults.so"
    source = Path(__file__).with_name("faults.c")
    subprocess.run(["cc", "-O2", "-Wall", "-shared", "-fPIC", "-o", built, source], check=True)
    return built


@pytest.fixture
def machine(tmp_path, shim):
    return FaultyMachine(tmp_path, shim)
