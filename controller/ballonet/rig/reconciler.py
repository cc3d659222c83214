"""Moves the hardware toward the pose. It has no thread and no lock: `Rig` calls it under one."""

from ballonet.rig import advice
from ballonet.rig.calibration import Height, Staging, height_for, mm_per_inch
from ballonet.rig.config import RigConfig, StandConfig
from ballonet.rig.driver import Driver, Fault, Readings, StandReading, StandState
from ballonet.rig.status import PointerStatus, RigStatus, StandStatus
from ballonet.rules.pose import CraftPose, Pose

#: A wreck waits this long, so that the screen announces it before the model plunges.
ANNOUNCE_S = 1.5
BOB_MM = 25.0
#: After one of these the pointer, too, waits for Home.
_CUT_OFF = (Fault.POWER_LOST, Fault.LINK_LOST, Fault.RESET, Fault.HOST_SILENT)
_IN_MOTION = (StandState.MOVING, StandState.HOMING)


class Reconciler:
    def __init__(self, config: RigConfig, driver: Driver) -> None:
        self.config, self.driver = config, driver
        self.pose, self.staging = Pose(), Staging()
        #: The set-up wizard has the rig, and the game is not followed.
        self.in_setup = False
        #: Home has been tapped since the hardware was last cut off.
        self.pointer_free = False
        self._sent: dict[str, tuple[float, float]] = {}
        self._pointed: tuple[float, float] | None = None
        self._not_before: dict[str, float] = {}
        self._bobbing: dict[str, float] = {}
        #: Stands that the referee has nudged off their targets, and that stay so until a new one.
        self._nudged: set[str] = set()

    def show(self, pose: Pose, staging: Staging, now: float) -> None:
        flying = {craft.name for craft in self.pose.craft if not craft.wrecked}
        self._not_before = {
            craft.name: now + ANNOUNCE_S if craft.name in flying else self._not_before[craft.name]
            for craft in pose.craft
            if craft.wrecked and (craft.name in flying or craft.name in self._not_before)
        }
        self.pose, self.staging = pose, staging

    def forget(self) -> None:
        """The driver has dropped its targets."""
        self._sent, self._bobbing, self._nudged, self._pointed = {}, {}, set(), None

    def nudged(self, stand: str) -> None:
        self._nudged.add(stand)

    def bob(self, stand: StandConfig, from_mm: float) -> None:
        room_above = from_mm + BOB_MM <= stand.highest_mm
        self._bobbing[stand.name] = (
            from_mm + BOB_MM if room_above else max(from_mm - BOB_MM, stand.floor_mm)
        )

    def _craft_on(self, stand: StandConfig) -> CraftPose | None:
        name = self.staging.stands.get(stand.name)
        return next((craft for craft in self.pose.craft if craft.name == name), None)

    def target(self, stand: StandConfig) -> Height:
        craft, staging = self._craft_on(stand), self.staging
        if staging.rest == "pack":
            return Height(0)
        if craft is None or staging.rest == "park" or craft.name in staging.parked:
            return Height(stand.floor_mm)
        return height_for(craft.altitude, stand, mm_per_inch(self.config, staging))

    def wind(self) -> tuple[float, float]:
        """The pointer's bearing on its own dial, and its strength."""
        return (self.pose.wind_toward + self.staging.north_deg) % 360, self.pose.wind_strength

    def tick(self, now: float) -> None:
        readings = self.driver.status()
        if all(reading.fault in _CUT_OFF for reading in readings.stands.values()):
            self.pointer_free, self._pointed = False, None
        if readings.stopped or self.in_setup:
            self.forget()
            return
        for stand in self.config.stand:
            self._drive(stand, readings.stands[stand.name], now)
        if self.pointer_free and self.config.pointer and self._pointed != self.wind():
            self._pointed = self.wind()
            self.driver.point(*self._pointed)

    def _drive(self, stand: StandConfig, reading: StandReading, now: float) -> None:
        name, craft = stand.name, self._craft_on(stand)
        if reading.position_mm is None or name in self.staging.manual:
            self._bobbing.pop(name, None)
            if self._sent.pop(name, None) and reading.position_mm is not None:
                self.driver.move_to(name, reading.position_mm, stand.speed_mm_s)
            return
        if craft and now < self._not_before.get(craft.name, now):
            return
        if name in self._bobbing and _is_at(stand, reading, self._bobbing[name]):
            del self._bobbing[name]
        mm = self._bobbing.get(name, self.target(stand).mm)
        if self.staging.gentle:
            speed = stand.speed_mm_s / 2
        else:
            plunging = craft and craft.wrecked and mm < reading.position_mm
            speed = stand.top_mm_s if plunging else stand.speed_mm_s
        sent = self._sent.get(name)
        new = sent is None or sent[0] != mm or speed < sent[1]
        # A driver drops what it cannot do, so a stand that rests short is told again.
        short = reading.state == StandState.STILL and not _is_at(stand, reading, mm)
        if new or (short and name not in self._nudged):
            self._sent[name] = mm, speed
            self._nudged.discard(name)
            self.driver.move_to(name, mm, speed)

    def status(self, problem: str | None) -> RigStatus:
        readings = self.driver.status()
        stands = tuple(self._stand_status(stand, readings) for stand in self.config.stand)
        driven = [stand for stand in stands if stand.name not in self.staging.manual]
        if pointer := readings.pointer:
            toward = (pointer.toward_deg - self.staging.north_deg) % 360
            shown = PointerStatus(round(toward, 2) % 360, round(pointer.strength, 3), True)
        else:
            shown = PointerStatus(self.pose.wind_toward, self.pose.wind_strength, False)
        return RigStatus(
            kind="none" if problem else self.config.driver,
            stopped=readings.stopped,
            settled=all(s.at_rest for s in stands) and not (pointer and pointer.moving),
            needs_home=any(s.state in (StandState.UNHOMED, StandState.FAULT) for s in driven),
            problem=problem or readings.problem,
            motor_power=readings.motor_power,
            mm_per_inch=mm_per_inch(self.config, self.staging),
            pointer=shown,
            stands=stands,
            links=readings.links,
            in_setup=self.in_setup,
        )

    def _stand_status(self, stand: StandConfig, readings: Readings) -> StandStatus:
        reading, target, craft = (
            readings.stands[stand.name],
            self.target(stand),
            self._craft_on(stand),
        )
        position = reading.position_mm
        by_hand = position is None or stand.name in self.staging.manual
        idle = by_hand or readings.stopped or self.in_setup or stand.name in self._nudged
        arrived = _is_at(stand, reading, target.mm) and stand.name not in self._bobbing
        told = advice.UNHOMED if reading.state == StandState.UNHOMED else None
        return StandStatus(
            name=stand.name,
            craft=craft.name if craft else None,
            target_mm=target.mm,
            position_mm=None if position is None else round(position, 2),
            state=reading.state,
            altitude=None
            if position is None
            else round(position / mm_per_inch(self.config, self.staging), 3),
            clipped=target.clipped,
            by_hand=by_hand,
            advice=advice.ADVICE[reading.fault] if reading.fault else told,
            at_rest=reading.state not in _IN_MOTION and (idle or arrived),
            fault=reading.fault,
            switch_open=reading.switch_open,
        )


def _is_at(stand: StandConfig, reading: StandReading, mm: float) -> bool:
    if reading.state != StandState.STILL or reading.position_mm is None:
        return False
    return abs(reading.position_mm - mm) <= 1 / stand.steps_per_mm
