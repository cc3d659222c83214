"""What one `Match` has worked out, and those after it may use again."""

import threading
from collections.abc import Sequence
from functools import cached_property

from ballonet.journal import Entry
from ballonet.rules.game import AnyGame
from ballonet.rules.log import Line, is_worded_by
from ballonet.rules.offers import Briefing
from ballonet.rules.state import AnyState
from ballonet.session.rows import lines_of

#: More than a page tells, so that a page that lags behind pushes out no row still in use.
_ROWS_KEPT = 24


class Carried:
    """All the matches of a game share one, so each thing is checked before it is handed out.

    The lock is never held while the rules run, or a command would wait for a page.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._briefings: dict[str, Briefing] = {}
        self._rows: dict[int, tuple[Entry, list[Line]]] = {}

    @cached_property
    def for_others(self) -> "Carried":
        """For the matches whose secrets are hidden, which would push these briefings out."""
        return Carried()

    def briefing(self, game: AnyGame, state: AnyState, name: str) -> Briefing:
        last = self._briefings.get(name)
        if last and last.holds_in(game, state):
            return last
        fresh = Briefing(game, state, name)
        with self._lock:
            kept = self._briefings.get(name)
            if kept and kept is not last and kept.holds_in(game, state):
                # Another thread was quicker, and may have handed its own out already.
                return kept
            self._briefings = {n: b for n, b in self._briefings.items() if n in state.craft}
            self._briefings[name] = fresh
        return fresh

    def lines(self, game: AnyGame, entry: Entry) -> list[Line]:
        """A row's sentences, worded from its events."""
        kept = self._kept_lines(entry)
        return self._keep(entry, lines_of(entry, game)) if kept is None else kept

    def keep_lines(self, game: AnyGame, entry: Entry, log: Sequence[Line]) -> None:
        """Save wording a new row again, if that would only give the log that it was made from."""
        if all(is_worded_by(line, game.vocabulary.kinds) for line in log):
            self._keep(entry, list(log))

    def _kept_lines(self, entry: Entry) -> list[Line] | None:
        # The id alone will not do: that of a row that was rolled back is used again.
        kept_entry, lines = self._rows.get(entry.id, (None, None))
        return lines if kept_entry is entry else None

    def _keep(self, entry: Entry, lines: list[Line]) -> list[Line]:
        with self._lock:
            kept = self._kept_lines(entry)
            if kept is not None:
                return kept
            self._rows[entry.id] = entry, lines
            if len(self._rows) > _ROWS_KEPT:
                del self._rows[next(iter(self._rows))]
        return lines
