"""Moves the hardware toward the pose. It has no thread and no lock: `Rig` calls it under one."""

from dataclasses import replace

from ballonet.rig.calibration import Height, Staging, height_for, mm_per_inch
from ballonet.rig.config import RigConfig, StandConfig
from ballonet.rig.driver import Driver, PointerReading, StandReading, StandState
from ballonet.rig.glide import Glide
from ballonet.rig.glider import Glider
from ballonet.rules.pose import CraftPose, Pose

#: A wreck waits this long, so that the screen announces it before the model plunges.
ANNOUNCE_S = 1.5
BOB_MM = 25.0


class Reconciler:
    def __init__(self, config: RigConfig, driver: Driver) -> None:
        self.config, self._driver = config, driver
        self.pose, self.staging = Pose(), Staging()
        #: The set-up wizard has the rig, and the game is not followed.
        self.in_setup = False
        #: The pointer's epoch when Home was last tapped. In any other, it keeps still.
        self._pointer_homed_in: int | None = None
        self._pointed: tuple[float, float] | None = None
        #: The height and the speed that each stand was last sent.
        self._sent: dict[str, tuple[float, float]] = {}
        self._not_before: dict[str, float] = {}
        self._bobbing: dict[str, float] = {}
        #: Stands that the referee has nudged off their targets, and that stay so until a new one.
        self.nudged: set[str] = set()
        #: While the stands stay, those that have been homed since.
        self._homed_since: set[str] = set()
        #: The last tick asked for nothing and awaits no time. So the next would do the same,
        #: unless it has been told something, or a board has news.
        self.idle = False
        self._glider = Glider(driver)
        self._aim()

    @property
    def manual(self) -> frozenset[str]:
        """The stands that hands move. The wizard must drive every motor to prove it."""
        return self.hand_stands if self.in_setup else self.hand_stands | self.staging.manual

    @property
    def gliding(self) -> bool:
        return self.staging.rest == "glide" and not self.in_setup

    def show(self, pose: Pose, staging: Staging, now: float) -> None:
        self._note_wrecks(pose, now)
        before = self.staging
        self.pose, self.staging = pose, staging
        self._aim()
        if (staging.rest == "glide") != (before.rest == "glide"):
            self.forget()
        if staging.rest == "stay" and before.rest != "stay":
            self.stay()
        # Even in set-up, marking or clearing Manual means that a hand has the stand, or has had.
        self._let_go_of(before.manual ^ staging.manual)

    def refit(self, config: RigConfig) -> None:
        self.config = config
        self._aim()
        if self.staging.rest == "stay":
            self.stay()

    def set_up(self, in_setup: bool) -> None:
        if in_setup != self.in_setup:
            self.in_setup = in_setup
            self.stay()
            self._let_go_of(self.manual)

    def stay(self) -> None:
        """Call off every move that is under way. A Home runs on, and ends at the floor."""
        self.forget()
        self._homed_since.clear()
        for name, reading in self._driver.status().stands.items():
            if reading.state == StandState.HOMING:
                self._homed_since.add(name)
            elif reading.in_motion:
                self._driver.halt(name)

    def forget(self) -> None:
        """The driver has dropped its targets."""
        self._sent, self._bobbing, self.nudged, self._pointed = {}, {}, set(), None
        self._glider.forget()

    def glide(self, glide: Glide) -> None:
        """While gliding, only this moves anything. So nothing goes on once the calls cease."""
        readings = self._driver.status()
        if readings.stopped or not self.gliding:
            return
        driven = {name: s for name, s in readings.stands.items() if name not in self.manual}
        self._glider.follow(glide, self.config, driven)
        # Each aim starts the arrow's slew from rest, so one that is turning is left to finish.
        if readings.pointer and self._glider.wind and not readings.pointer.moving:
            self._point(readings.pointer)

    def glides(self, stand: StandConfig, reading: StandReading) -> bool:
        return self.gliding and reading.position_mm is not None and stand.name not in self.manual

    def heading_for(self, stand: StandConfig, reading: StandReading) -> Height:
        """Its target, or else its track. A gliding stand that has no track yet stays put."""
        if reading.position_mm is None or not self.glides(stand, reading):
            return self.target(stand)
        return Height(round(self._glider.wanted_mm.get(stand.name, reading.position_mm), 2))

    def home(self, stands: list[str]) -> None:
        for name in stands:
            self._driver.home(name)
            self._homed_since.add(name)
        self.free_pointer()

    def free_pointer(self) -> None:
        pointer = self._driver.status().pointer
        self._pointer_homed_in = pointer.epoch if pointer else None
        self._pointed = None

    def pointer_waits(self, pointer: PointerReading) -> bool:
        return pointer.epoch is None or pointer.epoch != self._pointer_homed_in

    def bob(self, stand: StandConfig, from_mm: float) -> None:
        if from_mm + BOB_MM <= stand.highest_mm:
            self._bobbing[stand.name] = from_mm + BOB_MM
        else:
            self._bobbing[stand.name] = max(from_mm - BOB_MM, stand.floor_mm)

    def craft_on(self, stand: StandConfig) -> CraftPose | None:
        return self._craft.get(self.staging.stands.get(stand.name))

    def target(self, stand: StandConfig) -> Height:
        return self._targets[stand.name]

    def _aim(self) -> None:
        """Work out what changes only with the pose, the staging or the rig file."""
        self.hand_stands = self.config.hand_stand_names
        self.mm_per_inch = mm_per_inch(self.config, self.staging)
        self._craft: dict[str | None, CraftPose] = {craft.name: craft for craft in self.pose.craft}
        self._targets = {stand.name: self._height_for(stand) for stand in self.config.stand}

    def _height_for(self, stand: StandConfig) -> Height:
        craft, staging = self.craft_on(stand), self.staging
        if stand.name in self.hand_stands:
            # Nobody is asked to go round lowering them for a break.
            staging = replace(staging, rest="fly")
        if staging.rest == "pack":
            return Height(0)
        if craft is None or staging.rest != "fly" or craft.name in staging.parked:
            return Height(stand.floor_mm)
        return height_for(craft.altitude, stand, self.mm_per_inch)

    def stays(self, stand: StandConfig) -> bool:
        return self.staging.rest == "stay" and stand.name not in self._homed_since

    def has_arrived(self, stand: StandConfig, reading: StandReading) -> bool:
        if self.glides(stand, reading):
            # However still it is, the next call may move it.
            return False
        return is_at(stand, reading, self.target(stand).mm) and stand.name not in self._bobbing

    def game_wind(self) -> tuple[float, float]:
        return self._glider.wind or (self.pose.wind_toward, self.pose.wind_strength)

    def wind(self) -> tuple[float, float]:
        """The pointer's bearing on its own dial, and its strength."""
        toward, strength = self.game_wind()
        return (toward + self.staging.north_deg) % 360, strength

    def tick(self, now: float) -> None:
        self.idle = True
        readings = self._driver.status()
        # A board that is attached later, or a Home that was already on its way, can give a
        # Manual stand a height again.
        known = {name for name, stand in readings.stands.items() if stand.position_mm is not None}
        self._let_go_of(self.manual & known)
        if readings.stopped or self.in_setup:
            self.forget()
            return
        if self.gliding:
            return
        for stand in self.config.stand:
            self._drive(stand, readings.stands[stand.name], now)
        if readings.pointer:
            self._point(readings.pointer)

    def _note_wrecks(self, pose: Pose, now: float) -> None:
        flying = {craft.name for craft in self.pose.craft if not craft.wrecked}
        waiting, self._not_before = self._not_before, {}
        for craft in pose.craft:
            if craft.wrecked and craft.name in flying:
                self._not_before[craft.name] = now + ANNOUNCE_S
            elif craft.wrecked and craft.name in waiting:
                self._not_before[craft.name] = waiting[craft.name]

    def _let_go_of(self, names: frozenset[str]) -> None:
        for stand in self.config.stand:
            if stand.name in names:
                self._driver.let_go(stand.name)
                self.idle = False
                # It may have halted the pointer too.
                self._pointed = None

    def _point(self, pointer: PointerReading) -> None:
        staying = self.staging.rest == "stay" and not self._homed_since
        if not (staying or self.pointer_waits(pointer)) and self._pointed != self.wind():
            self._pointed = self.wind()
            self._driver.point(*self._pointed)
            self.idle = False

    def _drive(self, stand: StandConfig, reading: StandReading, now: float) -> None:
        name, craft = stand.name, self.craft_on(stand)
        if reading.position_mm is None or name in self.manual or self.stays(stand):
            self._bobbing.pop(name, None)
            self._sent.pop(name, None)
            return
        if craft and self.staging.rest == "fly" and now < self._not_before.get(craft.name, now):
            self.idle = False
            return
        if name in self._bobbing and is_at(stand, reading, self._bobbing[name]):
            del self._bobbing[name]
        mm = self._bobbing.get(name, self.target(stand).mm)
        speed = self._speed(stand, falling=mm < reading.position_mm)
        sent = self._sent.get(name)
        new = sent is None or sent[0] != mm or speed < sent[1]
        # A driver drops what it cannot do, so a stand that rests short is told again.
        short = reading.state == StandState.STILL and not is_at(stand, reading, mm)
        if new or (short and name not in self.nudged):
            self._sent[name] = mm, speed
            self.nudged.discard(name)
            self._driver.move_to(name, mm, speed)
            self.idle = False

    def _speed(self, stand: StandConfig, *, falling: bool) -> float:
        if self.staging.gentle:
            return stand.speed_mm_s / 2
        craft = self.craft_on(stand)
        return stand.top_mm_s if craft and craft.wrecked and falling else stand.speed_mm_s


def is_at(stand: StandConfig, reading: StandReading, mm: float) -> bool:
    if reading.state != StandState.STILL or reading.position_mm is None:
        return False
    return abs(reading.position_mm - mm) <= 1 / stand.steps_per_mm
