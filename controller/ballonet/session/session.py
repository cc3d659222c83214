"""The table. Every change goes one way: lock, rules, journal, rig, then a notice to the pages."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from ballonet.errors import Rejected, require
from ballonet.journal import Journal, JournalError
from ballonet.reading import echo, parse
from ballonet.rig import Rig
from ballonet.rig.driver import Clock
from ballonet.rig.wizard import Wizard
from ballonet.rules import engine
from ballonet.rules.pose import Pose
from ballonet.rules.step import Step
from ballonet.session import commands, seats
from ballonet.session.display import DisplayLoop, Programme
from ballonet.session.errors import Busy, Conflict
from ballonet.session.match import Match
from ballonet.session.pending import Response
from ballonet.session.replay import Replay
from ballonet.session.scenario import Scenario
from ballonet.session.seats import REFEREE, Actor
from ballonet.session.settings import Settings
from ballonet.session.view import Turnstile, View

_log = logging.getLogger(__name__)
_TICK_S = 0.05
_SLOW_DISK_S = 1


class Session:
    """Any thread may call any method. Only `command` and `respond` check who is asking."""

    def __init__(self, journal: Journal, rig: Rig, key: str, clock: Clock = time.monotonic) -> None:
        self.journal, self.rig, self.key, self.clock = journal, rig, key, clock
        #: Something that happened at start-up, which the referee should know.
        self.notice: str | None = None
        self.loop: DisplayLoop | None = None
        self.replay: Replay | None = None
        self.wizard: Wizard | None = None
        #: The table's Next turn button works. It is off after every start.
        self.button_armed = False
        #: Counts changes of any kind. `wait` returns when it moves on.
        self.edition = 0
        self.ticks = 0
        self._disk_problem: str | None = None
        self._loop_stopped = False
        self._turnstile = Turnstile()
        self._doorman = seats.Doorman(clock)
        self._news = threading.Condition()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_time, name="clock", daemon=True)
        self.view = self._cast(View.load(journal))
        self._stored = {key: journal.note(key) for key in self.view.notes()}
        self._stage()
        rig.resume_in_place()

    def start(self) -> None:
        """Begin the background work. It moves nothing."""
        # The join code may be printed before anything else is stored.
        with suppress(JournalError):
            self.change(lambda view: view)
        self.rig.start()
        self._thread.start()

    def dismiss(self) -> None:
        """End the event streams and the clock."""
        self._closing.set()
        self.announce()

    def close(self) -> None:
        self.dismiss()
        self.rig.close()
        if self._thread.is_alive():
            self._thread.join()
        with suppress(Busy), self._turnstile.passage():
            self._drop_loop()
            self.journal.close()

    @property
    def closing(self) -> bool:
        return self._closing.is_set()

    @property
    def problem(self) -> str | None:
        if self._turnstile.held_s > _SLOW_DISK_S:
            return "The disk is slow to answer. Commands will wait for it. Stop still works."
        return self._disk_problem

    def identify(self, token: str) -> Actor:
        digest = seats.digest(token)
        if digest == seats.digest(self.key):
            return REFEREE
        return Actor(craft=self.view.seats.get(digest))

    def stop(self) -> None:
        """It waits for neither the lock nor the disk."""
        self.rig.stop()
        self._loop_stopped = True
        if wizard := self.wizard:
            wizard.stopped()
        self.announce()

    def resume(self) -> None:
        # A loop that Stop has ended must be gone before anything is free to move.
        self._mind_loop()
        self.rig.resume()
        self.announce()

    def command(
        self,
        actor: Actor,
        step: Step,
        revision: int | None = None,
        *,
        own_dice: bool = False,
        preview: bool = False,
    ) -> View:
        """Give a command. When this returns, the command or its pause is on the disk."""
        actor.require_known()
        view = self.view
        if engine.is_question(view.playing.game, step.do):
            answered = view.playing.play(commands.entitled(view.playing, actor, step))
            return replace(view, match=answered)

        def give(view: View) -> View:
            allowed = commands.entitled(view.playing, actor, step)
            self._require_no_loop()
            return commands.give(view, actor, allowed, revision, own_dice=own_dice, preview=preview)

        return self.change(give)

    def respond(self, actor: Actor, response: Response) -> View:
        def respond(view: View) -> View:
            self._require_no_loop()
            return commands.respond(view, actor, response)

        return self.change(respond)

    def press_next_turn(self) -> None:
        """The button on the table. It does nothing until the stands are at rest."""
        status = self.rig.status()
        if self.button_armed and status.settled and not status.stopped:
            with suppress(Rejected, JournalError):
                self.command(REFEREE, Step("next_turn"))

    def new_game(self, scenario: Scenario, place: str | None = None) -> None:
        self._switch(lambda: Match.start(self.journal, scenario, place))

    def reopen(self, game: int) -> None:
        self._switch(lambda: Match.load(self.journal, game).reopened())

    def _switch(self, open_match: Callable[[], Match]) -> None:
        def switch(view: View) -> View:
            view = view.with_game(open_match())
            self._drop_loop()
            return view

        self.change(switch)

    def configure(self, changes: Callable[[Settings], Mapping[str, Any]]) -> None:
        """Change the settings that `changes` returns, given those in force."""

        def configure(view: View) -> View:
            fields = view.settings.model_dump() | dict(changes(view.settings))
            settings = parse(Settings, fields, "Settings")
            for stand in {*settings.manual, *settings.stands} - {*view.settings.manual}:
                require(stand in self.rig.stand_names, f"There is no stand {echo(stand)}.")
            hung = [name for name in settings.stands.values() if name]
            require(len(hung) == len(set(hung)), "A craft can hang from only one stand.")
            for name in set(hung) - set(view.settings.stands.values()):
                require(name in view.playing.state.craft, f"There is no craft {echo(name)}.")
            if settings.rest != view.settings.rest:
                self._drop_loop()
            return replace(view, settings=settings)

        self.change(configure)

    def admit(self, code: str, address: str) -> None:
        """Check a join code, at a limited rate."""
        self._doorman.check(code, self.view.code, address)

    def seat(self, craft: str, leaving: str | None = None) -> str:
        """Seat a player, and return his token."""
        token = seats.new_token()

        def sit(view: View) -> View:
            name = engine.find_craft(view.playing.state, craft).name
            others = {digest: c for digest, c in view.seats.items() if c != leaving}
            if name in others.values():
                raise Conflict(f"{name} is taken. The referee can free it.")
            return replace(view, seats=others | {seats.digest(token): name})

        self.change(sit)
        return token

    def unseat(self, craft: str) -> None:
        self.change(lambda v: replace(v, seats={d: c for d, c in v.seats.items() if c != craft}))

    def run_loop(self, scenario: Scenario, programme: Programme) -> None:
        """Start the display loop, or give a running one more time."""

        def run(view: View) -> View:
            if self.rig.status().stopped:
                raise Conflict("The rig is stopped. Resume it first.")
            if self.loop:
                self.loop.renew(programme, self.clock())
            else:
                self._loop_stopped = False
                self.loop = DisplayLoop(scenario, programme, self.clock())
            # Stored as parked, so however the loop ends the stands do not leap to the real game.
            return replace(view, settings=view.settings.model_copy(update={"rest": "park"}))

        self.change(run)

    def end_loop(self) -> None:
        with self._turnstile.passage():
            self._drop_loop()
            self._stage()
        self.announce()

    def begin_setup(self) -> None:
        """The stands stay where they are, and from now on only the wizard moves them."""
        self.wizard = self.wizard or Wizard(self.rig)
        self._park()

    def end_setup(self, *, save: bool) -> None:
        if wizard := self.wizard:
            (wizard.save if save else wizard.cancel)()
            self.wizard = None
        self._park()

    def change_rig(self, write_file: Callable[[], None]) -> None:
        """Write a new rig file and take it on. Nothing moves until Home."""
        write_file()
        self.wizard = None
        self.rig.reload()
        self.rig.set_up(False)
        self._park()

    def _park(self) -> None:
        """So that a rig with new stands or limits does not leap to the game's heights."""

        def park(view: View) -> View:
            self._drop_loop()
            manual = tuple(name for name in view.settings.manual if name in self.rig.stand_names)
            settings = view.settings.model_copy(update={"rest": "park", "manual": manual})
            return replace(view, settings=settings)

        self.change(park)

    def show_replay(self, game: int | None) -> None:
        """Play a game again on the big screen, until its end or the table's next change."""
        with self.disk() as journal:
            self.replay = Replay(Match.load(journal, game), self.clock()) if game else None
        self.announce()

    def tick(self) -> None:
        self.ticks += 1
        self._mind_loop()
        if (replay := self.replay) and replay.due(self.clock()):
            with self._turnstile.passage():
                if not replay.advance(self.clock()):
                    self.replay = None
            self.announce()
        wizard = self.wizard
        if self.rig.tick() | bool(wizard and wizard.observe()):
            self.announce()

    def announce(self) -> None:
        with self._news:
            self.edition += 1
            self._news.notify_all()

    def wait(self, edition: int, seconds: float) -> None:
        with self._news:
            self._news.wait_for(lambda: self.edition != edition, seconds)

    @contextmanager
    def disk(self) -> Iterator[Journal]:
        """The journal, under the lock and in a transaction."""
        with self._turnstile.passage(), self._transaction():
            yield self.journal

    def change(self, alter: Callable[[View], View]) -> View:
        """Replace the view, if the disk takes it. Nothing is shown or moved before that."""
        with self._turnstile.passage():
            had_loop = self.loop is not None
            try:
                with self._transaction():
                    view = self._cast(alter(self.view))
                    notes = view.notes()
                    for key, value in notes.items():
                        if self._stored.get(key) != value:
                            self.journal.keep(key, value)
            except Exception:
                if not had_loop:
                    self._drop_loop()
                raise
            if view.revision != self.view.revision:
                self.replay = None
            self.view, self._stored, self._disk_problem = view, notes, None
            self._stage()
        self.announce()
        return view

    def reload(self, replace_journal: Callable[[Journal], None]) -> None:
        """Change the journal wholesale, and take the table from it afresh, parked."""
        with self._turnstile.passage():
            self._drop_loop()
            replace_journal(self.journal)
            view = self._cast(View.load(self.journal))
            parked = view.settings.model_copy(update={"rest": "park"})
            self.view, self._stored = replace(view, settings=parked), {}
        self.change(lambda view: view)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            with self.journal.transaction():
                yield
        except JournalError as error:
            self._disk_problem = str(error)
            self.announce()
            raise

    def _cast(self, view: View) -> View:
        craft = view.match.state.craft if view.match else ()
        return replace(view, settings=view.settings.cast(self.rig.stand_names, craft))

    def _stage(self) -> None:
        settings = self.view.settings
        if self.loop:
            match = self.loop.pilot.match
            fresh = {"stands": {}, "display_ceiling": match.scenario.display_ceiling, "rest": "fly"}
            settings = settings.model_copy(update=fresh)
            staging = settings.cast(self.rig.stand_names, match.state.craft).staging(match.pose)
            # Nobody slides the stands during a display, so no craft leaves the table.
            self.rig.show(match.pose, replace(staging, gentle=True, parked=frozenset()))
        else:
            pose = self.view.match.pose if self.view.match else Pose()
            self.rig.show(pose, settings.staging(pose))

    def _require_no_loop(self) -> None:
        if self.loop:
            raise Conflict("The display loop has the table. The referee can end it.")

    def _drop_loop(self) -> None:
        if self.loop:
            self.loop.pilot.close()
        self.loop = None

    def _mind_loop(self) -> None:
        if self.loop is None:
            return
        with self._turnstile.passage():
            status, now = self.rig.status(), self.clock()
            if self.loop and (self._loop_stopped or status.stopped or now >= self.loop.ends):
                self._drop_loop()
            elif not (self.loop and self.loop.advance(now, settled=status.settled)):
                return
            self._stage()
        self.announce()

    def _keep_time(self) -> None:
        while not self._closing.wait(_TICK_S):
            try:
                with suppress(Busy):
                    self.tick()
            except Exception:
                # With nothing minding the stands, they must not go on.
                _log.exception("The table's clock failed, so the rig is stopped")
                self.stop()
