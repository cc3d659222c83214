"""The wind pointer's geometry and slew, shared by every driver.

A servo turns less than a full circle, so gears multiply its sweep. `turn_deg` is the arrow's
clockwise turn from where it points at the servo's middle pulse.
"""

import itertools
from dataclasses import dataclass

from ballonet.rig.config import PointerConfig
from ballonet.rig.driver import PointerReading

#: Pulses go on this long after a slew, for the servo to arrive. Then it rests, and stops buzzing.
_SETTLE_S = 0.5
#: The gauge's time from calm to full strength.
_GAUGE_S = 1.5
#: An eased slew peaks at this multiple of its mean speed.
_PEAK = 1.5
#: Shared, so that the pointer of a newly attached board is never taken for the last one.
_EPOCHS = itertools.count()


@dataclass(frozen=True)
class _Slew:
    start: float
    end: float
    began: float = float("-inf")
    seconds: float = 0

    def moving(self, now: float) -> bool:
        return now < self.began + self.seconds

    def driven(self, now: float) -> bool:
        return now < self.began + self.seconds + _SETTLE_S

    def at(self, now: float) -> float:
        if not self.moving(now):
            return self.end
        if now <= self.began:
            return self.start
        part = (now - self.began) / self.seconds
        return self.start + (self.end - self.start) * part * part * (3 - 2 * part)


class Pointer:
    """Where the arrow and the gauge are, and the pulses that put them there, at any time.

    It has no thread and no lock: its driver calls it under the driver's own.
    """

    def __init__(self, config: PointerConfig) -> None:
        self._config = config
        # A servo cannot be read. From the middle, its jump at the first pulse is smallest.
        self._arrow = _Slew(0, 0)
        self._gauge = _Slew(0, 0)
        self._epoch = next(_EPOCHS)
        self._held = False
        #: While it is held, the turn and the level that it will go on to.
        self._waiting: tuple[float, float] | None = None

    def aim(self, toward_deg: float, strength: float, now: float) -> None:
        goal_deg = self._nearest_turn_deg(toward_deg, self._arrow.at(now))
        goal = min(max(strength, 0.0), 1.0)
        if self._held:
            self._waiting = goal_deg, goal
        else:
            self._slew_to(goal_deg, goal, now)

    def hold(self, since: float) -> None:
        """The servos have had no new widths since that moment. Wait there for `carry_on`."""
        waiting = self._waiting
        if self._arrow.driven(since) or self._gauge.driven(since):
            waiting = self._arrow.end, self._gauge.end
        self.halt(since)
        self._held, self._waiting = True, waiting

    def carry_on(self, now: float) -> None:
        if self._waiting:
            self._slew_to(*self._waiting, now)
        self._held, self._waiting = False, None

    def _slew_to(self, goal_deg: float, goal: float, now: float) -> None:
        turn_deg = self._arrow.at(now)
        seconds = _PEAK * abs(goal_deg - turn_deg) / self._config.speed_deg_s
        self._arrow = _Slew(turn_deg, goal_deg, now, seconds)
        level = self._gauge.at(now)
        self._gauge = _Slew(level, goal, now, _GAUGE_S * abs(goal - level))

    def halt(self, now: float) -> None:
        """Stay here and end the pulses."""
        turn_deg, level = self._arrow.at(now), self._gauge.at(now)
        self._arrow, self._gauge = _Slew(turn_deg, turn_deg), _Slew(level, level)
        self._waiting = None

    def cut_off(self, now: float) -> None:
        """Its board has been reset, been lost or lost power, so it must wait for Home."""
        self.halt(now)
        self._epoch = next(_EPOCHS)

    def trim(self, config: PointerConfig, now: float) -> None:
        """Take new geometry. The servo stays where it is, so its bearing may read differently."""
        if config == self._config:
            return
        self.halt(now)
        turn_deg = self._arrow.end * _us_per_deg(self._config) / _us_per_deg(config)
        turn_deg = min(max(turn_deg, -config.reach_deg), config.reach_deg)
        self._config, self._arrow = config, _Slew(turn_deg, turn_deg)

    def pulses_us(self, now: float) -> tuple[int | None, int | None]:
        """Pulse widths for the arrow's servo and the gauge's. None means send no pulses."""
        config = self._config
        middle_us = (config.min_pulse_us + config.max_pulse_us) / 2
        arrow_us = middle_us + self._arrow.at(now) * _us_per_deg(config)
        gauge_span_us = config.gale_pulse_us - config.calm_pulse_us
        gauge_us = config.calm_pulse_us + self._gauge.at(now) * gauge_span_us
        return (
            round(arrow_us) if self._arrow.driven(now) else None,
            round(gauge_us) if config.gauge and self._gauge.driven(now) else None,
        )

    def reading(self, now: float, *, reachable: bool) -> PointerReading:
        return PointerReading(
            toward_deg=(self._config.centre_deg + self._arrow.at(now)) % 360,
            strength=self._gauge.at(now),
            moving=self._arrow.moving(now) or self._gauge.moving(now) or bool(self._waiting),
            epoch=self._epoch if reachable else None,
        )

    def _nearest_turn_deg(self, toward_deg: float, from_deg: float) -> float:
        """The closest turn that shows this bearing, or the end stop that comes nearest to it."""
        reach_deg = self._config.reach_deg
        direct_deg = (toward_deg - self._config.centre_deg + 180) % 360 - 180
        turns = [direct_deg + 360 * laps for laps in range(-3, 4)]
        reachable = [turn for turn in turns if abs(turn) <= reach_deg]
        if not reachable:
            return reach_deg if direct_deg > 0 else -reach_deg
        return min(reachable, key=lambda turn: abs(turn - from_deg))


def _us_per_deg(config: PointerConfig) -> float:
    span_us = config.max_pulse_us - config.min_pulse_us
    return span_us / (2 * config.reach_deg) * (-1 if config.reversed else 1)
