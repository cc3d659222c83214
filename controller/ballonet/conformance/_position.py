"""A place in a game, with the steps that lead to it, and what a check raises there."""

import reprlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ballonet.errors import Rejected
from ballonet.rules import engine
from ballonet.rules.dice import Answer
from ballonet.rules.engine import Outcome
from ballonet.rules.game import AnyGame
from ballonet.rules.offers import Briefing
from ballonet.rules.state import AnyState
from ballonet.rules.step import Step, read_dice
from ballonet.rules.table import Source
from ballonet.session.match import opening
from ballonet.session.rolling import Tape
from ballonet.session.scenario import Scenario

NEXT_TURN = Step("next_turn")

#: Whether a risk came about, given the craft before and after a turn.
Happened = Callable[[Any, Any], bool]


class Fault(Exception):
    """A check has failed. Its message is for the game's author."""

    def __init__(self, message: str, *then: Step) -> None:
        super().__init__(message)
        #: The steps that show it, after those of the position that was checked.
        self.then = then


class Crash(Exception):
    """A step raised something that is no refusal. That is the `__cause__`."""

    def __init__(self, *steps: Step) -> None:
        super().__init__(steps[-1].do)
        #: From the opening.
        self.steps = steps


def with_dice(step: Step, rolled: Mapping[str, Answer]) -> Step:
    return replace(step, dice=read_dice({name: list(each.faces) for name, each in rolled.items()}))


@dataclass(frozen=True, eq=False)
class Position:
    scenario: Scenario
    #: Of the last step, or of the opening.
    outcome: Outcome
    #: The author's tests for his `risks`, by label.
    happened: Mapping[str, Happened]
    before: "Position | None" = None
    #: Each has the dice that it rolled, so that it means the same when another is left out.
    steps: tuple[Step, ...] = ()
    #: It seeds the next roll. A shortened game keeps the long one's, and so meets the same dice.
    number: int = 0

    @classmethod
    def opening(cls, scenario: Scenario, happened: Mapping[str, Happened]) -> "Position":
        return cls(scenario, opening(scenario), happened)

    @property
    def game(self) -> AnyGame:
        return self.scenario.game

    @property
    def state(self) -> AnyState:
        return self.outcome.state

    @cached_property
    def cards(self) -> dict[str, Briefing]:
        """They are made from a copy, so that one which changes it misleads no other check."""
        state = self.copy_of_state()
        return {name: Briefing(self.game, state, name) for name in state.craft}

    def copy_of_state(self) -> AnyState:
        return self.game.state.model_validate(self.state.model_dump())

    def history(self) -> list["Position"]:
        """From the opening to here."""
        found = [self]
        while found[-1].before:
            found.append(found[-1].before)
        return found[::-1]

    @property
    def seed(self) -> str:
        return f"{self.scenario.seed} {self.number}"

    def tape(self, step: Step) -> Tape:
        return Tape(self.seed, step.dice)

    def then(self, step: Step, source: Source | None = None) -> "Position":
        """Raises `Rejected` if the rules refuse the step, and `Crash` if they fail."""
        tape = self.tape(step)
        try:
            outcome = engine.run(self.game, self.state, step, source or tape)
        except Rejected:
            raise
        except Exception as error:
            raise Crash(*self.steps, with_dice(step, tape.answers)) from error
        steps = (*self.steps, with_dice(step, outcome.answers))
        return replace(self, outcome=outcome, before=self, steps=steps, number=self.number + 1)

    def if_allowed(self, step: Step, source: Source | None = None) -> "Position | None":
        try:
            return self.then(step, source)
        except Rejected:
            return None

    @cached_property
    def next_turn(self) -> "Position | None":
        return self.if_allowed(NEXT_TURN)


def told(outcome: Outcome) -> dict[str, Any]:
    """All that a command gives: the state, the events and the reply."""
    events = {str(n): line.event.written() for n, line in enumerate(outcome.log, 1)}
    return outcome.state.model_dump() | {"event": events, "answer": outcome.reply}


def _differences(one: Any, other: Any, path: str) -> Iterator[str]:
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            yield from _differences(one.get(key), other.get(key), f"{path}.{key}".lstrip("."))
    elif one != other:
        yield f"{path} is {reprlib.repr(other)} in place of {reprlib.repr(one)}"


def require_same(expected: Any, found: Any, trouble: str, advice: str, *then: Step) -> None:
    """Raise a `Fault` that names the first difference, if there is one."""
    if expected != found:
        raise Fault(f"{trouble}: {next(_differences(expected, found, ''))}. {advice}", *then)
