"""The simulated board behind its serial port."""

import time
from pathlib import Path

import serial

from ballonet.rig.drivers.uno import protocol
from tests.support.bridge import Bridge
from tests.support.service import until


def test_each_stop_is_timed_at_the_line_and_reaches_the_board(tmp_path):
    with Bridge(tmp_path, "host") as bridge, serial.Serial(bridge.port, timeout=40) as line:
        # The board is kept still, to show that the times do not wait for it.
        with bridge.lock:
            before = time.monotonic()
            line.write(protocol.STOP + protocol.encode(1, ("hello",)) + protocol.STOP)
            until(lambda: len(bridge.stops_heard_at) == 2)
            assert before <= bridge.stops_heard_at[0] <= bridge.stops_heard_at[1]
            assert bridge.stops_heard_at[1] <= time.monotonic()
        line.readline()
        line.write(protocol.encode(2, ("status",)))
        assert protocol.read_status(protocol.decode(line.readline()).fields).stops == 2
    assert not Path(bridge.port).is_symlink()


def test_only_the_latest_stops_are_kept(tmp_path):
    with Bridge(tmp_path, "host") as bridge, serial.Serial(bridge.port, timeout=40) as line:
        line.write(protocol.STOP * 5000 + protocol.encode(1, ("hello",)))
        assert protocol.decode(line.readline()).sequence == 1
        assert len(bridge.stops_heard_at) == 4096


def test_what_the_bootloader_hears_is_no_stop(tmp_path):
    with (
        Bridge(tmp_path, "host", blank=True) as bridge,
        serial.Serial(bridge.port, timeout=40) as line,
    ):
        line.write(b"\x55" + protocol.STOP + b"\0 ")
        assert line.read(2) == b"\x14\x10"
        assert not bridge.stops_heard_at
