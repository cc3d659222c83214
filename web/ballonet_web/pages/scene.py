"""A game, arranged for drawing."""

from collections.abc import Sequence
from dataclasses import dataclass

from ballonet.rig.status import RigStatus, StandStatus
from ballonet.rules.offers import Briefing, Offer
from ballonet.rules.pose import CraftPose
from ballonet.rules.table import Line
from ballonet.session import history
from ballonet.session.match import Match
from ballonet.session.settings import Settings
from ballonet_web.pages.model import MatchModel

COLOURS = 8


@dataclass(frozen=True)
class Row:
    """One row of a craft's buttons."""

    caption: str
    offers: Sequence[Offer]

    @property
    def wide(self) -> bool:
        """Orders and attacks speak for themselves, so they fill the row and it has no caption."""
        return all(offer.action.role in ("order", "attack") for offer in self.offers)

    def title_of(self, offer: Offer) -> str:
        """What a line of odds calls one of its buttons."""
        if offer.action.role == "order":
            return offer.action.label
        return f"{self.caption} {offer.action.label}"


@dataclass(frozen=True)
class Flyer:
    _match: Match
    pose: CraftPose
    number: int
    stand: StandStatus | None
    #: The stand's place in the rig, under which the pulse gives its moving height.
    stand_index: int | None
    slide: history.Slide | None
    track: Sequence[history.Point]
    on_table: bool

    @property
    def name(self) -> str:
        return self.pose.name

    @property
    def colour(self) -> str:
        return f"c{self.number % COLOURS}"

    @property
    def briefing(self) -> Briefing:
        return self._match.briefing(self.name)

    @property
    def by_hand(self) -> bool:
        return self.stand is None or self.stand.by_hand

    @property
    def parking(self) -> str:
        """What its stand is doing, as the end of "… has left the table"."""
        if self.stand is None:
            return ""
        if self.stand.hindrance:
            return f", and its stand {self.stand.hindrance}"
        return ", and its stand is parked" if self.stand.arrived else ". Hands off while it parks"

    def _offers(self, *, referee: bool) -> list[Offer]:
        return [offer for offer in self.briefing.offers if referee or offer.for_players]

    def rows(self, *, referee: bool) -> list[Row]:
        rows: dict[str, list[Offer]] = {}
        for offer in self._offers(referee=referee):
            if offer.action.row:
                rows.setdefault(offer.action.row, []).append(offer)
        return [Row(caption, offers) for caption, offers in rows.items()]

    def more(self, *, referee: bool) -> list[Offer]:
        """The offers that are in no row."""
        return [offer for offer in self._offers(referee=referee) if not offer.action.row]


@dataclass(frozen=True)
class Scene:
    match: MatchModel
    flyers: Sequence[Flyer]
    settings: Settings
    #: Each recent command's sentences, newest first, and whether it has been undone.
    log: Sequence[tuple[list[Line], bool]]
    ceiling: float
    #: The rig is showing this game, so the pictures follow the rig.
    live: bool

    @property
    def wind(self) -> str:
        return self.match.game.describe_wind(self.match.state.wind)

    @property
    def latest(self) -> list[Line]:
        return self.log[0][0]

    @property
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
            places.append((x, y, row))
        return places

    def colour(self, name: str | None) -> str:
        return next((flyer.colour for flyer in self.flyers if flyer.name == name), "")


def scene(match: Match, settings: Settings, rig: RigStatus | None, ceiling: float) -> Scene:
    slides, tracks = history.slides(match.recent), history.tracks(match.recent)
    stands = {stand.craft: (stand, n) for n, stand in enumerate(rig.stands)} if rig else {}
    flyers = []
    for number, pose in enumerate(match.pose.craft):
        stand, index = stands.get(pose.name, (None, None))
        slide, track = slides.get(pose.name), tracks.get(pose.name, [])
        flyers.append(
            Flyer(match, pose, number, stand, index, slide, track, settings.on_table(pose))
        )
    undone = history.struck_out(match.recent)
    log = [(lines, entry.id in undone) for entry, lines in match.told]
    return Scene(MatchModel.of(match), flyers, settings, log, ceiling, live=rig is not None)
