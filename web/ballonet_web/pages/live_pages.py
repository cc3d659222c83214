"""The live region of each open page: rendered once for all who see the same, and kept."""

import itertools
import json
import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable

from ballonet.session.session import Session
from ballonet_web.line_edits import line_edits
from ballonet_web.pages.parts import for_motion
from ballonet_web.pages.snapshot import Snapshot

#: A seat for each of 24 craft, the referee's pages and the watchers', some in both units.
_PAGES_KEPT = 48
#: A page that polls may be this many versions behind, and still be sent only what has changed.
_VERSIONS_KEPT = 3


class Version:
    def __init__(self, name: str, html: str) -> None:
        self.name, self.html = name, html
        self._updates: dict[str, str] = {}

    def update_from(self, older: "Version") -> str:
        """As JSON."""
        if older.name not in self._updates:
            edits = line_edits(older.html, self.html)
            self._updates[older.name] = json.dumps({"version": self.name, "edits": edits})
        return self._updates[older.name]


BLANK = Version("", "")


class LivePage:
    def __init__(self, pages: "LivePages", *, of_the_game: bool) -> None:
        self._pages, self._of_the_game = pages, of_the_game
        # The game's pages share most of their parts, so they take turns. Any other may wait for
        # the disk, and must not keep them waiting too.
        self._lock = pages.rendering if of_the_game else threading.Lock()
        self._rendered_from: object = None
        self._html = ""
        self._at_rest: tuple[bool, ...] | None = None
        self._versions = deque([BLANK], maxlen=_VERSIONS_KEPT)

    def version(self, name: str) -> Version:
        return next((kept for kept in list(self._versions) if kept.name == name), BLANK)

    def latest(self, take: Callable[[], Snapshot], render: Callable[[Snapshot], str]) -> Version:
        right_of_way = self._pages.session.right_of_way
        with self._lock:
            right_of_way.give_way()
            with right_of_way.taken():
                # Taken after any wait, so that a page that has fallen behind skips to the present.
                self._bring_up_to(take(), render)
            return self._versions[-1]

    def _bring_up_to(self, taken: Snapshot, render: Callable[[Snapshot], str]) -> None:
        source = taken.outline if self._of_the_game else taken
        if source is not self._rendered_from:
            self._html, self._rendered_from, self._at_rest = render(taken), source, None
        if taken.at_rest != self._at_rest:
            html, self._at_rest = for_motion(self._html, taken.at_rest), taken.at_rest
            if html != self._versions[-1].html:
                self._versions.append(Version(self._pages.new_name(), html))


class LivePages:
    def __init__(self, session: Session, launch: str) -> None:
        self.session, self._launch = session, launch
        self.rendering = threading.Lock()
        self._lock = threading.Lock()
        self._pages: OrderedDict[Hashable, LivePage] = OrderedDict()
        self._numbers = itertools.count(1)

    def new_name(self) -> str:
        return f"{self._launch}-{next(self._numbers)}"

    def page(self, key: Hashable, *, of_the_game: bool) -> LivePage:
        """`key` holds all that sets one viewer's page apart from another's."""
        with self._lock:
            if key not in self._pages:
                self._pages[key] = LivePage(self, of_the_game=of_the_game)
            self._pages.move_to_end(key)
            if len(self._pages) > _PAGES_KEPT:
                self._pages.popitem(last=False)
            return self._pages[key]
