"""The table at one moment. It never changes, so pages read it without the lock or the disk."""

import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from ballonet.errors import Malformed
from ballonet.journal import Journal, JournalError
from ballonet.reading import parse
from ballonet.session import seats
from ballonet.session.errors import Busy, Conflict
from ballonet.session.match import Match
from ballonet.session.pending import Pending
from ballonet.session.settings import PER_GAME, Settings


@dataclass(frozen=True)
class View:
    match: Match | None = None
    settings: Settings = field(default_factory=Settings)
    code: str = ""
    #: Craft, by the digest of their players' tokens.
    seats: Mapping[str, str] = field(default_factory=dict)
    pending: tuple[Pending, ...] = ()
    #: The revision at which each craft last changed, and under None, the turn.
    changed: Mapping[str | None, int] = field(default_factory=dict)

    @property
    def revision(self) -> int:
        return self.match.last.id if self.match else 0

    @property
    def playing(self) -> Match:
        if self.match is None:
            raise Conflict("No game has been started. The referee picks a scenario first.")
        return self.match

    def after(self, match: Match) -> "View":
        """The table after a command in the same game."""
        old, new = self.playing.state, match.state
        moved: list[str | None] = [n for n, craft in new.craft.items() if old.craft.get(n) != craft]
        moved += [None] * (old.turn != new.turn)
        kept = {name: at for name, at in self.changed.items() if name is None or name in new.craft}
        return replace(self, match=match, changed=kept | dict.fromkeys(moved, match.last.id))

    def with_game(self, match: Match) -> "View":
        """The table with another game on it. Seats end with their game."""
        own = match.journal.note(f"game {match.last.game}")
        fields = self.settings.model_dump(exclude=PER_GAME | {"rest"})
        fields |= own or {"display_ceiling": match.scenario.display_ceiling}
        settings = parse(Settings, fields, "settings")
        return View(match, settings, self.code, changed={None: match.last.id})

    def notes(self) -> dict[str, object]:
        """What the journal keeps besides the game's own rows."""
        notes: dict[str, object] = {
            "settings": self.settings.model_dump(mode="json", exclude=PER_GAME),
            "code": self.code,
            "seats": dict(self.seats),
            "pending": [pending.model_dump(mode="json") for pending in self.pending],
        }
        if self.match:
            own = self.settings.model_dump(mode="json", include=PER_GAME)
            notes[f"game {self.match.last.game}"] = own
        return notes

    @classmethod
    def load(cls, journal: Journal) -> "View":
        try:
            settings = parse(Settings, journal.note("settings") or {}, "settings")
            view = cls(settings=settings, code=journal.note("code") or seats.new_code())
            if (game := journal.latest_game()) is None:
                return view
            view = view.with_game(Match.load(journal, game))
            return replace(
                view,
                settings=view.settings.model_copy(update={"rest": settings.rest}),
                seats=journal.note("seats") or {},
                pending=tuple(parse(Pending, p, "roll") for p in journal.note("pending") or ()),
            )
        except Malformed as error:
            raise JournalError(f"The saved table cannot be read ({error}).", damaged=True) from None


class Turnstile:
    """The session's one lock. Few may queue behind a stalled disk, so Stop always has a thread."""

    _QUEUE = 4
    _STALLED_S, _PATIENCE_S, _GLANCE_S = 0.25, 10, 0.02

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._places = threading.Semaphore(self._QUEUE)
        self._since: float | None = None

    @property
    def held_s(self) -> float:
        since = self._since
        return 0 if since is None else time.monotonic() - since

    @contextmanager
    def passage(self) -> Iterator[None]:
        queued = self._places.acquire(blocking=False)
        try:
            while not self._lock.acquire(timeout=self._GLANCE_S):
                if self.held_s > (self._PATIENCE_S if queued else self._STALLED_S):
                    raise Busy("The disk is slow to answer. Nothing was changed: try again.")
        finally:
            if queued:
                self._places.release()
        self._since = time.monotonic()
        try:
            yield
        finally:
            self._since = None
            self._lock.release()
