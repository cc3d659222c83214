"""Lines on the wire, as firmware/PROTOCOL.md gives them."""

import binascii
import re
from dataclasses import dataclass
from enum import IntEnum

from ballonet.rig.config import StandConfig
from ballonet.rig.driver import Fault

VERSION = 1
BAUD = 115_200
STOP = b"!"
#: A board that hears nothing new for a little longer than this brakes, and forgets its heights.
SILENCE_S = 0.4
BLANK_IDENTITY = 0xFFFFFFFF

#: The hex digits of each verb's fields, and of its reply's.
_WIDTHS = {
    "hello": ((), (2, 2, 8, 4)),
    "name": ((8,), ()),
    "config": ((1, 3, 6, 4, 4, 4, 1), ()),
    "home": ((1,), ()),
    "nudge": ((1, 1, 4), ()),
    "move": ((1, 6, 4), ()),
    "servo": ((4, 4), ()),
    "resume": ((2,), ()),
    "status": ((), (4, 1, 2, 8, 8, 8, 8)),
}
_REPLY = re.compile(rb"(([0-9A-F]{2}) (ok|no)((?: [0-9A-F]+)*))\*([0-9A-F]{4})")
_FAULTS = (
    None,
    Fault.SWITCH_MISSING,
    Fault.SWITCH_STUCK,
    Fault.SWITCH_NOT_REACHED,
    Fault.SWITCH_TRIPPED,
    Fault.POWER_LOST,
    Fault.HOST_SILENT,
)
_GENTLEST, _HARDEST = 61, 0xFFFF

#: A verb, then its fields.
Request = tuple[str, *tuple[int, ...]]


class Refusal(IntEnum):
    SYNTAX = 1
    RANGE = 2
    STOPPED = 3
    NO_POWER = 4
    UNCONFIGURED = 5
    UNHOMED = 6
    BUSY = 7


class AxisState(IntEnum):
    UNHOMED = 0
    HOMING = 1
    MOVING_UNHOMED = 2
    MOVING = 3
    STILL = 4


@dataclass(frozen=True)
class Reply:
    sequence: int
    #: 0 if the request was accepted.
    refusal: int
    fields: tuple[int, ...]


@dataclass(frozen=True)
class AxisStatus:
    state: AxisState
    fault: Fault | None
    switch_open: bool
    steps: int

    @property
    def homed(self) -> bool:
        return self.state in (AxisState.MOVING, AxisState.STILL)


@dataclass(frozen=True)
class Status:
    boot: int
    stopped: bool
    powered: bool
    stops: int
    axes: tuple[AxisStatus, ...]


def _crc(body: bytes) -> int:
    return binascii.crc_hqx(body, 0xFFFF)


def seal(body: bytes) -> bytes:
    return b"%s*%04X\n" % (body, _crc(body))


def encode(sequence: int, request: Request) -> bytes:
    verb, *fields = request
    numbers = (f" {n:0{width}X}" for n, width in zip(fields, _WIDTHS[verb][0], strict=True))
    return seal(f"{sequence:02X} {verb}{''.join(numbers)}".encode())


def decode(line: bytes) -> Reply | None:
    """None for a line that is damaged."""
    found = _REPLY.fullmatch(line.strip())
    if not found or int(found[5], 16) != _crc(found[1]):
        return None
    fields = tuple(int(field, 16) for field in found[4].split())
    if found[3] == b"no":
        return Reply(int(found[2], 16), fields[0], ()) if fields else None
    return Reply(int(found[2], 16), 0, fields)


def answers(reply: Reply, request: Request) -> bool:
    """Whether a reply has the shape that this request gets. A later version's hello may grow."""
    wanted = len(_WIDTHS[request[0]][1])
    return bool(reply.refusal) or len(reply.fields) == wanted or request[0] == "hello"


def read_status(fields: tuple[int, ...]) -> Status:
    boot, flags, stops, *words = fields
    axes = tuple(
        AxisStatus(AxisState(w >> 28 & 7), _FAULTS[w >> 24 & 15], bool(w >> 31), w & 0xFFFFFF)
        for w in words
    )
    return Status(boot, bool(flags & 1), bool(flags & 2), stops, axes)


def steps(stand: StandConfig, mm: float) -> int:
    return round(mm * stand.steps_per_mm)


def configuration(axis: int, stand: StandConfig) -> Request:
    return (
        "config",
        axis,
        int(stand.steps_per_mm),
        steps(stand, stand.travel_mm),
        steps(stand, stand.top_mm_s),
        min(max(steps(stand, stand.accel_mm_s2), _GENTLEST), _HARDEST),
        steps(stand, stand.home_mm_s),
        int(stand.reversed),
    )
