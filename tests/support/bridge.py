"""A simulated Uno on a pty, in real time, with a bootloader that avrdude can talk to.

Run it with a command to have it started against the board: `make run-firmware` does.
"""

import os
import subprocess
import sys
import tempfile
import threading
import time
import tty
from contextlib import suppress
from pathlib import Path

from tests.support.chip import Board

_IN_SYNC, _OK, _END = b"\x14", b"\x10", 0x20
#: STK500 commands that carry bytes before their end mark.
_ARGUMENTS = {0x41: 1, 0x42: 20, 0x45: 5, 0x55: 2, 0x56: 4, 0x64: 3, 0x74: 3}


class Bootloader:
    """As much of STK500 version 1 as an Uno's answers to."""

    def __init__(self):
        self.flash = bytearray(b"\xff" * 32768)
        self.finished = False
        self._heard, self._address = b"", 0

    def hear(self, data):
        self._heard += data
        said = b""
        while heard := self._heard:
            size = int.from_bytes(heard[1:3])
            end = 1 + _ARGUMENTS.get(heard[0], 0) + (size if heard[0] == 0x64 else 0)
            if len(heard) <= end:
                break
            if heard[end] != _END:
                self._heard = b""
                break
            self._heard = heard[end + 1 :]
            said += _IN_SYNC + self._obey(heard[0], heard[1:end], size) + _OK
        return said

    def _obey(self, command, arguments, size):
        page = slice(self._address, self._address + size)
        if command == 0x55:
            self._address = 2 * int.from_bytes(arguments, "little")
        elif command == 0x64:
            self.flash[page] = arguments[3:]
        self.finished = command == 0x51
        replies = {0x41: b"\x04", 0x56: b"\0", 0x74: bytes(self.flash[page]), 0x75: b"\x1e\x95\x0f"}
        return replies.get(command, b"")


class Bridge:
    def __init__(self, folder, kind="chip", slot=0, blank=False):
        self.board = Board(kind, slot)
        self.bootloader = Bootloader() if blank else None
        self.port = str(Path(folder, f"uno{slot}"))
        self._image = Path(folder, "flashed.bin")
        self._ours, self._theirs = os.openpty()
        tty.setraw(self._theirs)
        os.set_blocking(self._ours, False)
        Path(self.port).symlink_to(os.ttyname(self._theirs))
        self.lock = threading.Lock()
        self._ending = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *error):
        self._ending.set()
        self._thread.join()
        os.close(self._ours)
        os.close(self._theirs)
        Path(self.port).unlink()

    def _run(self):
        last = time.monotonic()
        while not self._ending.wait(0.001):
            data = b""
            with suppress(BlockingIOError):
                data = os.read(self._ours, 4096)
            now = time.monotonic()
            with self.lock:
                # A slow machine makes the chip slow. It never makes the host seem silent.
                said = self._step(data, min(now - last, 0.01))
            last = now
            with suppress(BlockingIOError):
                os.write(self._ours, said)

    def _step(self, data, seconds):
        if not self.bootloader:
            self.board.write(data)
            self.board.run(seconds)
            return self.board.read()
        said = self.bootloader.hear(data)
        if self.bootloader.finished:
            self._image.write_bytes(self.bootloader.flash)
            stands = bytes(self.board.stands)
            self.board.sim.sim_power_on(bytes(self._image))
            memoryview(self.board.stands).cast("B")[:] = stands
            self.bootloader = None
        return said


def rig_file(port, travel_mm=600, stands=4, **settings):
    extra = "".join(f"{key} = {value}\n" for key, value in settings.items())
    tables = (
        f'[[stand]]\nname = "{n + 1}"\naxis = "{axis}"\ntravel_mm = {travel_mm}\n{extra}'
        for n, axis in enumerate("XYZA"[:stands])
    )
    return f'driver = "uno"\n[[board]]\nport = "{port}"\n{"".join(tables)}[pointer]\n'


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Bridge(scratch) as bridge:
        Path(scratch, "rig.toml").write_text(rig_file(bridge.port))
        print(f"The firmware is running on a simulated ATmega328P, at {bridge.port}. Tap Home.")
        with suppress(KeyboardInterrupt):
            subprocess.run([*sys.argv[1:], "--data", scratch])
        print("Step pulses counted on X, Y, Z and A:", [s.pulses for s in bridge.board.stands])
