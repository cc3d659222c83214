"""Where each craft's stand is on the table, and so how it must be slid.

Nothing senses a stand's place. Unless it is ticked off a list (`chores.py`), a slide counts as made
if it was on show when the next command came. Otherwise the next one starts where it did.
"""

import math
import threading
from collections.abc import Mapping
from dataclasses import dataclass

from ballonet.journal import Entry
from ballonet.rig import Rig
from ballonet.rules.geometry import bearing
from ballonet.rules.running import is_already_there
from ballonet.rules.step import read_step
from ballonet.session.changes import Committed
from ballonet.session.match import Match
from ballonet.session.session import Session
from ballonet.session.settings import Point, Settings
from ballonet.session.view import View

#: A slide shorter than this is not worth a hand on the table.
_LEAST_SLIDE = 0.05
#: A referee who takes back several commands slides at the end, unless he pauses for this long.
_PAUSE_IN_UNDOING_S = 20.0


@dataclass(frozen=True)
class Slide:
    start: Point
    distance: float
    toward: float


@dataclass(frozen=True)
class Placing:
    """What a hand must do with one stand."""

    place: Point
    #: None if there is no telling where the stand is, or it should be there already.
    slide: Slide | None

    @classmethod
    def between(cls, start: Point | None, goal: Point) -> "Placing":
        if start is None or is_same_place(start, goal):
            return cls(goal, None)
        east, north = goal[0] - start[0], goal[1] - start[1]
        return cls(goal, Slide(start, math.hypot(east, north), bearing(east, north)))


def is_same_place(one: Point | None, other: Point) -> bool:
    return one is not None and math.dist(one, other) < _LEAST_SLIDE


@dataclass
class _Stand:
    #: Where it was before its latest slide. None is unknown.
    start: Point | None = None
    #: Where its craft is. None is off the table, where no stand is slid.
    goal: Point | None = None
    #: Its card says where it belongs.
    asked: bool = False
    #: When the card shows that, which it does not while the stand is moving.
    shown_from: float = math.inf
    #: It is taken to be at its goal.
    slid: bool = False

    def send_to(self, goal: Point | None, *, new_turn: bool) -> None:
        moved = goal != self.goal
        if self.slid and self.goal is not None and (moved or new_turn):
            self.start, self.asked = self.goal, False
        if moved:
            self.goal, self.asked, self.shown_from, self.slid = goal, True, math.inf, False

    @property
    def placing(self) -> Placing | None:
        if self.goal is None or not self.asked:
            return None
        return Placing.between(self.start, self.goal)


class _Stands:
    """One game's stands, by their craft."""

    def __init__(self) -> None:
        self.of: dict[str, _Stand] = {}
        self._turn: int | None = None
        self._last_undo_at = -math.inf
        #: By its row, each craft that was dragged on the map to where its model was.
        self._dragged: dict[int, str] = {}

    def note_command(self, row: Entry, now: float) -> None:
        undoing = row.event["step"]["do"] in ("undo", "redo")
        if not (undoing and now - self._last_undo_at < _PAUSE_IN_UNDOING_S):
            for stand in self.of.values():
                stand.slid = stand.shown_from <= now
        self._last_undo_at = now if undoing else -math.inf

    def send_to(self, goals: Mapping[str, Point | None], turn: int) -> None:
        self.of = {name: self.of.get(name) or _Stand() for name in goals}
        for name, stand in self.of.items():
            stand.send_to(goals[name], new_turn=turn != self._turn)
        self._turn = turn

    def note_drag(self, row: Entry) -> None:
        """After `send_to`. The map has followed a model, so the model need not follow the map."""
        step = row.event["step"]
        if step["do"] == "adjust" and is_already_there(read_step(step)):
            name = self._dragged[row.id] = step["craft"]
            if stand := self.of.get(name):
                self.of[name] = _Stand(stand.goal, stand.goal, shown_from=-math.inf, slid=True)
        elif step["do"] in ("undo", "redo"):
            for event in row.event.get("events", ()):
                command = event["values"].get("command", {})
                # The drag may have been a slip, so there is no telling where the model is.
                if stand := self.of.get(self._dragged.get(command.get("revision"), "")):
                    stand.start = None

    def placings(self) -> dict[str, Placing]:
        return {name: placing for name, stand in self.of.items() if (placing := stand.placing)}

    @classmethod
    def from_rows(cls, match: Match, settings: Settings, now: float = 0) -> "_Stands":
        """Rows hold no times, so every slide in them is taken to have been on show."""
        # They hold no ropes either. A craft that has one now most likely had it then.
        anchors = {pose.name: pose.anchor for pose in match.pose.craft}
        stands = cls()
        for row in match.recent:
            if row.event["step"]["do"] == "reopen":
                stands = cls()
            stands.note_command(row, now)
            places = row.event["places"].items()
            goals = {n: settings.stand_place((x, y), anchors.get(n)) for n, (x, y, _) in places}
            stands.send_to(goals, row.event["turn"])
            stands.note_drag(row)
            for stand in stands.of.values():
                stand.shown_from = now
        return stands


def placings_in(match: Match, settings: Settings) -> dict[str, Placing]:
    """For a game that is only watched: a replay, or the display loop's."""
    return _Stands.from_rows(match, settings.for_game(match.state)).placings()


class Slides:
    """Follows the game on the table. Any thread may call `catch_up`."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._lock = threading.Lock()
        self._view = view = session.view
        self._stands = _Stands()
        if view.match:
            self._stands = _Stands.from_rows(view.match, view.in_force, session.clock())
        self._placings = self._stands.placings()
        # A command may come while no page is open.
        session.subscribe(self._hear)

    def _hear(self, committed: Committed) -> None:
        self.catch_up()

    def catch_up(self) -> tuple[View, Mapping[str, Placing]]:
        """The latest view, and what it asks of the players' hands."""
        with self._lock:
            now, view = self._session.clock(), self._session.view
            if view is not self._view:
                self._follow(self._view, view, now)
                self._view, self._placings = view, self._stands.placings()
            # Until the rig has been told of this view, a stand that will move still looks at rest.
            if self._session.owner.staged is view:
                self._note_arrivals(now)
            return view, self._placings

    def _note_arrivals(self, now: float) -> None:
        """They are foretold, since nothing need look again before the next command."""
        waiting = {name: stand for name, stand in self._stands.of.items() if stand.shown_from > now}
        if waiting:
            to_go_s = _seconds_to_rest(self._session.rig)
            for name, stand in waiting.items():
                stand.shown_from = now + to_go_s.get(name, 0)

    def _follow(self, before: View, view: View, now: float) -> None:
        match, settings = view.match, view.in_force
        if match is None or before.match is None or before.match.last not in match.recent:
            # Another game has had the stands, or a backup has been restored.
            self._stands = _Stands()
        if match is None:
            return
        if view.revision != before.revision:
            self._stands.note_command(match.last, now)
        for stand, craft in settings.stands.items():
            if craft and before.settings.stands.get(stand) != craft:
                # It has been hung on another stand, which is somewhere else.
                self._stands.of.pop(craft, None)
        goals = {p.name: settings.stand_place((p.x, p.y), p.anchor) for p in match.pose.craft}
        self._stands.send_to(goals, match.state.turn)
        if view.revision != before.revision:
            self._stands.note_drag(match.last)


def _seconds_to_rest(rig: Rig) -> dict[str, float]:
    """For each craft whose stand is moving, or is about to."""
    configs = {stand.name: stand for stand in rig.config.stand}
    seconds = {}
    for stand in rig.status().stands:
        config = configs.get(stand.name)
        if config and stand.craft and not stand.at_rest:
            to_go_mm = abs(stand.target_mm - (stand.position_mm or 0))
            seconds[stand.craft] = to_go_mm / config.speed_mm_s + config.ramp_s
    return seconds
