"""The table at one moment, as the pages draw it."""

import json
from dataclasses import dataclass, replace
from functools import cached_property

from ballonet.rig.driver import StandState
from ballonet.rig.status import RigStatus, StandStatus
from ballonet.session.match import Match
from ballonet.session.session import Session
from ballonet.session.view import View
from ballonet_web.pages.model import TableModel
from ballonet_web.pages.scene import Scene, scene


@dataclass(frozen=True)
class Outline:
    """All that the game's pages are rendered from. No stand's motion alters it, nor line noise."""

    view: View
    table: TableModel
    rig: RigStatus
    looped: Match | None
    replayed: Match | None

    @cached_property
    def game_scene(self) -> Scene | None:
        match, settings = self.view.match, self.view.settings
        if match is None:
            return None
        return scene(match, settings, None if self.looped else self.rig, settings.display_ceiling)

    @cached_property
    def screen_scene(self) -> Scene | None:
        settings = self.view.settings
        if match := self.looped:
            return scene(match, settings, self.rig, match.scenario.display_ceiling)
        if match := self.replayed:
            return scene(match, settings, None, match.scenario.display_ceiling)
        return self.game_scene


@dataclass(frozen=True, eq=False)
class Snapshot:
    #: The count of changes, read first: a snapshot may be newer than it says, and never older.
    edition: int
    outline: Outline
    rig: RigStatus

    @property
    def view(self) -> View:
        return self.outline.view

    @cached_property
    def at_rest(self) -> str:
        """For each stand, as JSON."""
        return json.dumps([stand.at_rest for stand in self.rig.stands])


class Snapshots:
    """While nothing in it changes, every snapshot has the very same outline."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._latest: Snapshot | None = None

    def latest(self) -> Snapshot:
        """One for all the open pages, taken at the last change."""
        latest = self._latest
        if latest and latest.edition == self._session.changes.count:
            return latest
        return self.take()

    def take(self) -> Snapshot:
        session, before = self._session, self._latest
        edition, view, rig = session.changes.count, session.view, session.rig.status()
        loop, table = session.owner.loop, TableModel.of(session, view, rig)
        looped = loop.match if loop else None
        outline = Outline(view, table, _without_motion(rig), looped, session.replayer.match)
        if before and before.outline == outline:
            outline = before.outline
        self._latest = taken = Snapshot(edition, outline, rig)
        return taken


def _without_motion(rig: RigStatus) -> RigStatus:
    stands = tuple(_stand_without_motion(stand) for stand in rig.stands)
    pointer = replace(rig.pointer, toward=0, strength=0)
    return replace(rig, stands=stands, pointer=pointer, settled=False, links=())


def _stand_without_motion(stand: StandStatus) -> StandStatus:
    known = stand.position_mm is not None
    return replace(
        stand,
        position_mm=0 if known else None,
        altitude=0 if known else None,
        state=StandState.STILL if known else stand.state,
        at_rest=False,
        arrived=False,
        switch_open=None,
    )
