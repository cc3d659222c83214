"""A finished game, played again on the big screen. The stands take no part."""

from contextlib import suppress
from dataclasses import replace

from ballonet.rig.driver import Clock
from ballonet.session.changes import Changes
from ballonet.session.errors import Busy
from ballonet.session.match import RECENT, Match
from ballonet.session.store import Store

_TURN_S, _ORDER_S = 3.0, 1.0


class _Replay:
    def __init__(self, match: Match, revision: int, now: float) -> None:
        self._story = match.journal.story(match.last.game)
        self._shown = 0
        self.match, self.revision, self.due = match, revision, now
        self.advance(now)

    @property
    def finished(self) -> bool:
        return self._shown == len(self._story)

    def advance(self, now: float) -> None:
        self._shown += 1
        recent = tuple(self._story[max(self._shown - RECENT, 0) : self._shown])
        state = self.match.game.state.model_validate(self.match.journal.state(recent[-1].id))
        self.match = replace(self.match, state=state, recent=recent)
        self.due = now + (_ORDER_S if recent[-1].event["step"]["do"] == "order" else _TURN_S)


class Replayer:
    """A replay lasts until its end, or until the game on the table next changes."""

    def __init__(self, store: Store, changes: Changes, clock: Clock) -> None:
        self._store, self._changes, self._clock = store, changes, clock
        self._replay: _Replay | None = None

    @property
    def match(self) -> Match | None:
        replay = self._replay
        return replay.match if replay and replay.revision == self._store.view.revision else None

    def show(self, game: int | None) -> None:
        """With no game, end the replay."""
        with self._store.disk() as journal:
            self._replay = None
            if game:
                revision = self._store.view.revision
                self._replay = _Replay(Match.load(journal, game), revision, self._clock())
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
                replay.advance(self._clock())
            self._changes.announce()
