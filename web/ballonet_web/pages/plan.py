"""A map with nothing in motion: for setting a table up, for the editor, and for the report."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, get_args

from ballonet.errors import Malformed
from ballonet.reading import find_name, parse
from ballonet.rules.geometry import counted, direction, height, inches
from ballonet.rules.ground.contest import TableSize
from ballonet.rules.ground.features import Feature, FeatureSetup
from ballonet.rules.pose import CraftPose, Shape
from ballonet.rules.state import AnyState, Setup
from ballonet.rules.text import Text, phrase
from ballonet.session.settings import Point, Settings
from ballonet_web.pages import colours, ground, labels, place_words

#: Each piece with its colour, its place on the map and its name.
Marks = list[tuple[CraftPose, str, Point, labels.MapLabel | None]]


@dataclass(frozen=True, eq=False)
class Plan:
    #: For the table's size.
    settings: Settings
    features: Sequence[Feature]
    #: Each with its colour.
    craft: Sequence[tuple[CraftPose, str]]
    side_colours: Mapping[str, str]

    @classmethod
    def of(cls, state: AnyState, poses: Sequence[CraftPose], settings: Settings) -> "Plan":
        numbers = colours.liveries_in(state)
        craft = [(pose, colours.colour_of(numbers[pose.name])) for pose in poses]
        features = list(state.ground.values())
        return cls(settings.for_game(state), features, craft, colours.of_sides_in(state))

    @cached_property
    def ground(self) -> ground.Ground:
        width, depth = self.settings.table_width, self.settings.table_depth
        return ground.drawn(self.features, self.side_colours, width, depth)

    @cached_property
    def key(self) -> tuple[tuple[str, str], ...]:
        """The sides that hold some of the ground, with their colours."""
        held = {feature.side for feature in self.features}
        return tuple((side, colour) for side, colour in self.side_colours.items() if side in held)

    @cached_property
    def marks(self) -> Marks:
        table, names, pieces = self.settings, [], []
        short = labels.for_the_map(tuple(pose.name for pose, _ in self.craft))
        for (pose, _), name in zip(self.craft, short, strict=True):
            x, y = table.nearest_on_table((pose.x, pose.y))
            pieces.append((round(x, 2), round(-y, 2)))
            names.append(name if table.on_table(pose) else f"{name} (off)")
        size = table.table_width, table.table_depth
        placed = labels.on_the_map(names, pieces, *size, self.ground.labels)
        return [
            (pose, colour, piece, label)
            for (pose, colour), piece, label in zip(self.craft, pieces, placed, strict=True)
        ]

    @property
    def pieces(self) -> list[dict[str, Any]]:
        """What static/layout.js may pick up. A craft that has left the table is at its edge."""
        keys = {"name", "kind", "x", "y", "x2", "y2", "radius"}
        features = [feature.model_dump(include=keys) for feature in self.features]
        craft = [
            {"name": pose.name, "kind": "craft", "x": x, "y": -y}
            for pose, _, (x, y), _ in self.marks
        ]
        return features + craft

    @cached_property
    def places(self) -> tuple[tuple[str, Text, Text], ...]:
        """For a tape measure: each one's name, what it is, and where it goes."""
        rows = [
            (feature.name, _what_it_is(feature), _where_it_lies(feature, self.settings))
            for feature in self.features
        ]
        for pose, _ in self.craft:
            what = phrase("At {}", height(pose.altitude)) if pose.altitude else Text("Landed")
            if pose.heading is not None:
                what = phrase("{}, heading {}", what, direction(pose.heading))
            rows.append((pose.name, what, place_words.from_edges((pose.x, pose.y), self.settings)))
        return tuple(rows)

    @cached_property
    def brief_places(self) -> tuple[tuple[str, Text], ...]:
        """The same in a line each, for the big screen."""
        rows = []
        for feature in self.features:
            where = place_words.briefly((feature.x, feature.y), self.settings)
            if feature.far_end != (feature.x, feature.y):
                end = place_words.briefly(feature.far_end, self.settings)
                where = phrase("{} to {}", where, end)
            rows.append((feature.name, where))
        for pose, _ in self.craft:
            rows.append((pose.name, place_words.briefly((pose.x, pose.y), self.settings)))
        return tuple(rows)


def _what_it_is(feature: Feature) -> Text:
    what = feature.kind.capitalize()
    if feature.kind == "hill":
        what += f" of {counted(feature.contours, 'contour')}"
    if feature.side:
        what += f" ({feature.side})"
    across = "across" if feature.far_end == (feature.x, feature.y) else "wide"
    return phrase("{}, {} {}", what, inches(2 * feature.radius), across)


def _where_it_lies(feature: Feature, settings: Settings) -> Text:
    start = place_words.from_edges((feature.x, feature.y), settings)
    if feature.far_end == (feature.x, feature.y):
        return start
    end = place_words.from_edges(feature.far_end, settings)
    return phrase("One end {}. The other {}", start, end)


def _sketched_features(written: Sequence[Mapping[str, Any]]) -> Iterator[Feature]:
    """One with a mistake in it is drawn from its place alone, if that can be read."""
    for entry in written:
        named = {**entry, "name": entry.get("name") or "?"}
        place = {key: named[key] for key in ("name", "kind", "x", "y") if key in named}
        for fields in (named, place):
            with suppress(Malformed):
                yield Feature(**parse(FeatureSetup, fields, "ground").model_dump())
                break


def _sketched_craft(entry: Mapping[str, Any]) -> CraftPose | None:
    place = {key: entry[key] for key in ("x", "y") if key in entry}
    try:
        setup = parse(Setup, {"name": entry.get("name") or "?", **place}, "craft")
    except Malformed:
        return None
    pose, heading = CraftPose(setup.name, 0, setup.x, setup.y), entry.get("heading")
    if entry.get("kind") in get_args(Shape):
        pose = replace(pose, shape=entry["kind"])
    return replace(pose, heading=heading) if isinstance(heading, int | float) else pose


def sketch(
    features: Sequence[Mapping[str, Any]],
    craft: Sequence[Mapping[str, Any]],
    table: object,
    settings: Settings,
) -> Plan:
    """As much as can be drawn of a scenario that is half written. Saving it names its mistakes."""
    with suppress(Malformed):
        size = parse(TableSize, table, "table") if table else settings.size
        settings = settings.with_size(size)
    poses, sides = [], []
    for number, entry in enumerate(craft):
        if pose := _sketched_craft(entry):
            poses.append(pose)
            sides.append((str(entry.get("side") or pose.name), number))
    drawn = list(_sketched_features(features))
    for feature in drawn:
        if feature.side:
            feature.side = find_name(feature.side, dict(sides)) or feature.side
    painted = list(zip(poses, map(colours.colour_of, colours.liveries(sides)), strict=True))
    return Plan(settings, drawn, painted, colours.of_sides(sides, (each.side for each in drawn)))
