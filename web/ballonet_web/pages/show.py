"""The data from which static/show/game/ draws the big screen's picture."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ballonet.rules.ground import sides
from ballonet.rules.ground.features import Feature
from ballonet.rules.pose import Bar
from ballonet_web.pages import colours
from ballonet_web.pages.cues import cues_of
from ballonet_web.pages.ground import Lie
from ballonet_web.pages.model import TableModel
from ballonet_web.pages.scene import Flyer, Scene
from ballonet_web.units import brief_altitude

Data = dict[str, Any]

_PLACES_IN_A_TRAIL = 6
#: With more craft than this, their name plates must be smaller.
_MOST_WITH_HEIGHTS = 6


@dataclass(frozen=True)
class Show:
    """Each item goes on a line of its own, so that a page is sent only those that change."""

    setting: Data
    craft: list[Data]
    features: list[Data]
    #: The recent commands, oldest first. A page may skip revisions, and must miss no moment.
    commands: list[Data]

    @classmethod
    def of(cls, scene: Scene, table: TableModel, restores: int) -> "Show":
        state = scene.match.state
        side_colours = colours.of_sides_in(state)
        setting = {
            "game": _game_key(scene, table, restores),
            "width": scene.settings.table_width,
            "depth": scene.settings.table_depth,
            "ceiling": scene.ceiling,
            "wind": {"toward": state.wind.toward, "strength": round(scene.wind_strength, 2)},
        }
        return cls(
            setting=setting,
            craft=[_craft(flyer, scene, table) for flyer in scene.flyers],
            features=[_feature(feature, side_colours) for feature in state.ground.values()],
            commands=_commands(scene),
        )


def _game_key(scene: Scene, table: TableModel, restores: int) -> str:
    """Revisions can be compared only while this stays the same."""
    if table.loop:
        # Every game of the loop has the same number, and a seed of its own.
        return f"loop {scene.match.scenario.seed}"
    return f"{'replay' if table.replaying else 'game'} {scene.match.number} {restores}"


def height_in_words(flyer: Flyer, table: TableModel) -> str:
    pose = flyer.pose
    if pose.wrecked:
        return "wrecked"
    # Nobody slides the stands in the display loop, so there no craft leaves the table.
    if not flyer.on_table and not table.loop:
        return "off table"
    return brief_altitude(pose.altitude) if pose.altitude else "landed"


def _note(flyer: Flyer, scene: Scene, table: TableModel) -> str:
    """Under its name."""
    if flyer.pose.wrecked:
        return height_in_words(flyer, table)
    words = []
    if len(scene.flyers) <= _MOST_WITH_HEIGHTS or not (flyer.on_table or table.loop):
        words.append(height_in_words(flyer, table))
    side = sides.side_of(scene.match.state.craft[flyer.name])
    if side != flyer.name:
        words.append(side)
    is_the_real_game = not table.loop and not table.replaying
    if is_the_real_game and flyer.name in table.seating.computers:
        words.append("computer")
    elif is_the_real_game and table.seating.is_played(flyer.name):
        words.append(table.player_names.get(table.seating.players[flyer.name], "player"))
    return " · ".join(words)


def _bars(flyer: Flyer, scene: Scene) -> tuple[Bar, ...]:
    """In a crowded sky, a name plate has room for only the first."""
    bars = flyer.pose.bars
    return bars if len(scene.flyers) <= _MOST_WITH_HEIGHTS else bars[:1]


def _stand_to_follow(flyer: Flyer, table: TableModel) -> int | None:
    """None if the stand's height is unknown, or cannot be the craft's."""
    stand = flyer.stand
    if stand is None or stand.by_hand or stand.limit or stand.hindrance or table.awaiting_home:
        return None
    return stand.index


def _craft(flyer: Flyer, scene: Scene, table: TableModel) -> Data:
    pose = flyer.pose
    balloon = "gas" if pose.gas else "hot-air"
    return {
        "name": pose.name,
        "note": _note(flyer, scene, table),
        "number": flyer.livery,
        "shape": balloon if pose.shape == "balloon" else pose.shape,
        "x": round(pose.x, 1),
        "y": round(pose.y, 1),
        "altitude": round(pose.altitude, 2),
        "stand": _stand_to_follow(flyer, table),
        "path": flyer.path[-_PLACES_IN_A_TRAIL:],
        "heading": pose.heading,
        "anchor": pose.anchor,
        "health": None if pose.health is None else round(pose.health, 2),
        "bars": [(bar.name, bar.value, round(bar.share, 2)) for bar in _bars(flyer, scene)],
        "wrecked": pose.wrecked,
        "burning": pose.burning,
        "inflated": pose.inflated,
    }


def _feature(feature: Feature, side_colours: Mapping[str, str]) -> Data:
    lie = Lie.of(feature, side_colours)
    health = max(1 - feature.hits / feature.strength, 0) if feature.strength else None
    return {
        "name": feature.name,
        "kind": feature.kind,
        "picture": lie.picture,
        "start": (feature.x, feature.y),
        "end": feature.far_end,
        "radius": feature.radius,
        "contours": lie.contours,
        "number": int(lie.colour.removeprefix("c")) if lie.colour else None,
        "hits": feature.hits,
        "health": health,
        "destroyed": feature.destroyed,
    }


def _commands(scene: Scene) -> list[Data]:
    commands = []
    for revision, (lines, undone) in zip(scene.revisions, scene.log, strict=True):
        cues = [] if undone else cues_of([line.event for line in lines if not line.faces])
        commands.append({"id": revision, "undone": undone, "cues": cues})
    return commands[::-1]
