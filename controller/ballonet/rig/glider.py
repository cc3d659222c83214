"""Makes stands follow tracks without stopping, with nothing but a driver's `move_to`.

A stand is sent toward a point some way ahead, at about its track's speed. The point is renewed
before the stand must brake for it. So if the tracks cease, the stand comes to rest there.
"""

import math
from typing import NamedTuple

from ballonet.rig.config import RigConfig, StandConfig
from ballonet.rig.driver import Driver, StandReading, StandState
from ballonet.rig.glide import Glide, Track

#: The top rate takes this much of a stand's speed. The rest is for catching up.
_SPEED_USED = 0.9
#: A stand is sent this far ahead, and its braking distance more.
_AHEAD_S = 0.7
#: Its position may be a tenth of a second old, and the next call is a tenth away, or late.
_RENEW_S = 0.4
#: A stand that is off its track closes the gap in about this long.
_CATCH_UP_S = 0.7
#: A change of speed is worth a frame if it is over both these shares: of the set speed, and of
#: the speed that was last sent.
_LEAST_CHANGE, _LEAST_RELATIVE_CHANGE = 0.03, 0.12
#: A move with no speed would never end.
_SLOWEST_MM_S = 0.5
#: A smaller shift of the wind leaves the pointer's servos at rest.
_LEAST_TURN_DEG, _LEAST_GUST = 5.0, 0.05
_ON_THE_FLOOR = Track(0, 0)


class _Move(NamedTuple):
    to_mm: float
    speed_mm_s: float
    upward: bool


class Glider:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        #: Where each stand's track is now.
        self.wanted_mm: dict[str, float] = {}
        #: The game's bearing and the strength. None until a glide has given them.
        self.wind: tuple[float, float] | None = None
        self._sent: dict[str, _Move] = {}

    def forget(self) -> None:
        self.wanted_mm, self.wind, self._sent = {}, None, {}

    def follow(self, glide: Glide, config: RigConfig, driven: dict[str, StandReading]) -> None:
        """Only the stands in `driven` are moved."""
        self._note_wind(glide.wind_toward, glide.wind_strength)
        bands = bands_mm(config, glide.top_rate)
        for stand in config.stand:
            if reading := driven.get(stand.name):
                track = _sound(glide.tracks.get(stand.name))
                self._steer(stand, reading, track, bands[stand.name])

    def _steer(
        self, stand: StandConfig, reading: StandReading, track: Track, band_mm: float
    ) -> None:
        at_mm = reading.position_mm
        if at_mm is None:
            return
        wanted_mm = self.wanted_mm[stand.name] = stand.floor_mm + track.share * band_mm
        if track.rate == 0:
            move = _move_to_rest(stand, at_mm, wanted_mm)
        else:
            track_mm_s = _between(-stand.speed_mm_s, track.rate * band_mm, stand.speed_mm_s)
            mm_s = track_mm_s + (wanted_mm - at_mm) / _CATCH_UP_S
            move = _move_along(stand, at_mm, mm_s)
        move = move._replace(to_mm=_between(stand.floor_mm, move.to_mm, stand.highest_mm))
        sent = self._sent.get(stand.name)
        # A driver drops what it cannot do, so what was sent to a stand at rest counts for nothing.
        if sent is None or reading.state == StandState.STILL:
            due = reading.in_motion or abs(move.to_mm - at_mm) > 1 / stand.steps_per_mm
        else:
            due = _differs(stand, sent, move) or _runs_out(stand, at_mm, sent, move)
        if due:
            self._sent[stand.name] = move
            self._driver.move_to(stand.name, move.to_mm, move.speed_mm_s)

    def _note_wind(self, toward: float, strength: float) -> None:
        if not (math.isfinite(toward) and math.isfinite(strength)):
            return
        toward, strength = toward % 360, _between(0, strength, 1)
        if self.wind:
            turn_deg = abs((toward - self.wind[0] + 180) % 360 - 180)
            if turn_deg < _LEAST_TURN_DEG and abs(strength - self.wind[1]) < _LEAST_GUST:
                return
        self.wind = toward, strength


def bands_mm(config: RigConfig, top_rate: float) -> dict[str, float]:
    """How far each stand rises from its floor. Where there is room they are all alike, so that
    the higher balloon looks higher.
    """
    slowest_mm_s = min((stand.speed_mm_s for stand in config.motor_stands), default=0)
    length_mm = _SPEED_USED * slowest_mm_s / top_rate if top_rate > 0 else 0.0
    return {stand.name: min(length_mm, stand.highest_mm - stand.floor_mm) for stand in config.stand}


def _sound(track: Track | None) -> Track:
    if track is None or not (math.isfinite(track.share) and math.isfinite(track.rate)):
        return _ON_THE_FLOOR
    return Track(_between(0, track.share, 1), track.rate)


def _move_to_rest(stand: StandConfig, at_mm: float, wanted_mm: float) -> _Move:
    reach_mm = _reach_mm(stand, stand.speed_mm_s, _AHEAD_S)
    to_mm = _between(at_mm - reach_mm, wanted_mm, at_mm + reach_mm)
    return _Move(to_mm, stand.speed_mm_s, upward=wanted_mm > at_mm)


def _move_along(stand: StandConfig, at_mm: float, mm_s: float) -> _Move:
    speed_mm_s = _between(_SLOWEST_MM_S, abs(mm_s), stand.speed_mm_s)
    reach_mm = _reach_mm(stand, speed_mm_s, _AHEAD_S)
    return _Move(at_mm + math.copysign(reach_mm, mm_s), speed_mm_s, upward=mm_s > 0)


def _reach_mm(stand: StandConfig, speed_mm_s: float, seconds: float) -> float:
    """The room to go on for so long, and then to brake."""
    return speed_mm_s * seconds + speed_mm_s**2 / (2 * stand.accel_mm_s2)


def _differs(stand: StandConfig, sent: _Move, move: _Move) -> bool:
    least_mm_s = max(_LEAST_CHANGE * stand.speed_mm_s, _LEAST_RELATIVE_CHANGE * sent.speed_mm_s)
    goes_too_far = sent.to_mm > move.to_mm if move.upward else sent.to_mm < move.to_mm
    at_set_speed = move.speed_mm_s == stand.speed_mm_s
    return (
        move.upward != sent.upward
        or abs(move.speed_mm_s - sent.speed_mm_s) > least_mm_s
        or (at_set_speed and (goes_too_far or sent.speed_mm_s != move.speed_mm_s))
    )


def _runs_out(stand: StandConfig, at_mm: float, sent: _Move, move: _Move) -> bool:
    left_mm = sent.to_mm - at_mm if sent.upward else at_mm - sent.to_mm
    return move.to_mm != sent.to_mm and left_mm < _reach_mm(stand, sent.speed_mm_s, _RENEW_S)


def _between(least: float, value: float, most: float) -> float:
    return min(max(value, least), most)
