"""Playing a scenario's steps, and checking what it expects."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from ballonet.errors import Rejected
from ballonet.journal import Journal
from ballonet.reading import keyword
from ballonet.rules.geometry import inches
from ballonet.rules.step import Step
from ballonet.rules.text import Text
from ballonet.session.match import Match
from ballonet.session.scenario import Scenario

_TOLERANCE = 0.01 + 1e-9


@dataclass(frozen=True)
class Played:
    #: None for the opening.
    step: Step | None
    printed: dict[str, Any]
    #: Each `expect` that was missed, and any refusal that was not expected.
    misses: list[str]
    #: The log or the refusal, with heights in the game's own measure.
    sentences: Sequence[str] = ()


def misses(expected: Any, actual: Any, where: str = "") -> Iterator[str]:
    """How `actual` falls short of having `expected` as a part."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        spelled = {keyword(key): key for key in actual}
        for key, value in expected.items():
            path = f"{where}.{key}".lstrip(".")
            if (found := key if key in actual else spelled.get(keyword(key))) is None:
                yield f"expected {path}, and there is none"
            else:
                yield from misses(value, actual[found], path)
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for number, pair in enumerate(zip(expected, actual, strict=True), 1):
            yield from misses(*pair, f"{where} {number}")
    elif not _same(expected, actual, where):
        yield f"expected {where} to be {expected!r}, and it is {actual!r}"


def _same(expected: Any, actual: Any, where: str) -> bool:
    if where == "refused" and isinstance(expected, bool):
        return expected == (actual is not None)
    if {type(expected), type(actual)} <= {int, float}:
        return bool(actual - _TOLERANCE <= expected <= actual + _TOLERANCE)
    if isinstance(expected, str) and isinstance(actual, str):
        return keyword(expected) == keyword(actual)
    return type(expected) is type(actual) and bool(expected == actual)


def _worded(match: Match, sentences: Iterable[str]) -> list[str]:
    scale = match.game.height_scale(match.state.house)
    return [s.measured(inches, scale) if scale and isinstance(s, Text) else s for s in sentences]


def play(scenario: Scenario, place: str) -> Iterator[Played]:
    """The opening, then each step. Raises `Malformed` first if the file cannot be used."""
    with closing(Journal()) as journal:
        match = Match.start(journal, scenario, place)
        yield Played(None, match.printed(), [], _worded(match, (line.text for line in match.log)))
        for step, expect in scenario.steps():
            try:
                match = match.play(step)
                printed, told = match.printed(), [line.text for line in match.log]
            except Rejected as refusal:
                printed = replace(match, reply={}, log=()).printed() | {"refused": str(refusal)}
                told = [Text("Refused: ", refusal.reason)]
            missed = list(misses(expect, printed))
            if printed["refused"] and "refused" not in expect:
                missed.insert(0, f"refused: {printed['refused']}")
            yield Played(step, printed, missed, _worded(match, told))
