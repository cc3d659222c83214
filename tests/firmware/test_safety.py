"""Each safety rule of firmware/core, judged by what the simulated stands and servos really do.

These run on the host-built core, which is quick enough for `make mutants` to break every rule.
Each test sets up its own board, because a mutant is killed only by a test, never by a fixture.
"""

from itertools import pairwise

import pytest

from ballonet.rig.driver import Fault
from ballonet.rig.drivers.uno import protocol
from ballonet.rig.drivers.uno.protocol import AxisState, Refusal
from tests.support import chip

PER_MM = 133
TRAVEL = 300 * PER_MM
TOP_SPEED = 100 * PER_MM
ACCELERATION = 100 * PER_MM
HOME_SPEED = 20 * PER_MM
#: From a fault to the last step: two samples of the input, then the steps already queued.
REACTION_S = 0.011
MOTIONS = {
    "move": ("move", 0, 1000, 1000),
    "home": ("home", 0),
    "nudge": ("nudge", 0, 1, 100),
    "servo": ("servo", 1500, 1500),
}


def config(
    per_mm=PER_MM, travel=TRAVEL, top=TOP_SPEED, acceleration=ACCELERATION, homing=HOME_SPEED
):
    return ("config", 0, per_mm, travel, top, acceleration, homing, 0)


def new_board():
    board = chip.Board("host")
    board.boot()
    return board


def unhomed_board(height_mm=50, **limits):
    board = new_board()
    board.stands[0].height = height_mm * PER_MM
    board.do("resume", 0)
    board.do(*config(**limits))
    return board


def homed_board():
    board = chip.Board("host")
    board.zero = board.commission(PER_MM, TRAVEL, TOP_SPEED, ACCELERATION)[0]
    return board


def flying_board():
    """Stand 0 is rising at its top speed, and both servos are being pulsed."""
    board = homed_board()
    board.do("servo", 1500, 1500)
    board.do("move", 0, TRAVEL, TOP_SPEED)
    board.attend(1.2)
    return board


def fly_to(board, target, axis=0):
    board.do("move", axis, target, TOP_SPEED)
    return board.settle().axes[axis]


def attend_until(board, condition):
    deadline = board.now + 60
    while not condition():
        assert board.now < deadline, "it did not happen"
        board.attend(0.05)


def pulses(board):
    return [stand.pulses for stand in board.stands], list(board.world.servo_pulses)


def stays_still(board):
    before = pulses(board)
    board.attend(0.5)
    return pulses(board) == before


def fastest(board):
    """Stand 0's greatest speed, in steps a second, over any ten steps."""
    times = board.trace(0)[::10]
    return max(10 * chip.HZ / (later - sooner) for sooner, later in pairwise(times))


def assert_height_unknown(axis, fault):
    assert (axis.state, axis.fault, axis.steps) == (AxisState.UNHOMED, fault, 0)


# Power-up and reset


def test_it_boots_stopped_and_still_with_the_drivers_off():
    board = new_board()
    assert board.status().stopped
    assert not board.world.enabled
    board.attend(0.5)
    assert pulses(board) == ([0] * 4, [0] * 2)


def test_a_reset_shows_in_the_boot_id_and_forgets_the_height():
    board = flying_board()
    boot = board.status().boot
    board.reset()
    assert board.status().boot != boot
    assert_height_unknown(board.status().axes[0], None)
    assert stays_still(board)


# Stop


def test_stop_brakes_within_10_mm_and_keeps_the_height():
    board = flying_board()
    before = board.stands[0].height
    board.write(protocol.STOP)
    axis = board.settle().axes[0]
    # A dead stop from this speed would lose steps on a real motor.
    assert 2 * PER_MM < board.stands[0].height - before < 10 * PER_MM
    assert (axis.state, axis.steps) == (AxisState.STILL, board.stands[0].height - board.zero)


def test_stop_rests_the_servos():
    board = homed_board()
    board.do("servo", 1500, 1500)
    board.attend(0.1)
    board.write(protocol.STOP)
    board.attend(0.05)
    assert all(board.world.servo_pulses)
    assert stays_still(board)


def test_stop_abandons_homing():
    board = unhomed_board()
    board.do("home", 0)
    board.attend(0.5)
    before = board.stands[0].height
    board.write(protocol.STOP)
    assert_height_unknown(board.settle().axes[0], None)
    assert 0 <= before - board.stands[0].height < 10 * PER_MM


@pytest.mark.parametrize("verb", MOTIONS)
def test_nothing_moves_while_stopped(verb):
    board = homed_board()
    board.write(protocol.STOP)
    board.attend(1)
    assert board.ask(*MOTIONS[verb]).refusal == Refusal.STOPPED
    assert stays_still(board)


def test_resume_releases_only_the_stops_before_it_and_moves_nothing():
    board = flying_board()
    board.write(protocol.STOP)
    first = board.settle().stops
    board.write(protocol.STOP)
    assert board.ask("resume", first).refusal == Refusal.STOPPED
    assert board.status().stopped
    board.do("resume", board.status().stops)
    assert not board.status().stopped
    assert stays_still(board)


# Limits


def test_an_unhomed_stand_takes_no_move():
    board = unhomed_board()
    assert board.ask(*MOTIONS["move"]).refusal == Refusal.UNHOMED
    assert stays_still(board)


@pytest.mark.parametrize("verb", ["home", "nudge"])
def test_a_stand_with_no_limits_does_not_move(verb):
    board = new_board()
    board.do("resume", 0)
    assert board.ask(*MOTIONS[verb]).refusal == Refusal.UNCONFIGURED
    assert stays_still(board)


def test_a_move_past_the_travel_or_the_top_speed_is_refused():
    board = homed_board()
    assert board.ask("move", 0, TRAVEL + 1, TOP_SPEED).refusal == Refusal.RANGE
    assert board.ask("move", 0, TRAVEL, TOP_SPEED + 1).refusal == Refusal.RANGE
    assert board.ask("move", 0, TRAVEL, 0).refusal == Refusal.RANGE
    assert stays_still(board)
    assert fly_to(board, TRAVEL).steps == TRAVEL


def test_a_move_keeps_to_its_speed_and_its_ramp():
    board = homed_board()
    board.clear_trace()
    board.do("move", 0, TRAVEL, TOP_SPEED // 2)
    board.settle()
    assert fastest(board) == pytest.approx(TOP_SPEED / 2, rel=0.002)
    times = board.trace(0)
    for first, last in ((0, 1000), (-1001, -1)):
        seconds = (times[last] - times[first]) / chip.HZ
        assert 2 * 1000 / seconds**2 < 1.2 * ACCELERATION


def test_config_refuses_each_unsafe_limit():
    board = new_board()
    gentle = {"travel": 1000, "top": 1000, "acceleration": 1000, "homing": 100}
    for limit, allowed, refused, per_mm in (
        ("per_mm", 16, 15, None),
        ("per_mm", 2000, 2001, None),
        ("travel", 3000 * 17, 3000 * 17 + 1, 16),
        ("top", 150 * 17, 150 * 17 + 1, 16),
        ("top", 16_000, 16_001, 2000),
        ("homing", 40 * 17, 40 * 17 + 1, 16),
        ("acceleration", 61, 60, 16),
        ("acceleration", 1500 * 17, 1500 * 17 + 1, 16),
    ):
        limits = gentle | {"per_mm": per_mm}
        board.do(*config(**limits | {limit: allowed}))
        assert board.ask(*config(**limits | {limit: refused})).refusal == Refusal.RANGE, limit


def test_config_unhomes():
    board = homed_board()
    board.do(*config())
    assert_height_unknown(board.status().axes[0], None)


def test_a_moving_stand_takes_no_config_nudge_or_name():
    board = homed_board()
    board.do("move", 0, TRAVEL, TOP_SPEED)
    for request in (config(), MOTIONS["nudge"], ("name", 1)):
        assert board.ask(*request).refusal == Refusal.BUSY, request


def test_a_servo_keeps_to_its_range_and_is_slewed():
    board = homed_board()
    for widths in ((499, 1500), (1500, 499), (2501, 1500), (1500, 2501)):
        assert board.ask("servo", *widths).refusal == Refusal.RANGE
    assert stays_still(board)
    for width in (500, 2500, 500):
        board.do("servo", width, 0)
        board.attend(1.1)
    widths_us = [round(width * 1e6 / chip.HZ) for width in board.trace(4)]
    assert (min(widths_us), max(widths_us)) == pytest.approx((500, 2500), abs=2)
    assert max(abs(later - sooner) for sooner, later in pairwise(widths_us)) <= 42


# The nudge


def test_a_nudge_is_at_most_5_mm_at_10_mm_a_second():
    board = unhomed_board()
    assert board.ask("nudge", 0, 1, 5 * PER_MM + 1).refusal == Refusal.RANGE
    board.do("nudge", 0, 1, 5 * PER_MM)
    board.settle()
    assert board.stands[0].pulses == 5 * PER_MM
    assert fastest(board) == pytest.approx(10 * PER_MM, rel=0.01)


def test_a_nudge_keeps_to_a_lower_top_speed():
    board = unhomed_board(top=4 * PER_MM)
    board.do("nudge", 0, 1, 5 * PER_MM)
    board.settle()
    assert fastest(board) == pytest.approx(4 * PER_MM, rel=0.01)


def test_a_nudge_down_ends_on_the_switch():
    board = unhomed_board(height_mm=1)
    for _ in range(2):
        board.do("nudge", 0, 0, 5 * PER_MM)
        assert board.settle().axes[0].switch_open
        assert board.stands[0].height >= -10 * PER_MM * REACTION_S


def test_a_homed_nudge_comes_to_rest_at_the_end_of_the_travel():
    board = homed_board()
    for start, up, end in ((100, 0, 0), (TRAVEL - 100, 1, TRAVEL)):
        fly_to(board, start)
        board.do("nudge", 0, up, 5 * PER_MM)
        board.attend(1)
        axis = board.status().axes[0]
        assert (axis.state, axis.steps) == (AxisState.STILL, end)
        assert board.stands[0].height - board.zero == end


# Homing


def test_homing_gives_up_on_a_switch_that_never_opens():
    board = unhomed_board()
    board.stands[0].switch_fault = chip.HELD_CLOSED
    board.do("home", 0)
    assert_height_unknown(board.settle().axes[0], Fault.SWITCH_NOT_REACHED)
    assert board.stands[0].pulses == TRAVEL + 15 * PER_MM
    assert fastest(board) == pytest.approx(HOME_SPEED, rel=0.01)


def test_homing_gives_up_on_a_switch_that_never_closes():
    board = unhomed_board()
    board.stands[0].switch_fault = chip.HELD_OPEN
    board.attend(0.05)
    board.do("home", 0)
    assert_height_unknown(board.settle().axes[0], Fault.SWITCH_MISSING)
    assert board.stands[0].pulses == 15 * PER_MM


def test_homing_gives_up_on_a_switch_that_opens_only_once():
    board = unhomed_board(height_mm=5)
    stand = board.stands[0]
    board.do("home", 0)
    attend_until(board, lambda: stand.height <= 0)
    attend_until(board, lambda: stand.height >= PER_MM)
    stand.switch_fault = chip.HELD_CLOSED
    assert_height_unknown(board.settle().axes[0], Fault.SWITCH_NOT_REACHED)
    assert stand.height >= -15 * PER_MM


def test_a_homing_that_is_stopped_leaves_a_homed_stand_unhomed():
    board = homed_board()
    fly_to(board, TRAVEL)
    board.do("home", 0)
    board.attend(0.5)
    board.write(protocol.STOP)
    assert_height_unknown(board.settle().axes[0], None)


# Faults


def test_a_switch_that_opens_in_flight_halts_the_stand_and_unhomes_it():
    board = flying_board()
    before = board.stands[0].pulses
    board.stands[0].switch_fault = chip.HELD_OPEN
    assert_height_unknown(board.settle().axes[0], Fault.SWITCH_TRIPPED)
    assert board.stands[0].pulses - before <= TOP_SPEED * REACTION_S


@pytest.mark.parametrize("kind", ["host", "chip"])
def test_a_stand_that_lost_steps_going_up_trips_its_switch_coming_down(kind):
    board = chip.Board(kind)
    zero = board.commission(PER_MM, TRAVEL, TOP_SPEED, ACCELERATION)[0]
    stand = board.stands[0]
    pulses_before = stand.pulses
    stand.steps_to_lose = 10 * PER_MM
    assert fly_to(board, 40 * PER_MM).steps == stand.pulses - pulses_before == 40 * PER_MM
    assert (stand.height - zero, stand.steps_to_lose) == (30 * PER_MM, 0)
    assert_height_unknown(fly_to(board, 0), Fault.SWITCH_TRIPPED)
    assert -PER_MM < stand.height <= 0
    assert board.ask(*MOTIONS["move"]).refusal == Refusal.UNHOMED


def test_power_loss_halts_and_unhomes_every_stand():
    board = flying_board()
    before = board.stands[0].pulses
    board.world.powered = False
    for axis in board.settle().axes:
        assert_height_unknown(axis, Fault.POWER_LOST)
    assert board.stands[0].pulses - before <= TOP_SPEED * REACTION_S
    board.attend(0.05)
    assert stays_still(board)


def test_the_drivers_go_off_with_the_power_and_stay_off_when_it_is_back():
    board = flying_board()
    for powered in (False, True):
        board.world.powered = powered
        board.attend(0.05)
        assert not board.world.enabled


def test_nothing_moves_without_motor_power():
    board = unhomed_board()
    board.world.powered = False
    board.attend(0.05)
    for request in MOTIONS.values():
        assert board.ask(*request).refusal == Refusal.NO_POWER, request
    assert stays_still(board)


@pytest.mark.parametrize("host", ["silent", "repeating"])
def test_without_a_heartbeat_it_brakes_and_unhomes(host):
    board = flying_board()
    status = protocol.encode(250, ("status",))
    board.exchange(status)
    before = board.stands[0].height
    for _ in range(14):
        if host == "repeating":
            board.write(status)
        board.run(0.05)
    board.read()
    assert 0.4 * TOP_SPEED < board.stands[0].height - before < 0.41 * TOP_SPEED + 10 * PER_MM
    assert stays_still(board)
    for axis in board.status().axes:
        assert_height_unknown(axis, Fault.HOST_SILENT)


# Frames


def test_a_repeated_frame_is_answered_again_and_obeyed_once():
    board = unhomed_board()
    nudge = protocol.encode(250, ("nudge", 0, 1, 20))
    for _ in range(2):
        assert board.exchange(nudge) == protocol.Reply(250, 0, ())
        board.run(0.2)
    assert board.stands[0].pulses == 20


def test_a_frame_with_a_wrong_crc_is_ignored():
    board = homed_board()
    damaged = protocol.encode(250, ("move", 0, 0x1000, 1000)).replace(b"001000", b"009000")
    assert board.exchange(damaged) is None
    assert stays_still(board)


def test_a_malformed_frame_with_a_right_crc_moves_nothing():
    board = homed_board()
    for body in (b"F0 move 4 001000 1000", b"F1 move 0 001000 10000", b"F2 move 0 00100G 1000"):
        assert board.exchange(protocol.seal(body)).refusal == Refusal.SYNTAX, body
    assert stays_still(board)


# The drivers


def test_the_drivers_stay_on_until_every_stand_is_down():
    board = homed_board()
    for target, enabled in ((100, True), (0, False), (100, True)):
        fly_to(board, target, axis=3)
        board.attend(1.2)
        assert board.stands[3].height - board.zero == target
        assert board.world.enabled == enabled


def test_the_drivers_stay_on_for_a_stand_whose_height_is_unknown():
    board = unhomed_board()
    for up in (1, 0):
        board.do("nudge", 0, up, 100)
        board.settle()
    board.attend(1.2)
    assert board.world.enabled
