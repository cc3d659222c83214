"""The live region of each open page: rendered once for all who see the same, and kept."""

import itertools
import json
import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable

from ballonet_web.line_edits import line_edits

#: A seat for each of 24 craft, the referee's pages and the watchers', some in both units.
_PAGES_KEPT = 48
#: A page that polls may be this many versions behind, and still be sent only what has changed.
_VERSIONS_KEPT = 3


class Version:
    def __init__(self, name: str, lines: list[str]) -> None:
        self.name, self.lines = name, lines
        self._updates: dict[str, str] = {}

    def update_from(self, older: "Version") -> str:
        """As JSON."""
        if older.name not in self._updates:
            edits = line_edits(older.lines, self.lines)
            self._updates[older.name] = json.dumps({"version": self.name, "edits": edits})
        return self._updates[older.name]


_BLANK = Version("", [])


class LivePage:
    def __init__(self, new_name: Callable[[], str]) -> None:
        self._new_name = new_name
        self._lock = threading.Lock()
        self._rendered_from: object = None
        self._versions = deque([_BLANK], maxlen=_VERSIONS_KEPT)

    def version(self, name: str) -> Version:
        return next((kept for kept in list(self._versions) if kept.name == name), _BLANK)

    def rendered_from(self, source: object, render: Callable[[], str]) -> Version:
        with self._lock:
            if source is not self._rendered_from:
                lines, self._rendered_from = render().split("\n"), source
                if lines != self._versions[-1].lines:
                    self._versions.append(Version(self._new_name(), lines))
            return self._versions[-1]


class LivePages:
    def __init__(self, launch: str) -> None:
        self._launch = launch
        self._lock = threading.Lock()
        self._pages: OrderedDict[Hashable, LivePage] = OrderedDict()
        self._numbers = itertools.count(1)

    def page(self, key: Hashable) -> LivePage:
        """`key` holds all that sets one viewer's page apart from another's."""
        with self._lock:
            if key not in self._pages:
                self._pages[key] = LivePage(self._new_name)
            self._pages.move_to_end(key)
            if len(self._pages) > _PAGES_KEPT:
                self._pages.popitem(last=False)
            return self._pages[key]

    def _new_name(self) -> str:
        return f"{self._launch}-{next(self._numbers)}"
