"""The running table: a thin front over its parts."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ballonet.errors import Rejected
from ballonet.journal import Journal, JournalError
from ballonet.rig import Rig
from ballonet.rig.driver import Clock
from ballonet.rules import engine
from ballonet.rules.step import Step
from ballonet.session import commands, seats
from ballonet.session.button import NextTurnButton
from ballonet.session.changes import Changes, Subscriber, Subscribers
from ballonet.session.collector import Collector
from ballonet.session.countdown import Countdown
from ballonet.session.display import Programme
from ballonet.session.errors import Busy
from ballonet.session.fairness_check import FairnessCheck
from ballonet.session.match import Match, ready_to_start
from ballonet.session.owner import Alter, RigOwner
from ballonet.session.replay import Replayer
from ballonet.session.right_of_way import RightOfWay
from ballonet.session.scenario import Scenario
from ballonet.session.seats import REFEREE, Actor, JoinLimiter
from ballonet.session.store import Store
from ballonet.session.sweeper import Sweeper
from ballonet.session.ticker import Ticker
from ballonet.session.under_voltage import SupplyWatch
from ballonet.session.view import View
from ballonet.session.visitors.board import Board
from ballonet.session.visitors.game import VisitorsGame
from ballonet.session.wifi_watch import WifiWatch


class Session:
    """Any thread may call any method. Only `command` checks who is asking.

    Stop is kept in `folder`, which is the journal's unless it is given.
    """

    def __init__(
        self,
        journal: Journal,
        rig: Rig,
        key: str,
        clock: Clock = time.monotonic,
        *,
        folder: Path | None = None,
        notice: str | None = None,
    ) -> None:
        self.journal, self.rig, self.key, self.clock = journal, rig, key, clock
        self._notice = notice
        if journal.path and not folder:
            folder = journal.path.parent
        if folder:
            rig.latch.keep_in(folder)
        self.changes = Changes()
        self.right_of_way = RightOfWay()
        self._subscribers = Subscribers()
        self.store = Store(journal, self.changes)
        self.owner = RigOwner(self.store, rig, self.changes, self._subscribers, clock)
        self.replayer = Replayer(self.store, self.right_of_way, self.changes, clock)
        self.sweeper = Sweeper(self.store, self.right_of_way)
        self.fairness = FairnessCheck()
        #: Held for the whole of a restore, so that two do not both count on the same free space.
        self.restoring = threading.Lock()
        self.button = NextTurnButton(self.owner, rig, self.changes)
        self.countdown = Countdown(self.store, self.owner, rig, self.changes, clock)
        self.join_limiter = JoinLimiter(clock)
        self.visitors_limiter = JoinLimiter(clock)
        self.board = Board(self.store)
        self.collector = Collector(self.changes, self._is_still, clock)
        self.supply_watch = SupplyWatch(folder, self.changes.announce, clock)
        self.wifi_watch = WifiWatch(rig, self.changes, clock)
        self.ticker = Ticker(self.tick, self.stop)
        rig.resume_in_place()

    @property
    def view(self) -> View:
        return self.store.view

    @property
    def notice(self) -> str | None:
        """Something that happened at start-up, which the referee should know."""
        return self._notice or self.view.unopened or self.board.notice

    def start(self) -> None:
        """Begin the background work. It moves nothing."""
        # The join code may be printed before anything else is stored.
        with suppress(JournalError):
            self.owner.edit()
        self.rig.start()
        self.ticker.start()
        self.supply_watch.start()
        self.sweeper.wake()

    def begin_closing(self) -> None:
        """End the event streams and the clock. It takes no lock that Stop or a driver takes."""
        self.ticker.ending.set()
        self.changes.announce()

    def close(self) -> None:
        self.begin_closing()
        self.rig.close()
        self.ticker.join()
        self.countdown.join()
        self.board.close()
        self.sweeper.close()
        self.fairness.close()
        self.supply_watch.close()
        with suppress(Busy), self.store.locked():
            self.owner.close()
            self.journal.close()

    def tick(self) -> None:
        self.owner.tick()
        self.wifi_watch.tick()
        self.countdown.tick()
        self.replayer.tick()
        self.collector.tick()

    def _is_still(self) -> bool:
        visitors = self.owner.visitors
        return self.rig.status().settled or (visitors is not None and visitors.all_are_down)

    def identify(self, token: str) -> Actor:
        digest = seats.digest(token)
        if digest == seats.digest(self.key):
            return REFEREE
        view = self.view
        seat = view.taken.get(digest)
        if seat is None:
            return Actor()
        side_pieces = view.seating.pieces_of(seat) if seat.whole_side else None
        return Actor(craft=seat.name, side_pieces=side_pieces)

    def stop(self) -> None:
        """The rig brakes at once, whatever holds the lock or the disk."""
        self.rig.stop()
        self.changes.announce()
        self.rig.latch.wait_until_saved()

    def resume(self, stop: int | None = None) -> None:
        """Release the Stop with that number, or else the latest. A later one goes on holding."""
        self.owner.resume(self.rig.latch.stops.count if stop is None else stop)

    def new_game(self, scenario: Scenario, place: str | None = None) -> None:
        scenario = ready_to_start(scenario, place)
        self.owner.open_game(lambda journal: Match.start(journal, self.view.sized(scenario), place))

    def open_visitors(self, programme: Programme, playlist: Sequence[Scenario] = ()) -> None:
        game = VisitorsGame(self.rig, self.board, programme, playlist, self.clock)
        self.owner.start_visitors(game)
        self.button.arm(False)

    def command(
        self,
        actor: Actor,
        step: Step,
        revision: int | None = None,
        *,
        own_dice: bool = False,
        preview: bool = False,
    ) -> View:
        """Give a command. When this returns, the command or its pause is on the disk.

        It returns the view as the actor may see it.
        """
        actor.require_known()
        view = self.view.seen_by(actor)
        if engine.is_question(view.playing.game, step.do):
            answered = view.playing.play(commands.entitled(view.playing, actor, step))
            return replace(view, match=answered)

        def give(view: View) -> View:
            allowed = commands.entitled(view.playing, actor, step)
            return commands.give(view, actor, allowed, revision, own_dice=own_dice, preview=preview)

        return self.play(give).seen_by(actor)

    def play(self, alter: Alter) -> View:
        """Change the game, and then roll any waiting dice that have become the computer's."""
        view = self.owner.play(alter)
        # The change is made. A waiting command that is now refused stays, to be cancelled.
        with suppress(Rejected, JournalError):
            while commands.left_to_the_computer(view):
                view = self.owner.play(commands.roll_for_the_computer)
        return view

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """Hear each command's events, once they are on the disk. Returns what unsubscribes."""
        return self._subscribers.add(subscriber)
