"""A whole game, read while play goes on: a row at a time, so it may be of any length."""

from collections.abc import Iterator

from ballonet.journal import Entry
from ballonet.reading import parse
from ballonet.rules.state import AnyState
from ballonet.session.errors import Conflict
from ballonet.session.match import Match
from ballonet.session.right_of_way import RightOfWay
from ballonet.session.seats import REFEREE, Actor
from ballonet.session.secrecy import HiddenFrom
from ballonet.session.settings import Settings
from ballonet.session.store import Store


class Story:
    """The opening and the commands that stood when it was opened. It may be read many times.

    It has no secret order that `reader` may not see. It holds nothing between rows, so a slow
    reader keeps no tap, backup or restore waiting.
    """

    def __init__(
        self, store: Store, right_of_way: RightOfWay, game: int, reader: Actor = REFEREE
    ) -> None:
        self._store, self._right_of_way, self._game = store, right_of_way, game
        with store.snapshot() as journal:
            whole, reader = Match.load(journal, game), store.view.reader_of(game, reader)
            self._hidden = HiddenFrom.of(whole.recent, reader)
            #: As the game ended. Its journal is closed.
            self.match = whole.seen_by(reader)
            self.rows = journal.story_rows(game)
            self._own_settings = journal.note(f"game {game}") or {}

    @property
    def settings(self) -> Settings:
        """The table's, with whatever this game remembers of its own."""
        present = self._store.view.settings.model_dump(mode="json")
        return parse(Settings, present | self._own_settings, "settings").for_game(self.match.state)

    def __iter__(self) -> Iterator[Entry]:
        for row in self._right_of_way.paced(self.rows):
            with self._store.locked():
                entry = self.entry(row)
            yield entry

    def state(self, row: int) -> AnyState:
        """The state after one of its rows."""
        with self._store.locked():
            stored = self._store.journal.state(self.entry(row).id)
        game = self.match.game
        state = parse(game.state, stored, "state")
        return self._hidden.state(game, state) if self._hidden else state

    def entry(self, row: int) -> Entry:
        """The caller holds the store's lock."""
        entry = self._store.journal.find(self._game, row)
        if entry is None:
            raise Conflict(f"Game {self._game} was deleted or replaced while it was being read.")
        return self._hidden.row(entry) if self._hidden else entry
