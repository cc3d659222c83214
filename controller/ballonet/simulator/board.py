"""The firmware on a simulated board. Time passes for it only when it is told to run."""

import ctypes
from pathlib import Path

from ballonet.simulator.world import TRACE_CHANNELS, Stand, World

HZ = 16_000_000
_BOOT_S = 0.02


class Board:
    """`library` is from `Build.load`. The host-built core is its own firmware: it has no image."""

    def __init__(self, library: ctypes.CDLL, image: Path | None) -> None:
        self.sim = library
        self.sim.sim_run.argtypes = [ctypes.c_uint64]
        self.sim.sim_write.argtypes = [ctypes.c_char_p, ctypes.c_size_t]
        self.sim.sim_read.argtypes = [ctypes.c_char_p, ctypes.c_size_t]
        self.sim.sim_read.restype = ctypes.c_size_t
        self.world = World.in_dll(library, "world")
        self.stands: ctypes.Array[Stand] = self.world.stands
        self._buffer = ctypes.create_string_buffer(4096)
        self.sim.sim_power_on(bytes(image) if image else None)

    @property
    def now(self) -> float:
        """Simulated seconds since power came on."""
        cycle: int = self.world.cycle
        return cycle / HZ

    def run(self, seconds: float) -> None:
        self.sim.sim_run(round(seconds * HZ))

    def boot(self) -> None:
        """Wait for the firmware to start its serial port: bytes sent sooner are lost."""
        self.run(_BOOT_S)

    def reset(self) -> None:
        self.sim.sim_reset()

    def flash(self, image: Path) -> None:
        """Start again on another image. The stands and the EEPROM stay as they are."""
        stands, eeprom = bytes(self.stands), bytes(self.world.eeprom)
        self.sim.sim_power_on(bytes(image))
        ctypes.memmove(self.stands, stands, len(stands))
        ctypes.memmove(self.world.eeprom, eeprom, len(eeprom))

    def write(self, data: bytes) -> None:
        self.sim.sim_write(data, len(data))

    def read(self) -> bytes:
        count = self.sim.sim_read(self._buffer, len(self._buffer))
        return self._buffer.raw[:count]

    def trace(self, channel: int) -> list[int]:
        """Channels 0 to 3 hold the time of each step; 4 and 5, the width of each servo pulse."""
        cycles: list[int] = self.world.trace[channel][: self.world.traced[channel]]
        return cycles

    def clear_trace(self) -> None:
        self.world.traced[:] = [0] * TRACE_CHANNELS
