"""Stands and a pointer on one or more Unos. The firmware makes the motion, and guards it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ballonet.rig.config import AXES, PointerConfig, RigConfig
from ballonet.rig.driver import NUDGE_MM, Clock, Readings, StandReading, StandState
from ballonet.rig.drivers.uno import protocol
from ballonet.rig.drivers.uno.board import Board
from ballonet.rig.drivers.uno.link import Link
from ballonet.rig.drivers.uno.ports import Ports
from ballonet.rig.pointer import Pointer

_IDLE_S = 0.05
#: Closing the port may reset the board, so it is given this long to brake first.
_BRAKING_S = 0.5


class UnoDriver:
    def __init__(
        self, config: RigConfig, clock: Clock = time.monotonic, ports: Ports | None = None
    ) -> None:
        self._clock = clock
        self._places: dict[str, tuple[Link, int]] = {}
        self._links: list[Link] = []
        ports = ports or Ports()
        for board in config.boards:
            own = (stand for stand in config.stand if config.board_of(stand) == board)
            stands = {AXES.index(stand.axis or "X"): stand for stand in own}
            pointer = config.pointer
            fitted = Pointer(pointer) if pointer and config.board_of(pointer) == board else None
            link = Link(Board(board, stands, fitted), ports, clock)
            self._links.append(link)
            self._places |= {stand.name: (link, axis) for axis, stand in stands.items()}
        self._latch = threading.Lock()
        self._ending = threading.Event()
        self._threads = [
            threading.Thread(target=self._serve, args=[link], name="serial", daemon=True)
            for link in self._links
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def pump(self) -> None:
        """What the threads do, once, for a caller that keeps its own time."""
        for link in self._links:
            self._pump(link)

    def _pump(self, link: Link) -> bool:
        listening = link.pump()
        # One board that hears Stop by itself stops them all.
        with self._latch:
            if link.board.stopped and not all(other.board.stopped for other in self._links):
                self.stop()
        return listening

    def _serve(self, link: Link) -> None:
        while not self._ending.is_set():
            if not self._pump(link):
                self._ending.wait(_IDLE_S)

    @contextmanager
    def _stand(self, stand: str) -> Iterator[tuple[Board, int]]:
        link, axis = self._places[stand]
        with link.talking() as board:
            yield board, axis

    def home(self, stand: str) -> None:
        with self._stand(stand) as (board, axis):
            if board.may_move:
                board.request(axis, ("home", axis))

    def nudge(self, stand: str, mm: float) -> None:
        with self._stand(stand) as (board, axis):
            moving = board.reading(axis).state in (StandState.MOVING, StandState.HOMING)
            if board.may_move and not moving:
                # The firmware measures a nudge in whole steps to the millimetre.
                steps = int(min(abs(mm), NUDGE_MM) * int(board.stands[axis].steps_per_mm))
                board.request(axis, ("nudge", axis, int(mm > 0), steps))

    def move_to(self, stand: str, mm: float, speed_mm_s: float) -> None:
        with self._stand(stand) as (board, axis):
            config, reading = board.stands[axis], board.reading(axis)
            if not board.may_move or reading.position_mm is None:
                return
            target = protocol.steps(config, min(max(mm, 0), config.travel_mm))
            speed = max(protocol.steps(config, min(speed_mm_s, config.top_mm_s)), 1)
            there = target == protocol.steps(config, reading.position_mm)
            if not (there and reading.state == StandState.STILL):
                board.request(axis, ("move", axis, target, speed))

    def point(self, toward_deg: float, strength: float) -> None:
        for link in self._links:
            with link.talking() as board:
                if board.pointer and board.may_move:
                    board.pointer.aim(toward_deg, strength, self._clock())

    def trim_pointer(self, pointer: PointerConfig) -> None:
        for link in self._links:
            with link.looking() as board:
                if board.pointer:
                    board.pointer.trim(pointer, self._clock())

    def stop(self) -> None:
        for link in self._links:
            link.stop()

    def resume(self) -> None:
        with self._latch:
            for link in self._links:
                with link.talking() as board:
                    board.resume()

    def status(self) -> Readings:
        stands: dict[str, StandReading] = {}
        links, problems, power = [], [], []
        stopped, pointer = False, None
        for link in self._links:
            with link.looking() as board:
                stands |= {stand.name: board.reading(axis) for axis, stand in board.stands.items()}
                links.append(link.reading())
                problems += [link.problem] if link.problem else []
                power += [board.status.powered] if board.status else []
                stopped |= board.stopped
                pointer = board.pointer.reading(self._clock()) if board.pointer else pointer
        powered = all(power) if power else None
        return Readings(stands, stopped, powered, pointer, tuple(links), " ".join(problems) or None)

    def close(self) -> None:
        self.stop()
        if any(thread.is_alive() for thread in self._threads):
            if any(stand.state == StandState.MOVING for stand in self.status().stands.values()):
                time.sleep(_BRAKING_S)
            self._ending.set()
            for thread in self._threads:
                thread.join()
        for link in self._links:
            link.hang_up()
