"""A finished game, played again on the big screen. The stands take no part."""

from contextlib import suppress
from dataclasses import replace

from ballonet.journal import Journal
from ballonet.rig.driver import Clock
from ballonet.session.changes import Changes
from ballonet.session.errors import Busy, Conflict
from ballonet.session.match import RECENT, Match
from ballonet.session.right_of_way import RightOfWay
from ballonet.session.seats import Actor
from ballonet.session.store import Store
from ballonet.session.story import Story

_TURN_S, _ORDER_S, _WINNER_S = 3.0, 1.0, 8.0


class _Replay:
    def __init__(self, story: Story, revision: int, now: float) -> None:
        self._story, self._shown = story, 0
        self.match, self.revision, self.due = replace(story.match, recent=()), revision, now

    @property
    def finished(self) -> bool:
        return self._shown == len(self._story.rows)

    def advance(self, journal: Journal, now: float) -> None:
        """The caller holds the store's lock."""
        entry = self._story.entry(self._story.rows[self._shown])
        self._shown += 1
        state = self.match.game.state.model_validate(journal.state(entry.id))
        self.match = replace(self.match, state=state, recent=(*self.match.recent, entry)[-RECENT:])
        # Every secret command takes as long, or the pause would tell which it was.
        is_an_order = entry.event["step"]["do"] == "order" or "secret" in entry.event
        self.due = now + (_ORDER_S if is_an_order else _TURN_S)
        if self.finished and state.over:
            self.due = now + _WINNER_S


class Replayer:
    """A replay lasts until its end, or until the game on the table next changes."""

    def __init__(
        self, store: Store, right_of_way: RightOfWay, changes: Changes, clock: Clock
    ) -> None:
        self._right_of_way = right_of_way
        self._store, self._changes, self._clock = store, changes, clock
        self._replay: _Replay | None = None

    @property
    def match(self) -> Match | None:
        """It is for the big screen, so each turn's secret orders show only with its moves."""
        replay = self._replay
        if replay is None or replay.revision != self._store.view.revision:
            return None
        return replay.match.seen_by(Actor())

    def show(self, game: int | None) -> None:
        """With no game, end the replay."""
        story = Story(self._store, self._right_of_way, game) if game else None
        with self._store.locked():
            self._replay = None
            if story:
                replay = _Replay(story, self._store.view.revision, self._clock())
                replay.advance(self._store.journal, self._clock())
                self._replay = replay
        self._changes.announce()

    def tick(self) -> None:
        replay = self._replay
        if replay is None or self._clock() < replay.due:
            return
        with suppress(Busy), self._store.locked(wait=False):
            if replay is not self._replay:
                return
            if replay.finished or self.match is None:
                self._replay = None
            else:
                try:
                    replay.advance(self._store.journal, self._clock())
                except Conflict:
                    self._replay = None
            self._changes.announce()
