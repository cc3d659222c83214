"""The display loop: a game that flies itself, in memory, beside the real one."""

import random

from pydantic import Field

from ballonet.reading import Model
from ballonet.session.autopilot import Autopilot
from ballonet.session.scenario import Scenario


class Programme(Model):
    seconds: float = Field(default=12, ge=0.01, le=600, title="Seconds between turns")
    minutes: float = Field(default=30, gt=0, le=120, title="Park after, in minutes")


class DisplayLoop:
    """Times are monotonic. Nothing of it is stored, so it never survives a restart."""

    def __init__(self, scenario: Scenario, programme: Programme, now: float) -> None:
        self._scenario = scenario
        self._luck = random.Random()
        self.pilot = Autopilot(scenario, self._luck)
        self._last_turn = now
        self.renew(programme, now)

    def renew(self, programme: Programme, now: float) -> None:
        self.programme = programme
        self.ends = now + 60 * programme.minutes

    def advance(self, now: float, *, settled: bool) -> bool:
        """Play a turn if one is due and the stands have arrived. Says whether it did."""
        if not settled or now < self._last_turn + self.programme.seconds:
            return False
        self._last_turn = now
        if self.pilot.over:
            self.pilot.close()
            self.pilot = Autopilot(self._scenario, self._luck)
        else:
            self.pilot.play_turn()
        return True
