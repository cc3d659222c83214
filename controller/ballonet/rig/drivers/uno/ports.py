"""Finding and opening serial ports."""

import threading
from typing import Any

import serial
from serial.tools import list_ports

from ballonet.rig.drivers.uno.protocol import BAUD

#: Arduino's two USB vendor ids, and those of the serial chips on clones: WCH, FTDI, Silicon Labs.
_LIKELY_VENDORS = (0x2341, 0x2A03, 0x1A86, 0x0403, 0x10C4)
_READ_S, _WRITE_S = 0.01, 0.02


def likely_ports() -> list[str]:
    """Nothing else is ever probed: opening a port can reset whatever is on it."""
    return sorted(port.device for port in list_ports.comports() if port.vid in _LIKELY_VENDORS)


class Ports:
    """Shared by a rig's boards, so that none opens a port that another is using."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._claimed: set[str] = set()

    def likely(self) -> list[str]:
        return likely_ports()

    def claim(self, name: str) -> bool:
        with self._lock:
            free = name not in self._claimed
            self._claimed.add(name)
            return free

    def release(self, name: str) -> None:
        with self._lock:
            self._claimed.discard(name)

    def open(self, name: str) -> Any:
        # That one kind of URL refuses a write timeout. Its socket has a timeout of its own.
        write_s = None if name.lower().startswith("rfc2217:") else _WRITE_S
        return serial.serial_for_url(
            name, BAUD, timeout=_READ_S, write_timeout=write_s, exclusive=True
        )
