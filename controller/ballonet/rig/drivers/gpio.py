"""One stand and the pointer, straight from the Pi's pins.

Python can stall for 30 ms between two steps. That is harmless only because the rig file keeps the
step rate under what a motor can start and stop at, and because lost time is never made up.
The same goes for a frozen process: the steps cease with no ramp, and the count of them stays true.
"""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

from gpiozero import InputDevice, OutputDevice

from ballonet.rig.config import PinsConfig, RigConfig
from ballonet.rig.driver import Clock, Driver, Fault
from ballonet.rig.drivers._absent import AbsentDriver
from ballonet.rig.drivers._axis import SLICE_S
from ballonet.rig.drivers._hosted import HostedDriver
from ballonet.rig.drivers._pause import Pause
from ballonet.rig.drivers._servos import Servos
from ballonet.rig.pins import pin_factory

_log = logging.getLogger(__name__)
_SERVO_FRAME_S = 0.02
#: The most of a wait that may be docked for the time that the work took. More would be a stall,
#: which may have come before the step, and must not bring the next one closer.
_MOST_DOCKED = 0.25


class _Stepper:
    """An A4988 and a home switch. Python is slow enough to meet the chip's 1 µs timings unaided."""

    def __init__(self, pins: PinsConfig, factory: Any, stack: ExitStack) -> None:
        def claim(device: Any, pin: int, **options: bool) -> Any:
            return stack.enter_context(device(pin, pin_factory=factory, **options))

        self.enable = claim(OutputDevice, pins.enable, active_high=False)
        self._step = claim(OutputDevice, pins.step)
        self._direction = claim(OutputDevice, pins.direction)
        # Levels are polled: a switch that is already pressed would fire no callback.
        self._switch_closed = claim(InputDevice, pins.switch, pull_up=True)
        self.power = claim(InputDevice, pins.motor_power, pull_up=False)
        self._open = not self._switch_closed.is_active
        # The kernel queues edges for a frozen process, so these tell what no poll could see.
        self.switch_changed = self.power_changed = False
        self._switch_closed.pin.when_changed = self._note_switch_edge
        self.power.pin.when_changed = self._note_power_edge

    def _note_switch_edge(self, ticks: object, state: object) -> None:
        self.switch_changed = True

    def _note_power_edge(self, ticks: object, state: object) -> None:
        self.power_changed = True

    def sense(self) -> None:
        self._open = not self._switch_closed.is_active

    def switch_open(self) -> bool:
        return self._open

    def step(self, count: int) -> None:
        self.enable.on()
        self._direction.value = count > 0
        for _ in range(abs(count)):
            self._step.on()
            self._step.off()


class GpioDriver(HostedDriver):
    def __init__(self, config: RigConfig, factory: Any, clock: Clock = time.monotonic) -> None:
        pins = config.pins or PinsConfig()
        with ExitStack() as stack:
            self._stepper = _Stepper(pins, factory, stack)
            self._servos = None
            if config.pointer:
                self._servos = Servos(2 if config.pointer.gauge else 1, pins.pwm_chip)
            self._devices = stack.pop_all()
        super().__init__(config, {config.stand[0].name: self._stepper}, clock)
        [self._axis] = self._axes.values()
        self._powered = self._stepper.power.is_active
        self._pause = Pause(self._hold, self._stop_for_pause)
        self._logged = False
        self._ending = threading.Event()
        self._threads = [
            threading.Thread(target=self._repeat, args=[work], name=name, daemon=True)
            for name, work in (("steps", self.pump_steps), ("servos", self.pump_servos))
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def pump_steps(self) -> float:
        """Make the next step, if one is due, and return the seconds until the one after."""
        with self._up_to_date() as now:
            if self._closed or self._problem:
                return SLICE_S
            self._pause.note_contact(now)
            if self._pause.may_end(now):
                self._carry_on(now)
            if self._pause.active:
                return SLICE_S
            # While the levels are being polled, an edge that no poll sees is the motor's noise.
            self._stepper.switch_changed = self._stepper.power_changed = False
            seconds = self._axis.one_step_s()
            try:
                self._axis.advance(seconds)
                # A stand in the air keeps its motor on, to hold it there.
                if self._axis.parked or not self._powered:
                    self._stepper.enable.off()
            except Exception as error:
                self._break_down(error, now)
            return seconds

    def pump_servos(self) -> float:
        with self._up_to_date() as now:
            pulses_us = self._pointer.pulses_us(now) if self._pointer else ()
        try:
            if self._servos:
                self._servos.send(pulses_us)
        except OSError as error:
            with self._up_to_date() as now:
                self._break_down(error, now)
        # Here, because a log may wait for the disk, and Stop waits for the lock.
        if self._problem and not self._logged:
            self._logged = True
            _log.error("%s", self._problem)
        return _SERVO_FRAME_S

    def close(self) -> None:
        with self._up_to_date() as now:
            if self._closed:
                return
            self._fail_all(Fault.LINK_LOST, now)
            self._closed = True
        self._ending.set()
        for thread in self._threads:
            if thread.is_alive():
                thread.join()
        self.pump_servos()
        with self._devices, suppress(Exception):
            self._stepper.enable.off()

    def _repeat(self, work: Callable[[], float]) -> None:
        wait_s = 0.0
        while not self._ending.wait(wait_s):
            began = self._clock()
            seconds = work()
            wait_s = seconds - min(self._clock() - began, _MOST_DOCKED * seconds)

    def _may_move(self) -> bool:
        return super()._may_move() and not self._problem

    def _catch_up(self, now: float) -> None:
        if not self._problem:
            self._pause.watch(now)
        try:
            self._stepper.sense()
            self._note_power(self._stepper.power.is_active, now)
            if self._pause.active:
                self._note_edges(now)
        except Exception as error:
            self._break_down(error, now)

    def _note_edges(self, now: float) -> None:
        stepper = self._stepper
        if stepper.power_changed:
            stepper.power_changed = False
            self._fail_all(Fault.POWER_LOST, now)
            stepper.enable.off()
        if self._axis.homed and (stepper.switch_changed or stepper.switch_open()):
            self._axis.fail(Fault.SWITCH_TRIPPED)

    def _hold(self, since: float) -> None:
        self._axis.restart_ramp()
        if self._pointer:
            self._pointer.hold(since)

    def _carry_on(self, now: float) -> None:
        self._pause.end()
        if self._pointer:
            self._pointer.carry_on(now)

    def _stop_for_pause(self, now: float) -> None:
        self._long_gaps = self._pause.long_gaps
        if not self._stopped:
            self._stopped_by_pause = True
            self._stop(now)

    def _break_down(self, error: Exception, now: float) -> None:
        """The back ends raise errors of their own classes. After any of them, trust nothing."""
        self._problem = f"The Pi's pins stopped answering ({error}). Restart the Pi."
        self._fail_all(Fault.LINK_LOST, now)


def open_gpio(config: RigConfig) -> Driver:
    try:
        return GpioDriver(config, pin_factory())
    except Exception as error:
        cure = "This rig file is for a Raspberry Pi, set up by the installer"
        return AbsentDriver(config, f"The Pi's pins cannot be used: {error}. {cure}.")
