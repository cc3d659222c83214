"""The firmware on a simulated board, in simulated time: the real image, or the host-built core."""

import ctypes
import fcntl
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from ballonet.rig.drivers.uno import protocol

FIRMWARE = Path(__file__).parents[2] / "firmware"
BUILD = FIRMWARE / "build"
HZ = 16_000_000
SOUND, HELD_OPEN, HELD_CLOSED = range(3)
_i32, _u32, _u64 = ctypes.c_int32, ctypes.c_uint32, ctypes.c_uint64


class _Stand(ctypes.Structure):
    _fields_ = [
        (name, _i32)
        for name in ("height", "lowest", "highest", "backward", "switch_fault", "pulses")
    ]


class _World(ctypes.Structure):
    _fields_ = (
        ("cycle", _u64),
        ("byte_arrived", _u64),
        ("stands", _Stand * 4),
        ("servo_width", _u32 * 2),
        ("servo_pulses", _u32 * 2),
        *((name, _i32) for name in ("powered", "enabled", "violations", "overruns", "resets")),
        ("lowest_stack", _u32),
        ("eeprom", ctypes.c_uint8 * 1024),
        ("traced", _u32 * 6),
        ("trace", _u64 * 200_000 * 6),
    )


@cache
def build():
    BUILD.mkdir(exist_ok=True)
    with (BUILD / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        subprocess.run(["make", "-s", "-C", FIRMWARE, "all", "sim"], check=True)


@cache
def _library(kind, slot):
    """The simulator's state is global, so each board at work at one time needs its own copy."""
    build()
    with tempfile.TemporaryDirectory() as folder:
        library = ctypes.CDLL(shutil.copy(BUILD / f"lib{kind}.so", f"{folder}/{kind}{slot}.so"))
    library.sim_run.argtypes = [_u64]
    return library


class Board:
    """`kind` is "chip" or "host"."""

    def __init__(self, kind="chip", slot=0, image="ballonet.bin"):
        self.sim = _library(kind, slot)
        self.sim.sim_power_on(bytes(BUILD / image))
        self.world = _World.in_dll(self.sim, "world")
        self.stands = self.world.stands
        self._sequence = 0
        self._buffer = ctypes.create_string_buffer(4096)

    @property
    def now(self):
        return self.world.cycle / HZ

    def run(self, seconds):
        self.sim.sim_run(round(seconds * HZ))

    def boot(self):
        """Wait for the firmware to start its serial port: bytes sent sooner are lost."""
        self.run(0.02)

    def reset(self):
        self.sim.sim_reset()

    def write(self, data):
        self.sim.sim_write(data, len(data))

    def read(self):
        count = self.sim.sim_read(self._buffer, len(self._buffer))
        return self._buffer.raw[:count]

    def trace(self, channel):
        return self.world.trace[channel][: self.world.traced[channel]]

    def clear_trace(self):
        self.world.traced[:] = [0] * 6

    def exchange(self, line):
        self.write(line)
        heard = b""
        for _ in range(40):
            self.run(0.001)
            if (heard := heard + self.read()).endswith(b"\n"):
                return protocol.decode(heard)
        return None

    def ask(self, *request):
        self._sequence = (self._sequence + 1) % 256
        return self.exchange(protocol.encode(self._sequence, request))

    def do(self, *request):
        assert self.ask(*request).refusal == 0, request

    def status(self):
        return protocol.read_status(self.ask("status").fields)

    def attend(self, seconds):
        """Let time pass, asking for status at 20 Hz as the driver does."""
        end = self.now + seconds
        while self.now < end:
            began = self.now
            self.status()
            self.run(max(began + 0.05 - self.now, 0))

    def settle(self, limit=120):
        at_rest = (protocol.AxisState.UNHOMED, protocol.AxisState.STILL)
        for _ in range(limit * 20):
            status = self.status()
            if all(axis.state in at_rest for axis in status.axes):
                return status
            self.run(0.04)
        raise AssertionError("it never came to rest")

    def commission(self, per_mm=133, travel=160_000, top=13_300, acceleration=13_300):
        """Configure and home all four axes. Returns each stand's true height at position 0."""
        self.boot()
        self.do("resume", 0)
        for axis in range(4):
            self.do("config", axis, per_mm, travel, top, acceleration, 20 * per_mm, 0)
            self.do("home", axis)
        assert all(axis.homed for axis in self.settle().axes)
        return [stand.height for stand in self.stands]
