from itertools import pairwise

import pytest

from ballonet.journal import Journal
from ballonet.rig import Rig
from ballonet.rig.driver import Fault, StandState
from ballonet.rig.drivers import Drivers
from ballonet.rules.step import Step
from ballonet.session.seats import REFEREE
from ballonet.session.session import Session
from tests.support.games import ready_scenario
from tests.support.rigs import config_for
from tests.support.service import until


def test_a_turn_makes_the_right_steps_and_servo_pulse(make_bench):
    bench = make_bench("gpio")
    rig = Rig(bench.config, bench.driver, bench.clock)
    session = Session(Journal(), rig, "key", bench.clock)
    # A rolled wind might be east already, or blow Zephyr off the table and so park its stand.
    session.new_game(ready_scenario("first-ascent", wind={"toward": 0, "speed": 5}))
    bench.wait(0.5, session.tick)
    assert (bench.step_times, bench.pulse_us(0), bench.pins["enable"].state) == ([], None, True)
    rig.home()
    bench.settle(session.tick)
    zero, pulses = bench.steps, []
    session.command(REFEREE, Step("order", "Zephyr", {"order": "climb"}))
    dice = {"zephyr.climb": [4, 6], "wind_change": [6, 6], "wind_direction": [7]}
    session.command(REFEREE, Step("next_turn", dice=dice))
    bench.wait(5, lambda: pulses.append(bench.pulse_us(0)))
    # 10 in of 50 is a fifth of the 200 mm. East is 90° of the 400° that 1,800 µs cover.
    assert bench.steps - zero == round(40 * 33.33)
    assert [pulse for pulse in pulses if pulse][-1] == pytest.approx(1500 + 405, abs=1)
    assert pulses[-1] is None
    session.close()


def test_a_stall_is_never_made_up_for(make_bench):
    bench = make_bench("gpio")
    bench.home()
    bench.driver.move_to("1", 150, 36)
    for _ in range(20):
        bench.wait(0.1)
        bench.clock.now += 0.03
    bench.settle()
    assert min(b - a for a, b in pairwise(bench.step_times)) > 1 / 1300
    assert bench.reading().position_mm == 150


def test_the_motor_holds_in_the_air_and_rests_when_parked(make_bench):
    bench = make_bench("gpio")
    bench.home()
    for mm, off in ((20, False), (0, True)):
        bench.driver.move_to("1", mm, 36)
        bench.settle()
        bench.wait(0.1)
        assert bench.pins["enable"].state == off


@pytest.mark.parametrize("part", ["step", "switch", "pwm"])
def test_hardware_that_fails_in_mid_move_is_reported_and_halts_it(make_bench, mocker, part):
    bench = make_bench("gpio")
    bench.home()
    bench.driver.move_to("1", 150, 36)
    bench.driver.point(180, 1)
    bench.wait(0.5)
    if part == "pwm":
        mocker.patch("rpi_hardware_pwm.HardwarePWM.echo", side_effect=OSError("gone"))
    else:
        method = "_set_state" if part == "step" else "_get_state"
        mocker.patch.object(bench.pins[part], method, side_effect=RuntimeError("gone"))
    bench.wait(0.3)
    steps = bench.steps
    bench.driver.home("1")
    bench.wait(0.3)
    assert (bench.steps, bench.reading().fault) == (steps, Fault.LINK_LOST)
    assert "gone" in bench.driver.status().problem


def test_its_threads_do_the_work_and_closing_ends_the_pulses(make_bench):
    import time

    bench = make_bench("gpio")
    bench.driver._clock = time.monotonic
    bench.driver.start()
    bench.driver.nudge("1", 2)
    bench.driver.point(170, 1)
    until(lambda: bench.reading().state == StandState.UNHOMED)
    bench.driver.point(0, 0)
    until(lambda: (bench.pwm / "pwm0/enable").read_text() == "1\n")
    bench.driver.close()
    assert (len(bench.step_times), bench.pulse_us(0), bench.pulse_us(1)) == (67, None, None)


def test_off_a_pi_it_says_so_and_is_no_simulator(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpio")
    monkeypatch.setattr("gpiozero.Device.pin_factory", None)
    status = Drivers().open(config_for("gpio"), {}).status()
    assert "pins cannot be used" in status.problem
    assert status.stands["1"].state == StandState.FAULT


def rising(make_bench):
    bench = make_bench("gpio")
    bench.home()
    bench.zero = bench.steps
    bench.driver.move_to("1", 150, 36)
    bench.driver.point(170, 1)
    bench.wait(1.2)
    return bench


def test_after_a_short_freeze_it_starts_again_from_rest_and_arrives(make_bench):
    bench = rising(make_bench)
    steps, toward_deg = len(bench.step_times), bench.driver.status().pointer.toward_deg
    bench.clock.now += 1.8
    bench.wait(0.4)
    assert 0 < len(bench.step_times) - steps < 40
    assert bench.driver.status().pointer.toward_deg == pytest.approx(toward_deg, abs=10)
    assert (bench.settle().position_mm, bench.steps - bench.zero) == (150, round(150 * 33.33))
    status = bench.driver.status()
    assert (status.stopped, status.pointer.toward_deg) == (False, 170)


def test_homing_carries_on_after_a_short_freeze(make_bench):
    bench = rising(make_bench)
    bench.driver.home("1")
    while bench.reading().state == StandState.HOMING:
        bench.wait(0.7)
        bench.clock.now += 1
    assert (bench.reading().position_mm, bench.steps) == (0, pytest.approx(bench.zero, abs=2))


@pytest.mark.parametrize("cause", ["long freeze", "tap"])
def test_a_long_freeze_or_a_stop_tapped_in_a_short_one_makes_no_more_steps(make_bench, cause):
    bench = rising(make_bench)
    steps = bench.steps
    bench.clock.now += 1 if cause == "tap" else 2.1
    bench.wait(0.15)
    if cause == "tap":
        bench.driver.stop()
    bench.wait(1)
    status = bench.driver.status()
    assert (bench.steps, status.stopped, status.stopped_by_pause) == (steps, True, cause != "tap")
    assert bench.reading().position_mm == pytest.approx((steps - bench.zero) / 33.33, abs=0.02)
    bench.driver.resume()
    bench.driver.move_to("1", 150, 36)
    assert (bench.settle().position_mm, bench.steps - bench.zero) == (150, round(150 * 33.33))


@pytest.mark.parametrize("fault", [Fault.POWER_LOST, Fault.SWITCH_TRIPPED])
def test_a_fault_that_comes_and_goes_in_a_freeze_forgets_the_height(make_bench, fault):
    bench = rising(make_bench)
    steps = bench.steps
    for broken in (True, False):
        if fault == Fault.POWER_LOST:
            bench.set_power(not broken)
        else:
            bench.hold_switch(broken or None)
        bench.clock.now += 0.5
    bench.wait(1)
    assert (bench.steps, bench.reading().fault, bench.reading().position_mm) == (steps, fault, None)


def test_a_glitch_that_no_poll_saw_is_not_held_against_a_later_freeze(make_bench):
    bench = rising(make_bench)
    bench.hold_switch(True)
    bench.hold_switch(None)
    bench.wait(0.1)
    bench.clock.now += 1
    assert bench.settle().position_mm == 150


def test_a_stall_just_before_a_step_does_not_bring_the_next_one_closer(make_bench, mocker):
    bench = make_bench("gpio")

    def stalled_step():
        bench.clock.now += 0.03
        return 0.001

    wait = mocker.patch.object(bench.driver._ending, "wait", side_effect=[False, True])
    bench.driver._repeat(stalled_step)
    assert wait.call_args.args[0] >= 0.00075
