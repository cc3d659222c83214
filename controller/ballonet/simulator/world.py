"""What is wired to a simulated board. The layouts are those of firmware/sim/world.h."""

import ctypes
from ctypes import c_int32, c_uint8, c_uint32, c_uint64
from enum import IntEnum

_STANDS = 4
_SERVOS = 2
_TRACE_LENGTH = 200_000
TRACE_CHANNELS = _STANDS + _SERVOS


class SwitchFault(IntEnum):
    SOUND = 0
    HELD_OPEN = 1
    HELD_CLOSED = 2


class Stand(ctypes.Structure):
    """Where a stand really is, whatever the firmware believes."""

    _fields_ = (
        # In steps above the point where the switch opens.
        ("height", c_int32),
        ("lowest", c_int32),
        ("highest", c_int32),
        # The motor is wired to turn the other way.
        ("backward", c_int32),
        ("switch_fault", c_int32),
        ("pulses", c_uint32),
        # A stalled motor: this many of the next pulses are counted, and move nothing.
        ("steps_to_lose", c_int32),
    )


class World(ctypes.Structure):
    """Times and widths are in cycles of the chip's clock."""

    _fields_ = (
        ("cycle", c_uint64),
        ("byte_arrived", c_uint64),
        ("stands", Stand * _STANDS),
        ("servo_width", c_uint32 * _SERVOS),
        ("servo_pulses", c_uint32 * _SERVOS),
        ("powered", c_int32),
        ("enabled", c_int32),
        ("violations", c_uint32),
        ("overruns", c_uint32),
        ("resets", c_uint32),
        ("lowest_stack", c_uint32),
        ("eeprom", c_uint8 * 1024),
        ("traced", c_uint32 * TRACE_CHANNELS),
        ("trace", c_uint64 * _TRACE_LENGTH * TRACE_CHANNELS),
    )
