"""The rig, as the rest of the product sees it."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ballonet.errors import Malformed, Refused, require
from ballonet.reading import echo, fold
from ballonet.rig.calibration import Staging
from ballonet.rig.config import RigConfig, StandConfig, simulated_config
from ballonet.rig.driver import Clock, Driver
from ballonet.rig.drivers import open_driver
from ballonet.rig.drivers._absent import AbsentDriver
from ballonet.rig.drivers.simulated import SimulatedDriver
from ballonet.rig.files import read_config
from ballonet.rig.reconciler import Reconciler
from ballonet.rig.status import RigStatus
from ballonet.rules.pose import Pose


def _load(path: Path, clock: Clock, missing_ok: bool) -> tuple[RigConfig, Driver, str | None]:
    """A file with a mistake gives a rig that moves nothing and says why: never a simulator."""
    if missing_ok and not path.exists():
        return simulated_config(), SimulatedDriver(simulated_config(), clock, homed=True), None
    try:
        config = read_config(path)
    except Malformed as error:
        return simulated_config(), AbsentDriver(simulated_config(), str(error)), str(error)
    return config, open_driver(config, clock), None


class Rig:
    """Any thread may call any method. `stop` takes no lock of this class."""

    def __init__(
        self,
        config: RigConfig,
        driver: Driver,
        clock: Clock = time.monotonic,
        file: Path = Path("rig.toml"),
    ) -> None:
        #: Where the rig file is, or would be.
        self.file = file
        self._missing_ok = False
        self._refitting = threading.Lock()
        #: Why the rig file cannot be used.
        self.file_problem: str | None = None
        self.controls_problem: str | None = None
        self._clock = clock
        self._lock = threading.RLock()
        self._reconciler = Reconciler(config, driver)
        self._stopped = False
        self._outline: object = None

    @classmethod
    def open(cls, path: Path, clock: Clock = time.monotonic, *, missing_ok: bool = False) -> "Rig":
        config, driver, problem = _load(path, clock, missing_ok)
        rig = cls(config, driver, clock, path)
        rig.file_problem, rig._missing_ok = problem, missing_ok
        return rig

    @property
    def config(self) -> RigConfig:
        return self._reconciler.config

    @property
    def driver(self) -> Driver:
        return self._reconciler.driver

    @property
    def stand_names(self) -> list[str]:
        return [stand.name for stand in self.config.stand]

    def stand(self, name: str) -> StandConfig:
        for stand in self.config.stand:
            if fold(stand.name) == fold(name):
                return stand
        raise Refused(f"There is no stand {echo(name)}.")

    def start(self) -> None:
        self.driver.start()

    def close(self) -> None:
        self.driver.close()

    def stop(self) -> None:
        self._stopped = True
        self.driver.stop()

    def resume(self) -> None:
        with self._acting() as reconciler:
            self._stopped = False
            reconciler.driver.resume()
            reconciler.forget()

    def show(self, pose: Pose, staging: Staging) -> None:
        with self._lock:
            self._reconciler.show(pose, staging, self._clock())
            self._reconciler.tick(self._clock())

    def resume_in_place(self) -> None:
        """Start the simulator where the game left off, as real stands would be."""
        with self._lock:
            reconciler, driver = self._reconciler, self.driver
            if isinstance(driver, SimulatedDriver) and not self.status().needs_home:
                heights = {stand.name: reconciler.target(stand).mm for stand in self.config.stand}
                driver.leave_at(heights, *reconciler.wind())
                reconciler.pointer_free = True

    def home(self, name: str | None = None) -> None:
        """Home one stand, or those whose height is unknown. If none is, home them all again."""
        with self._acting(moving=True) as reconciler:
            status = self.status()
            stands = [s for s in status.stands if s.name not in reconciler.staging.manual]
            unknown = [s.name for s in stands if s.position_mm is None]
            for stand in [self.stand(name).name] if name else unknown or [s.name for s in stands]:
                reconciler.driver.home(stand)
            reconciler.forget()
            reconciler.pointer_free = True

    def nudge(self, name: str, mm: float) -> None:
        with self._acting(moving=True) as reconciler:
            reconciler.driver.nudge(self.stand(name).name, mm)
            reconciler.nudged(self.stand(name).name)

    def bob(self, name: str) -> None:
        """Rise a little and return, to show which stand this is."""
        with self._acting(moving=True) as reconciler:
            stand = self.stand(name)
            position = reconciler.driver.status().stands[stand.name].position_mm
            require(position is not None, f"Stand {stand.name} must be homed first.")
            reconciler.bob(stand, position or 0)

    def set_up(self, in_setup: bool) -> None:
        """Hand the rig to the wizard, or back to the game."""
        with self._acting() as reconciler:
            reconciler.in_setup = in_setup

    @contextmanager
    def by_hand(self) -> Iterator[Driver]:
        """The driver itself, for the wizard, if anything may move."""
        with self._acting(moving=True) as reconciler:
            yield reconciler.driver

    def refit(self, config: RigConfig, meanwhile: Callable[[], None] = lambda: None) -> None:
        """Reopen the hardware with new settings. Every height is then unknown."""
        self._reopen(lambda: (config, open_driver(config, self._clock), None), meanwhile)

    def reload(self) -> None:
        """Read the rig file again."""
        self._reopen(lambda: _load(self.file, self._clock, self._missing_ok), lambda: None)

    def _reopen(
        self,
        load: Callable[[], tuple[RigConfig, Driver, str | None]],
        meanwhile: Callable[[], None],
    ) -> None:
        with self._refitting:
            old = self.driver
            # Braked before it is let go of, so that a Stop in between has nothing left to do.
            old.stop()
            self._replace(self.config, AbsentDriver(self.config, "The rig is being set up."))
            old.close()
            try:
                meanwhile()
            finally:
                config, driver, self.file_problem = load()
                self._replace(config, driver)
                self.start()

    def retune(self, config: RigConfig) -> None:
        """Take new floors, ceilings and pointer geometry, which leave every height known."""
        with self._acting() as reconciler:
            reconciler.config = config
            if config.pointer:
                reconciler.driver.trim_pointer(config.pointer)
            reconciler.forget()

    def _replace(self, config: RigConfig, driver: Driver) -> None:
        with self._lock:
            old, new = self._reconciler, Reconciler(config, driver)
            new.pose, new.staging, new.in_setup = old.pose, old.staging, old.in_setup
            self._reconciler = new
            # `stop` sets the flag before it looks for a driver, so one of the two always latches.
            if self._stopped:
                driver.stop()

    def status(self) -> RigStatus:
        with self._lock:
            status = self._reconciler.status(self.file_problem)
        return replace(status, problem=status.problem or self.controls_problem)

    def tick(self) -> bool:
        """Move toward the pose. Says whether anything but a moving position has changed."""
        with self._lock:
            self._reconciler.tick(self._clock())
            status = self.status()
            stands = tuple(replace(stand, position_mm=0, altitude=0) for stand in status.stands)
            pointer = replace(status.pointer, toward=0, strength=0)
            before, self._outline = self._outline, replace(status, stands=stands, pointer=pointer)
            return before != self._outline

    @contextmanager
    def _acting(self, *, moving: bool = False) -> Iterator[Reconciler]:
        with self._lock:
            if moving:
                status = self.driver.status()
                require(not status.stopped, "The rig is stopped. Resume it first.")
                reachable = not status.problem or any(link.connected for link in status.links)
                require(reachable, status.problem or "")
                require(
                    status.motor_power is not False or len(status.links) > 1,
                    "The motors have no power. Release the emergency stop, and press Start.",
                )
            yield self._reconciler
            self._reconciler.tick(self._clock())
