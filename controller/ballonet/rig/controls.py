"""The optional buttons and light on the table."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from ballonet.rig.config import ControlsConfig
from ballonet.rig.driver import Clock
from ballonet.rig.pins import pin_factory
from ballonet.rig.rig import Rig

_log = logging.getLogger(__name__)
_POLL_S = 0.01
#: Next turn must be let go for this long before it counts again, whether leant on or hammered.
REST_S = 1.0
#: And held for this long, which the motors' noise on a long wire is not.
PRESS_S = 0.03
_SLOW_BLINK_HZ, _FAST_BLINK_HZ = 1, 4


class Controls:
    """Levels are polled: a button that is already down fires no callback, and debouncing by
    callback would delay Stop. Both buttons go to ground; Stop is normally closed, so a cut wire
    stops the table too.
    """

    def __init__(
        self,
        rig: Rig,
        next_turn: Callable[[], None],
        stop: Callable[[], None],
        clock: Clock = time.monotonic,
    ) -> None:
        self._rig, self._next_turn, self._stop, self._clock = rig, next_turn, stop, clock
        self._fitted: ControlsConfig | None = None
        self._devices: dict[str, Any] = {}
        self._stack = ExitStack()
        self._last_down = clock()
        self._pressed_at: float | None = None
        self._turn: threading.Thread | None = None
        self._ending = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="controls", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._ending.set()
        for thread in (self._thread, self._turn):
            if thread and thread.is_alive():
                thread.join()
        self._stack.close()

    def poll(self) -> None:
        if self._rig.config.controls != self._fitted:
            self._fit(self._rig.config.controls)
        if not self._devices:
            return
        devices, now, status = self._devices, self._clock(), self._rig.status()
        if "stop" in devices and not devices["stop"].is_active and not status.stopped:
            self._stop()
        if "next_turn" in devices:
            self._watch_button(devices["next_turn"].is_active, now)
        if "light" in devices:
            trouble = status.stopped or status.needs_home or status.problem
            hertz = _FAST_BLINK_HZ if trouble else 0 if status.settled else _SLOW_BLINK_HZ
            devices["light"].value = now * hertz % 1 < 0.5

    def _watch_button(self, down: bool, now: float) -> None:
        if not down:
            self._pressed_at = None
            return
        if now - self._last_down >= REST_S:
            self._pressed_at = now
        self._last_down = now
        if self._pressed_at is not None and now - self._pressed_at >= PRESS_S:
            self._pressed_at = None
            # A turn waits for the disk, and the Stop button must not wait for a turn.
            if not (self._turn and self._turn.is_alive()):
                self._turn = threading.Thread(target=self._next_turn, name="button", daemon=True)
                self._turn.start()

    def _fit(self, config: ControlsConfig | None) -> None:
        self._stack.close()
        self._fitted, self._devices, self._rig.controls_problem = config, {}, None
        if config is None:
            return
        from gpiozero import InputDevice, OutputDevice

        for name, pin in config.model_dump(exclude_none=True).items():
            if name == "light":
                device = OutputDevice(pin, pin_factory=pin_factory())
            else:
                device = InputDevice(pin, pull_up=True, pin_factory=pin_factory())
            self._devices[name] = self._stack.enter_context(device)

    def _watch(self) -> None:
        while not self._ending.wait(_POLL_S if self._devices else 0.25):
            try:
                self.poll()
            except Exception as error:
                _log.error("The table's buttons failed: %s", error)
                self._devices = {}
                self._rig.controls_problem = (
                    f"The table's buttons do not work, Stop among them: {error}. "
                    "Check [controls] in the rig file."
                )
