"""Where a craft's coming move may take it, and what the latest command fired at."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ballonet.rules.geometry import height, inches
from ballonet.rules.ground import events
from ballonet.rules.ground.features import Feature
from ballonet.rules.ground.paths import Prospect
from ballonet.rules.log import Line
from ballonet.rules.state import AnyState
from ballonet.rules.text import Text, phrase
from ballonet.session.settings import Point
from ballonet_web.pages.ground import figures

#: More dots than this would run together, and every one is sent to every phone.
_MOST_DOTS = 12


@dataclass(frozen=True)
class Fan:
    #: The points of the least shape that holds every leg.
    shadow: str
    #: The likeliest places to end, each with its chance.
    ends: tuple[tuple[float, float, float], ...]
    start: Point


def _turns_left(a: Point, b: Point, c: Point) -> bool:
    return (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])


def _hull(points: Iterable[Point]) -> list[Point]:
    """Andrew's monotone chain."""
    ordered, hull = sorted(set(points)), []
    for run in (ordered, ordered[::-1]):
        half: list[Point] = []
        for point in run:
            while len(half) > 1 and not _turns_left(half[-2], half[-1], point):
                half.pop()
            half.append(point)
        hull += half[:-1]
    return hull


def fan_of(prospects: Sequence[Prospect]) -> Fan | None:
    """None if it will stay over the same spot."""
    if not any(leg.length for _, leg in prospects):
        return None
    chances: dict[Point, float] = {}
    for chance, leg in prospects:
        end = round(leg.end.x, 1), round(-leg.end.y, 1)
        chances[end] = chances.get(end, 0) + chance
    first = prospects[0].leg.start
    start = round(first.x, 1), round(-first.y, 1)
    likeliest = sorted(chances, key=lambda end: -chances[end])[:_MOST_DOTS]
    return Fan(
        shadow=" ".join(figures(*point) for point in _hull([start, *chances])),
        ends=tuple((*end, round(chances[end], 2)) for end in likeliest),
        start=start,
    )


@dataclass(frozen=True)
class Outlook:
    """A coming move, in words."""

    name: str
    move: Text
    #: Each feature that it may cross at any height, with the chance. The likeliest is first.
    crossings: tuple[tuple[str, float], ...] = ()
    #: It will move, and cross nothing.
    is_clear: bool = False


def _between(lengths: Sequence[float], word: Callable[[float], Text] = inches) -> Text:
    least, most = round(min(lengths), 1), round(max(lengths), 1)
    return word(most) if least == most else phrase("{} to {}", word(least), word(most))


def outlook_of(name: str, prospects: Sequence[Prospect], features: Iterable[Feature]) -> Outlook:
    lengths = [leg.length for _, leg in prospects]
    heights = _between([leg.end.altitude for _, leg in prospects], height)
    if not any(lengths):
        return Outlook(name, phrase("{} will not move across the table.", name))
    crossings = []
    for feature in features:
        chance = round(sum(chance for chance, leg in prospects if leg.over(feature)), 6)
        if chance and not feature.destroyed:
            crossings.append((feature.name, min(chance, 1)))
    crossings.sort(key=lambda crossing: -crossing[1])
    move = phrase("{} will move {}, and end at a height of {}.", name, _between(lengths), heights)
    return Outlook(name, move, tuple(crossings), is_clear=not crossings)


@dataclass(frozen=True)
class Strike:
    """A shot, or a bomb's burst."""

    #: Where it was fired from. A burst has no such place.
    start: Point | None
    end: Point
    hit: bool


def _place_of(name: object, state: AnyState) -> Point | None:
    if name in state.craft:
        x, y = state.craft[str(name)].x, state.craft[str(name)].y
    elif name in state.ground:
        x, y = state.ground[str(name)].centre
    else:
        return None
    return round(x, 2), round(-y, 2)


def strikes_in(lines: Iterable[Line], state: AnyState) -> tuple[Strike, ...]:
    strikes = []
    for event in (line.event for line in lines):
        if events.GUN_FIRED.matches(event):
            start, end = _place_of(event.craft, state), _place_of(event.values["at"], state)
            if start and end:
                strikes.append(Strike(start, end, hit=bool(event.values["hits"])))
        elif events.FEATURE_HIT.matches(event):
            end = _place_of(event.values["feature"], state)
            if end:
                strikes.append(Strike(None, end, hit=True))
    return tuple(dict.fromkeys(strikes))
