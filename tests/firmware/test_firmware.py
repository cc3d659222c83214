"""The firmware guards the hardware by itself, whatever a host says. This is the real image."""

import random
import subprocess
from itertools import pairwise

import pytest

from ballonet.rig.driver import Fault
from ballonet.rig.drivers.uno import protocol
from ballonet.rig.drivers.uno.protocol import AxisState, Refusal
from tests.support import chip

CONFIG = [0, 133, 80_000, 8000, 8000, 2660, 0]


@pytest.fixture
def board():
    board = chip.Board()
    board.zero = board.commission(top=16_000)
    yield board
    assert (board.world.violations, board.world.overruns) == (0, 0)


@pytest.mark.parametrize(
    ("test", "count"),
    [("retargets", 10_000), ("frames", 100_000), ("fuzz", 100_000), ("ends", 20)],
)
def test_the_core_under_the_sanitizers(test, count):
    chip.build()
    done = subprocess.run(
        [chip.BUILD / "test_core", test, str(count)], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_the_examples_in_the_protocol_are_what_the_chip_says():
    lines = [
        line[2:]
        for line in (chip.FIRMWARE / "PROTOCOL.md").read_text().splitlines()
        if line[:2] in ("> ", "< ")
    ]
    board = chip.Board()
    board.boot()
    assert len(lines) >= 8
    for asked, answered in zip(lines[::2], lines[1::2], strict=True):
        board.write(f"{asked}\n".encode())
        board.run(0.03)
        assert board.read().decode() == f"{answered}\n"


def test_it_boots_with_the_drivers_off_and_takes_no_move():
    board = chip.Board()
    for _ in range(400):
        board.sim.sim_run(500)
        assert not board.world.enabled
    assert board.ask("servo", 1500, 0).refusal == Refusal.STOPPED
    board.do("resume", 0)
    assert board.ask("home", 0).refusal == Refusal.UNCONFIGURED
    board.do("config", *CONFIG)
    assert board.ask("move", 0, 100, 100).refusal == Refusal.UNHOMED
    assert board.ask("nudge", 0, 1, 5 * 133 + 1).refusal == Refusal.RANGE
    assert (board.world.enabled, board.stands[0].pulses) == (False, 0)


@pytest.mark.parametrize(
    ("field", "value"), [(1, 15), (1, 2001), (2, 0), (2, 402_001), (3, 16_001), (4, 60), (5, 5361)]
)
def test_limits_that_are_unsafe_are_refused(field, value):
    board = chip.Board()
    board.boot()
    assert (
        board.ask("config", *CONFIG[:field], value, *CONFIG[field + 1 :]).refusal == Refusal.RANGE
    )


def test_requests_past_the_limits_are_refused(board):
    for request in (
        ("move", 0, 160_001, 100),
        ("move", 0, 1, 16_001),
        ("servo", 499, 0),
        ("servo", 0, 2501),
    ):
        assert board.ask(*request).refusal == Refusal.RANGE
    assert board.ask("move", 4, 1, 1).refusal == Refusal.SYNTAX
    board.do("move", 0, 5000, 1000)
    assert board.ask("config", *CONFIG).refusal == board.ask("name", 1).refusal == Refusal.BUSY


def test_random_retargets_lose_no_step(board):
    luck, targets = random.Random(1), [0] * 4
    for _ in range(60):
        axis = luck.randrange(4)
        targets[axis] = luck.randrange(12_000)
        board.do("move", axis, targets[axis], luck.randrange(2000, 16_000))
        board.attend(luck.random() * 0.1)
    assert [axis.steps for axis in board.settle().axes] == targets
    assert [
        stand.height - zero for stand, zero in zip(board.stands, board.zero, strict=True)
    ] == targets


def test_stop_from_full_speed_in_the_middle_of_a_frame(board):
    for axis in range(4):
        board.do("move", axis, 150_000, 16_000 - 2000 * axis)
    board.attend(1.4)
    stops = board.status().stops
    line = protocol.encode(200, ("move", 0, 150_000, 9000))
    heights = [stand.height for stand in board.stands]
    assert board.exchange(line[:9] + protocol.STOP + line[9:]).refusal == Refusal.STOPPED
    status = board.settle()
    for stand, before, zero, axis in zip(
        board.stands, heights, board.zero, status.axes, strict=True
    ):
        assert 2 * 133 < stand.height - before < 10 * 133
        assert axis.steps == stand.height - zero
    assert board.ask("resume", stops).refusal == Refusal.STOPPED
    board.do("resume", status.stops)


@pytest.mark.parametrize("repeats", [False, True], ids=["silent host", "deaf host"])
def test_it_brakes_without_a_heartbeat(board, repeats):
    board.do("servo", 1500, 1500)
    board.do("move", 0, 150_000, 8000)
    for _ in range(16):
        board.write(protocol.encode(250, ("status",)) * repeats)
        board.run(0.05)
    pulses = board.stands[0].pulses, list(board.world.servo_pulses)
    board.run(0.1)
    board.read()
    assert pulses == (board.stands[0].pulses, list(board.world.servo_pulses))
    assert (board.status().axes[0].fault, board.status().axes[0].state) == (
        Fault.HOST_SILENT,
        AxisState.UNHOMED,
    )


def test_the_drivers_rest_only_when_every_stand_is_parked(board):
    for target, enabled in ((100, True), (0, False)):
        board.do("move", 3, target, 4000)
        board.settle()
        board.attend(1.2)
        assert board.world.enabled == enabled


def test_a_servo_is_slewed_whatever_the_host_asks(board):
    board.do("servo", 600, 0)
    board.attend(0.1)
    board.do("servo", 2400, 0)
    board.attend(1.1)
    widths = [round(width / 16) for width in board.trace(4)]
    assert (widths[0], widths[-1], board.trace(5)) == (600, 2400, [])
    assert max(b - a for a, b in pairwise(widths)) <= 41
