"""Playing random games, making the checks along the way, and shortening whatever fails one."""

import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from ballonet.conformance._checks import CHECKS, CRASHES, NAMES, SCENARIOS, When
from ballonet.conformance._choosing import any_step, straits
from ballonet.conformance._position import Crash, Fault, Happened, Position
from ballonet.conformance._report import Failure
from ballonet.errors import Rejected
from ballonet.rules.step import Step
from ballonet.session import playback
from ballonet.session.scenario import Scenario

#: Of the positions in a game, one in this many has the dear checks made on it.
_SAMPLE_EVERY = 5
#: Shortening stops after this many tries, so that a slow game still gets its report.
_MOST_TRIES = 200
_OURS = Path(__file__).parents[1]

_Test = Callable[[Position], object]


class _Found(NamedTuple):
    check: str
    message: str
    steps: tuple[Step, ...]


def _is_a_games(file: Path) -> bool:
    return file.is_relative_to(_OURS / "games") or not file.is_relative_to(_OURS)


def _traceback(error: BaseException) -> str:
    """From the first line that is the game's own, since the engine's tell its author nothing."""
    frames = traceback.extract_tb(error.__traceback__)
    is_the_games = [_is_a_games(Path(frame.filename)) for frame in frames]
    start = is_the_games.index(True) if any(is_the_games) else -1
    lines = [*traceback.format_list(frames[start:]), *traceback.format_exception_only(error)]
    return "The game raises an exception.\n" + "".join(lines).rstrip()


def _what_failed(check: str, position: Position, error: Exception) -> _Found:
    if isinstance(error, Fault):
        return _Found(check, str(error), (*position.steps, *error.then))
    if isinstance(error, Crash):
        return _Found(CRASHES, _traceback(error.__cause__ or error), error.steps)
    return _Found(CRASHES, _traceback(error), position.steps)


def _try(check: str, test: _Test, position: Position) -> _Found | None:
    try:
        test(position)
    # A game from outside may raise anything.
    except Exception as error:
        return _what_failed(check, position, error)
    return None


def _replayed(opening: Position, steps: Iterable[Step]) -> Position | None:
    """Without a step that is now refused. None if one crashes, which is another failure."""
    position = opening
    try:
        for step in steps:
            position = position.if_allowed(step) or position
    except Crash:
        return None
    return position


def _shortened(check: str, test: _Test, position: Position, found: _Found) -> _Found:
    """Leave out runs of steps, ever shorter, for as long as the same check fails without them."""
    opening, steps = position.history()[0], position.steps
    size, tries = len(steps), 0
    while size and steps and tries < _MOST_TRIES:
        length = len(steps)
        for end in range(length, 0, -size):
            tries += 1
            shorter = _replayed(opening, steps[: max(end - size, 0)] + steps[end:])
            if shorter is None:
                continue
            again = _try(check, test, replace(shorter, number=position.number))
            if again and again.check == found.check:
                steps, found = shorter.steps, again
        if size > 1 or len(steps) == length:
            size //= 2
    return found


def _file(scenario: Scenario, steps: Sequence[Step]) -> str:
    written = [step.written() | ({"dice": step.dice} if step.dice else {}) for step in steps]
    return scenario.model_copy(update={"step": written}).text()


class Search:
    """It keeps the first failure of each check, and makes that check no more."""

    def __init__(self, happened: Mapping[str, Happened]) -> None:
        self._happened = happened
        self.failures: dict[str, Failure] = {}
        self.tried = dict.fromkeys(NAMES, 0)

    def fail(self, check: str, scenario: str, message: str) -> None:
        self.failures.setdefault(check, Failure(check, scenario, message))

    def play_its_own_steps(self, name: str, scenario: Scenario) -> None:
        self.tried[SCENARIOS] += 1
        try:
            for number, played in enumerate(playback.play(scenario, name)):
                for miss in played.misses:
                    self.fail(SCENARIOS, name, f"Its own step {number} goes wrong: {miss}")
        except Rejected as error:
            self.fail(SCENARIOS, name, str(error))
        except Exception as error:
            self.fail(SCENARIOS, name, _traceback(error))

    def play(self, name: str, scenario: Scenario, seed: str, commands: int) -> None:
        """One random game."""
        luck = Random(f"{name} {seed}")
        scenario = scenario.model_copy(update={"seed": luck.randrange(10**6), "step": []})
        try:
            position = Position.opening(scenario, self._happened)
        except Rejected as error:
            self.fail(SCENARIOS, name, str(error))
            return
        except Exception as error:
            self.fail(CRASHES, name, _traceback(error))
            return
        self._check_here(name, position, luck)
        for _ in range(commands):
            if position.state.over:
                break
            after = self._advance(name, position, luck)
            if after is not None:
                position = after
                self._check_here(name, position, luck)
        self._make_checks(name, position, "game")

    def _advance(self, name: str, position: Position, luck: Random) -> Position | None:
        try:
            step = any_step(position, luck)
        except Exception as error:
            self._report(name, CRASHES, _draw_the_cards, position, error)
            return None
        return self._after(name, position, step)

    def _after(self, name: str, position: Position, step: Step) -> Position | None:
        self.tried[CRASHES] += 1
        try:
            return position.if_allowed(step)
        except Crash as error:
            self._report(name, CRASHES, lambda other: other.if_allowed(step), position, error)
            return None

    def _check_here(self, name: str, position: Position, luck: Random) -> None:
        self._make_checks(name, position, "step", "strait")
        if len(position.steps) % _SAMPLE_EVERY or not position.state.craft:
            return
        self._make_checks(name, position, "sample")
        for step in straits(luck.choice(list(position.state.craft.values()))):
            if in_a_strait := self._after(name, position, step):
                self._make_checks(name, in_a_strait, "strait")

    def _make_checks(self, name: str, position: Position, *when: When) -> None:
        for check in CHECKS:
            if check.when in when and check.name not in self.failures:
                try:
                    self.tried[check.name] += check.run(position)
                except Exception as error:
                    self._report(name, check.name, check.run, position, error)

    def _report(
        self, name: str, check: str, test: _Test, position: Position, error: Exception
    ) -> None:
        found = _what_failed(check, position, error)
        if found.check not in self.failures:
            found = _shortened(check, test, position, found)
            file = _file(position.scenario, found.steps)
            self.failures[found.check] = Failure(
                found.check, name, found.message, found.steps, file
            )


def _draw_the_cards(position: Position) -> object:
    return [card.offers for card in position.cards.values()]
