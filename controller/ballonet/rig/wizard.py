"""Setting a rig up, one proof at a time. Every move is a bounded one that ends by itself."""

import threading
from collections.abc import Iterator
from typing import Any, Literal, get_args

from ballonet.errors import Refused, require
from ballonet.reading import parse
from ballonet.rig import files, flashing
from ballonet.rig.config import (
    AXES,
    MAX_STEP_RATE,
    PointerConfig,
    RigConfig,
    StandConfig,
    config_text,
)
from ballonet.rig.driver import Readings, StandState
from ballonet.rig.drivers.uno.ports import likely_ports
from ballonet.rig.rig import Rig

Build = Literal["uno-table", "uno-tall", "pi-only"]
Stage = Literal[
    "build", "board", "switches", "direction", "home", "scale", "limits", "pointer", "test", "save"
]
STAGES: tuple[Stage, ...] = get_args(Stage)
POWER = "the emergency stop"
#: The ruler's move is this share of the travel, so that a jumper too few cannot reach the top.
_MEASURED_SHARE = 0.2
_RULER_ERROR_MM = 0.5


class Wizard:
    """It works on a draft. Nothing is written until `save`."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        #: Held by whoever is changing the draft.
        self.lock = threading.Lock()
        self.stage: Stage = "build"
        self.chosen = False
        #: The levels seen of each stand's switch, and of the motors' power.
        self.seen: dict[str, set[bool]] = {}
        self.directed: set[str] = set()
        self.measured: set[str] = set()
        self.test: Literal["not run", "running", "passed", "failed"] = "not run"
        self._testing: Iterator[None] | None = None
        rig.set_up(True)

    @property
    def draft(self) -> RigConfig:
        return self._rig.config

    @property
    def stages(self) -> list[Stage]:
        skipped = ["board"] * (self.draft.driver == "gpio") + ["pointer"] * (not self.draft.pointer)
        return [stage for stage in STAGES if not (self.chosen and stage in skipped)]

    def unfinished(self, stage: Stage) -> str | None:
        """What must be done before going on from a stage."""
        readings, names = self._rig.driver.status(), self._rig.stand_names
        unhomed = [name for name in names if readings.stands[name].position_mm is None]
        waiting = {
            "switches": [name for name in [*names, POWER] if len(self.seen.get(name, ())) < 2],
            "direction": [name for name in names if name not in self.directed],
            "home": unhomed,
            "scale": [name for name in names if name not in self.measured] or unhomed,
        }.get(stage)
        if waiting:
            return f"Still to do: {', '.join(n if n == POWER else f'stand {n}' for n in waiting)}."
        if stage == "build" and not self.chosen:
            return "Choose a build."
        if stage == "test" and self.test != "passed":
            return "The self-test has not passed."
        return readings.problem if stage == "board" else None

    def go_to(self, stage: Stage) -> None:
        stages = self.stages
        require(stage in stages, "This build has no such step.")
        for passed in stages[stages.index(self.stage) : stages.index(stage)]:
            if reason := self.unfinished(passed):
                raise Refused(reason)
        self.stage = stage

    def choose(self, build: Build, stands: int, *, pointer: bool, port: str | None) -> None:
        fields = files.example(build).model_dump()
        uno = fields["driver"] == "uno"
        fields["stand"] = [
            fields["stand"][0] | {"name": str(n + 1), "axis": AXES[n] if uno else None}
            for n in range(stands)
        ]
        fields["board"] = [{"port": port}] if uno and port else []
        fields["pointer"] = fields["pointer"] if pointer else None
        fields["controls"] = self.draft.controls
        self._rig.refit(parse(RigConfig, fields, "This build"))
        self._chose()

    def keep(self) -> None:
        """Go over the rig as it is now."""
        self._rig.refit(files.read_config(self._rig.file))
        self._chose()

    def _chose(self) -> None:
        self.chosen, self.seen, self.directed, self.measured = True, {}, set(), set()
        self.test, self.stage = "not run", self.stages[1]

    def flash(self) -> None:
        require(self.chosen and self.draft.driver == "uno", "This build has no Uno.")
        port = flashing.choose_port(self.draft.boards[0].port)
        self._rig.refit(self.draft, meanwhile=lambda: flashing.flash(port))

    def direct(self, name: str, *, rose: bool) -> None:
        stand = self._stand(name)
        if rose:
            self.directed.add(stand.name)
        else:
            self.directed.discard(stand.name)
            self._rig.refit(self._with(stand, reversed=not stand.reversed))

    @staticmethod
    def ruler_mm(stand: StandConfig) -> int:
        return round(stand.travel_mm * _MEASURED_SHARE)

    def measure(self, name: str, mm: float) -> None:
        stand = self._stand(name)
        sent = self.ruler_mm(stand)
        require(abs(self._height(stand) - sent) < _RULER_ERROR_MM, f"Raise it {sent} mm first.")
        if abs(mm - sent) > _RULER_ERROR_MM:
            scale = round(stand.steps_per_mm * sent / mm, 2)
            # A finer screw needs more steps for the same speed, and the step rate has a limit.
            most = MAX_STEP_RATE[self.draft.driver] // scale
            speeds = stand.model_dump(include={"speed_mm_s", "plunge_mm_s", "home_mm_s"})
            capped = {key: min(speed, most) for key, speed in speeds.items() if speed}
            self._rig.refit(self._with(stand, steps_per_mm=scale, **capped))
        self.measured.add(stand.name)

    def move(self, name: str, mm: float, *, relative: bool) -> None:
        stand = self._stand(name)
        with self._rig.by_hand() as driver:
            to_mm = mm + self._height(stand) * relative
            short = to_mm <= self.ruler_mm(stand)
            require(short or stand.name in self.measured, "Measure its scale before a long move.")
            driver.move_to(stand.name, to_mm, stand.speed_mm_s / 2)

    def limit(self, name: str, which: Literal["floor_mm", "ceiling_mm"]) -> None:
        stand = self._stand(name)
        here = min(round(self._height(stand), 1), stand.travel_mm)
        self._rig.retune(self._with(stand, **{which: here}))

    def point(self, toward: float) -> None:
        with self._rig.by_hand() as driver:
            driver.point(toward, toward / 360)

    def trim(self, *, turn: float, flip: bool, east_shows: float | None) -> None:
        """Turn the arrow clockwise, reverse it, or stretch its sweep. It then shows north."""
        old = self.draft.pointer
        if not (old and self.chosen):
            raise Refused("This build has no pointer.")
        changes = {
            "centre_deg": (old.centre_deg - turn + 180) % 360 - 180,
            "reversed": old.reversed != flip,
            "sweep_deg": round(old.sweep_deg * (east_shows or 90) / 90, 1),
        }
        pointer = parse(PointerConfig, old.model_dump() | changes, "The pointer")
        self._rig.retune(self.draft.model_copy(update={"pointer": pointer}))
        self.point(0)

    def start_test(self) -> None:
        with self._rig.by_hand():
            for stand in self.draft.stand:
                self._height(stand)
                require(stand.name in self.measured, "Measure every stand's scale first.")
        self.test, self._testing = "running", self._self_test()

    def _self_test(self) -> Iterator[None]:
        """A motor that loses steps on the way up trips its switch on the way down."""
        for toward, share in ((90, 0.5), (180, 1), (270, 0.5), (0, 0)):
            self._rig.driver.point(toward, share)
            for stand in self.draft.stand:
                self._rig.driver.move_to(stand.name, stand.highest_mm * share, stand.speed_mm_s)
            yield

    def observe(self) -> bool:
        """Note what the switches do, and mind the self-test. Says whether there is news."""
        readings = self._rig.driver.status()
        before = sum(map(len, self.seen.values())), self.test
        levels = {name: stand.switch_open for name, stand in readings.stands.items()}
        for name, level in (levels | {POWER: readings.motor_power}).items():
            if level is not None and self.chosen:
                self.seen.setdefault(name, set()).add(level)
        self._mind_test(readings)
        return before != (sum(map(len, self.seen.values())), self.test)

    def _mind_test(self, readings: Readings) -> None:
        testing, stands = self._testing, readings.stands.values()
        if testing is None:
            return
        if readings.stopped or any(stand.position_mm is None for stand in stands):
            self.test, self._testing = "failed", None
        elif all(s.state == StandState.STILL for s in stands) and next(testing, "end"):
            self.test, self._testing = "passed", None

    def stopped(self) -> None:
        """Stop ends the self-test, even if Resume comes before the next look."""
        if self._testing:
            self.test, self._testing = "failed", None

    def save(self) -> None:
        self.go_to("save")
        if reason := self.unfinished("test"):
            raise Refused(reason)
        fields, found = self.draft.model_dump(), likely_ports()
        links = self._rig.driver.status().links
        # A USB port's name changes from day to day. The board's identity does not.
        fields["board"] = [
            {"name": k.board, "identity": k.identity, "port": None if k.port in found else k.port}
            for k in links
        ]
        config = parse(RigConfig, fields, "The rig")
        files.save_config(self._rig.file, config_text(config).encode())
        self._rig.retune(config)
        self._rig.set_up(False)

    def cancel(self) -> None:
        self._testing = None
        if self.chosen:
            self._rig.reload()
        self._rig.set_up(False)

    def _stand(self, name: str) -> StandConfig:
        require(self.chosen, "Choose a build first.")
        return self._rig.stand(name)

    def _height(self, stand: StandConfig) -> float:
        reading = self._rig.driver.status().stands[stand.name]
        require(reading.position_mm is not None, f"Home stand {stand.name} first.")
        require(reading.state == StandState.STILL, f"Wait for stand {stand.name} to stop.")
        return reading.position_mm or 0

    def _with(self, stand: StandConfig, **changes: Any) -> RigConfig:
        self.test, self._testing = "not run", None
        stands = [s.model_dump() | (changes if s is stand else {}) for s in self.draft.stand]
        return parse(RigConfig, self.draft.model_dump() | {"stand": stands}, f"Stand {stand.name}")
