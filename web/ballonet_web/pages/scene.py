"""A game, arranged for drawing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ballonet.rig.driver import Fault
from ballonet.rig.status import RigStatus, StandStatus
from ballonet.rules.offers import Briefing
from ballonet.rules.pose import CraftPose
from ballonet.rules.table import Line
from ballonet.session import history
from ballonet.session.match import Match
from ballonet.session.settings import Settings
from ballonet_web.pages.model import MatchModel

COLOURS = 8


@dataclass(frozen=True)
class Stand:
    """What is said of a craft's stand, whether or not it is moving."""

    name: str
    #: Its place in the rig, by which the pulse and `by_motion` know it.
    index: int
    by_hand: bool
    target_mm: float
    #: "ceiling" or "floor", if that keeps it from the craft's height.
    limit: str | None
    hindrance: str | None
    #: Its board may yet come back with its height, unless the referee resumes without it.
    awaited: bool

    @classmethod
    def of(cls, stand: StandStatus, index: int, wanted_mm: float, *, stopped: bool) -> "Stand":
        limit = None
        if stand.clipped:
            limit = "ceiling" if stand.target_mm < wanted_mm else "floor"
        return cls(
            name=stand.name,
            index=index,
            by_hand=stand.by_hand,
            target_mm=stand.target_mm,
            limit=limit,
            hindrance=stand.hindrance,
            awaited=stopped and stand.fault == Fault.LINK_LOST and not stand.manual,
        )


@dataclass(frozen=True)
class Flyer:
    pose: CraftPose
    number: int
    stand: Stand | None
    slide: history.Slide | None
    #: Where it has been, as the points of a line on the map.
    track: str
    on_table: bool

    @property
    def name(self) -> str:
        return self.pose.name

    @property
    def colour(self) -> str:
        return f"c{self.number % COLOURS}"

    @property
    def by_hand(self) -> bool:
        return self.stand is None or self.stand.by_hand


@dataclass(frozen=True, eq=False)
class Scene:
    """One is made at each change, and all the pages share it."""

    match: MatchModel
    flyers: Sequence[Flyer]
    briefing: Callable[[str], Briefing]
    settings: Settings
    #: Each recent command's sentences, newest first, and whether it has been undone.
    log: Sequence[tuple[tuple[Line, ...], bool]]
    ceiling: float
    #: The rig is showing this game, so the pictures follow the rig.
    live: bool
    needle_follows_rig: bool

    @cached_property
    def wind(self) -> str:
        return self.match.game.describe_wind(self.match.state.wind)

    @property
    def latest(self) -> Sequence[Line]:
        return self.log[0][0]

    @cached_property
    def story(self) -> list[Line]:
        """The latest sentences that are not rolls: only the dramatic ones, if there are any."""
        told = [line for line in self.latest if not line.faces]
        return [line for line in told if line.moment] or told

    def map_places(self) -> list[tuple[float, float, float]]:
        """Each craft's x and y on the map, and a y for its name that keeps clear of the others."""
        east, south = self.settings.table_width / 2, self.settings.table_depth / 2
        line, reach = east / 10, east / 3
        pieces = [
            (min(max(f.pose.x, -east), east), min(max(-f.pose.y, -south), south))
            for f in self.flyers
        ]
        taken, places = list(pieces), []
        for x, y in pieces:
            rows = [row for n in (1.3, -1.3, 2.4, -2.4) if abs(row := y + n * line) < south] or [y]
            near = [other_y for other_x, other_y in taken if abs(other_x - x) < reach]
            row = next((r for r in rows if all(abs(r - other) > line for other in near)), rows[0])
            taken.append((x, row))
            places.append((round(x, 2), round(y, 2), round(row, 2)))
        return places

    def colour(self, name: str | None) -> str:
        return next((flyer.colour for flyer in self.flyers if flyer.name == name), "")


def scene(match: Match, settings: Settings, rig: RigStatus | None, ceiling: float) -> Scene:
    slides, tracks = history.slides(match.recent), history.tracks(match.recent)
    hung = {stand.craft: index for index, stand in enumerate(rig.stands)} if rig else {}
    flyers = []
    for number, pose in enumerate(match.pose.craft):
        stand = None
        if rig and pose.name in hung:
            index = hung[pose.name]
            wanted_mm = pose.altitude * rig.mm_per_inch
            stand = Stand.of(rig.stands[index], index, wanted_mm, stopped=rig.stopped)
        slide = slides.get(pose.name)
        track = " ".join(f"{east},{-north}" for east, north in tracks.get(pose.name, ()))
        flyers.append(Flyer(pose, number, stand, slide, track, settings.on_table(pose)))
    undone = history.struck_out(match.recent)
    return Scene(
        match=MatchModel.of(match),
        flyers=flyers,
        briefing=match.briefing,
        settings=settings,
        log=[(tuple(lines), entry.id in undone) for entry, lines in match.told],
        ceiling=ceiling,
        live=rig is not None,
        needle_follows_rig=rig is not None and not rig.needs_home,
    )
