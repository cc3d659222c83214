"""Bringing the attached boards into line with a rig file, and disturbing no others."""

from dataclasses import dataclass
from pathlib import Path

from ballonet.errors import Malformed
from ballonet.rig.boards import Board
from ballonet.rig.config import BoardConfig, RigConfig, simulated_config
from ballonet.rig.driver import Clock, Driver
from ballonet.rig.drivers import Drivers
from ballonet.rig.drivers._absent import AbsentDriver
from ballonet.rig.drivers.simulated import SimulatedDriver
from ballonet.rig.files import read_config
from ballonet.rig.known_boards import KnownBoards


@dataclass(frozen=True)
class Plan:
    """The rig that is wanted."""

    config: RigConfig
    #: Why the rig file cannot be used. Nothing moves then, and `config` only lends its names.
    problem: str | None = None
    #: There is no rig file, so the stands are make-believe and need no homing.
    make_believe: bool = False

    @classmethod
    def read(cls, path: Path, *, missing_ok: bool) -> "Plan":
        """A file with a mistake gives a rig that moves nothing and says why: never a simulator."""
        if missing_ok and not path.exists():
            return cls(simulated_config(), make_believe=True)
        try:
            return cls(read_config(path))
        except Malformed as error:
            return cls(simulated_config(), problem=str(error))


class Fitter:
    def __init__(self, clock: Clock, drivers: Drivers, known: KnownBoards) -> None:
        self._clock, self._drivers, self.known = clock, drivers, known

    @staticmethod
    def keepers(plan: Plan, attached: list[Board]) -> dict[BoardConfig, Board]:
        """The attached boards that the plan can go on with, by their places in it."""
        kept: dict[BoardConfig, Board] = {}
        if plan.problem:
            return kept
        spare = list(attached)
        for wanted in plan.config.boards:
            share = plan.config.share_of(wanted)
            if found := next((board for board in spare if board.can_serve(share)), None):
                spare.remove(found)
                kept[wanted] = found
        return kept

    def open(self, plan: Plan, wanted: BoardConfig) -> Board:
        """A board with a new driver, not yet started."""
        share = plan.config.share_of(wanted)
        driver: Driver
        if plan.problem:
            driver = AbsentDriver(share, plan.problem)
        elif plan.make_believe:
            driver = SimulatedDriver(share, self._clock, homed=True)
        else:
            driver = self._drivers.open(share, self.known.others(plan.config, wanted))
        return Board(share, driver)


def placeholder(board: Board) -> Board:
    """What answers for a board while it is detached."""
    return Board(board.share, AbsentDriver(board.share, "The rig is being set up."))
