"""Runs one command against a copy of the state. `registry.py` lists the commands."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ballonet.errors import Malformed, Refused, require
from ballonet.reading import echo, parse, suggest
from ballonet.reading.mistakes import Mistaken, mistakes_under
from ballonet.rules import turn
from ballonet.rules.dice import Answer
from ballonet.rules.game import AnyGame
from ballonet.rules.ground import laying
from ballonet.rules.prose import find_lengths
from ballonet.rules.registry import BUILT_IN, OF_THE_GROUND, Command, command_names, find_command
from ballonet.rules.running import Run, find_craft, perform
from ballonet.rules.state import AnyState, Wind, is_derived
from ballonet.rules.step import Step
from ballonet.rules.table import Line, Source
from ballonet.rules.text import Text
from ballonet.rules.verbs import Reply

__all__ = [
    "TABLE_WIDE",
    "Outcome",
    "begin",
    "command_names",
    "find_craft",
    "is_derived",
    "is_for_players",
    "is_question",
    "perform",
    "run",
]

#: The built-in commands that name no craft. A game may have more: ask `find_command`.
TABLE_WIDE = frozenset(
    name for name, command in (BUILT_IN | OF_THE_GROUND).items() if command.table_wide
)
_PAST_A_LIMIT = "That goes past a limit"


@dataclass(frozen=True)
class Outcome:
    state: AnyState
    reply: Reply
    log: list[Line]
    answers: Mapping[str, Answer]
    #: The places in `log` that tell a secret order. None if the command gave none.
    secret_lines: Collection[int] | None = None


def is_question(game: AnyGame, do: str) -> bool:
    command = find_command(game, do)
    return command is not None and command.question


def is_for_players(game: AnyGame, do: str) -> bool:
    """Whether a player may give this command for his own craft."""
    command = find_command(game, do)
    return command is not None and command.for_players


def _storable(game: AnyGame, state: AnyState) -> AnyState:
    """What would not load again must never reach the journal."""
    try:
        return parse(game.state, state.model_dump(), _PAST_A_LIMIT)
    except Mistaken as error:
        mistake = error.mistake
    # Among several kinds of craft, the first complaint may only be that it is not the first kind.
    for craft in state.craft.values():
        try:
            parse(type(craft), craft.model_dump(), _PAST_A_LIMIT)
        except Mistaken as error:
            mistake = error.mistake.under(label=craft.name)
    raise Malformed(f"{_PAST_A_LIMIT}. {mistake.by_label(metric=False)}")


def _settle(running: Run) -> None:
    for craft in running.state.craft.values():
        running.game.settle(craft, running.table)
    running.scorer.finish_command()


def _finish(running: Run, reply: Reply | None = None) -> Outcome:
    _settle(running)
    state = _storable(running.game, running.state)
    table = running.table
    return Outcome(state, reply or {}, table.log, table.answers, running.secret_lines)


def _note_order(state: AnyState, command: Command, step: Step, turn_before: int) -> None:
    given = set(state.ordered) if state.turn == turn_before else set()
    if command.for_players and command.is_an_order and not command.question:
        given.add(find_craft(state, step.craft).name)
    state.ordered = [name for name in state.craft if name in given]


def run(game: AnyGame, state: AnyState, step: Step, source: Source) -> Outcome:
    """The result of a command. `state` is never changed.

    Raises `Rejected`, or whatever `source` raises when it has no answer.
    """
    command = find_command(game, step.do)
    if command is None:
        known = dict.fromkeys([*(verb.name for verb in game.verbs), *command_names(game)])
        raise Malformed(f"These rules have no command {echo(step.do)}. {suggest(step.do, known)}")
    if command.table_wide and step.craft is not None:
        raise Malformed(f'{step.do} is for the whole table, and takes no "craft".')
    if command.run is None:
        raise Malformed(f"{step.do} needs a game's history, and the engine has only one state.")
    may_be_given = command.question or command.after_the_end or not state.over
    require(may_be_given, "The game is over. The referee can undo the ending, or play on (G11).")
    running = Run(game, state, source)
    reply = command.run(running, step)
    _note_order(running.state, command, step, state.turn)
    outcome = _finish(running, reply)
    if step.do in game.secret_commands(state.house):
        return replace(outcome, secret_lines=range(len(outcome.log)))
    return outcome


def play_turn_in_place(
    game: AnyGame, state: AnyState, source: Source, heeded: Collection[str]
) -> list[Line]:
    """`next_turn` for a game that nobody stores or reads. Returns the heeded events."""
    running = Run(game, state, source, in_place=True)
    running.table.heeded = heeded
    turn.next_turn(running, Step("next_turn"))
    _settle(running)
    return running.table.log


def begin(
    game: AnyGame,
    house: Mapping[str, Any],
    wind: Wind | None,
    craft: Iterable[object],
    source: Source,
    layout: laying.Layout | None = None,
) -> Outcome:
    """The opening of a game. With no wind given, the game rolls one."""
    with mistakes_under("house", label="House rules"):
        state = game.state(house=parse(game.house, dict(house), "house"), wind=wind or Wind())
    running = Run(game, state, source)
    if wind:
        game.check_wind(wind)
    else:
        game.open_wind(running.table)
    for number, setup in enumerate(craft, 1):
        try:
            with mistakes_under("craft", number - 1, label=f"Craft {number}"):
                running.launch(setup, f"craft {number}")
        except Refused as refusal:
            raise Refused(Text(f"craft {number}: ", find_lengths(refusal.reason))) from None
    if layout:
        laying.lay_out(game, running.state, layout)
        for launched in running.state.craft.values():
            game.stand_on_the_map(launched, running.table)
    running.announce_turn()
    return _finish(running)
