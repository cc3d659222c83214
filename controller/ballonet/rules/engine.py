"""Runs one command against a copy of the state. The commands that every game has are here."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from ballonet.errors import Malformed, Refused, require
from ballonet.reading import Model, echo, fold, parse, respell, suggest
from ballonet.rules.dice import Answer
from ballonet.rules.game import AnyGame
from ballonet.rules.state import MAX_CRAFT, AnyState, Craft, Record, Wind
from ballonet.rules.step import Step, read_keys
from ballonet.rules.table import Line, Source, Table
from ballonet.rules.verbs import Reply


@dataclass(frozen=True)
class Outcome:
    state: AnyState
    reply: Reply
    log: list[Line]
    answers: Mapping[str, Answer]


class _Nothing(Model):
    """No fields."""


class _Settings(Model):
    set: Annotated[dict[str, Any], Field(min_length=1)]


def find_craft(state: AnyState, name: str | None) -> Any:
    """The craft of that name, however it is spelled."""
    if name is None:
        raise Malformed('This command needs "craft", the name of a craft.')
    for craft in state.craft.values():
        if fold(craft.name) == fold(name):
            return craft
    raise Refused(f"There is no craft named {echo(name)}. {suggest(name, state.craft)}")


def is_derived(model: type[Record], name: str) -> bool:
    extra = model.model_fields[name].json_schema_extra
    return isinstance(extra, dict) and "derived" in extra


class _Run:
    """One command in progress. Its public methods are the commands that every game has."""

    def __init__(self, game: AnyGame, state: AnyState, source: Source) -> None:
        self.game = game
        self.state = game.state.model_validate(state.model_dump())
        self.table = Table(self.state, source)

    def next_turn(self, step: Step) -> None:
        parse(_Nothing, step.fields, step.do)
        game, state, table = self.game, self.state, self.table
        for craft in state.craft.values():
            if craft.can_move and not craft.moved:
                game.move(craft, table)
                game.settle(craft, table)
        for craft in state.craft.values():
            game.end_turn(craft, table)
            craft.moved = False
        state.turn += 1
        last_wind = state.wind.model_copy()
        if not state.house.steady_wind:
            game.change_wind(table)
        table.say(None, f"Turn {state.turn}. The wind is {game.describe_wind(state.wind)}.")
        for craft in state.craft.values():
            game.start_turn(craft, table, last_wind)

    def move(self, step: Step) -> None:
        parse(_Nothing, step.fields, step.do)
        craft = find_craft(self.state, step.craft)
        require(craft.can_move, f"{craft.name} is wrecked.")
        require(not craft.moved, f"{craft.name} has already moved this turn.")
        self.game.move(craft, self.table)
        craft.moved = True
        if not self.table.log:
            self.table.say(craft, "stays where it is.")

    def set_wind(self, step: Step) -> None:
        self.state.wind = self._changed(self.state.wind, step.fields, step.do)
        self.game.check_wind(self.state.wind)
        self.table.say(
            None, f"The referee sets the wind: {self.game.describe_wind(self.state.wind)}."
        )

    def set_house(self, step: Step) -> None:
        before = self.state.house
        changes = parse(_Settings, step.fields, step.do).set
        self.state.house = self.table.house = self._changed(before, changes, "House rules")
        changed = _differences(before, self.state.house) or "no change"
        self.table.say(None, f"The referee sets the house rules: {changed}.")

    def adjust(self, step: Step) -> None:
        before = find_craft(self.state, step.craft)
        model, place = type(before), f"adjust {before.name}"
        try:
            changes = respell(model, parse(_Settings, step.fields, step.do).set)
        except ValueError as error:
            raise Malformed(f"{place}: {error}") from None
        for name, value in changes.items():
            # TOML has no null, so this is how a scenario clears a field.
            changes[name] = None if value == "none" else value
            require(not is_derived(model, name), f"{name} follows from other fields. Set those.")
        craft = self.state.craft[before.name] = self._changed(before, changes, place)
        changed = _differences(before, craft) or "no change"
        self.game.overridden(craft, self.table, set(changes))
        self.table.say(None, f"The referee adjusts {craft.name}: {changed}.")

    def add_craft(self, step: Step) -> None:
        self.table.say(self._launch(step.fields, step.do), "joins the game.")

    def remove_craft(self, step: Step) -> None:
        parse(_Nothing, step.fields, step.do)
        craft = find_craft(self.state, step.craft)
        del self.state.craft[craft.name]
        self.table.say(craft, "leaves the game.")

    def show(self, step: Step) -> None:
        parse(_Nothing, step.fields, step.do)
        if step.craft is not None:
            find_craft(self.state, step.craft)

    def _launch(self, fields: object, place: str) -> Craft:
        setup = parse(self.game.setup, fields, place)
        taken = any(fold(name) == fold(setup.name) for name in self.state.craft)
        require(not taken, f"There is already a craft named {setup.name}.")
        require(len(self.state.craft) < MAX_CRAFT, f"A game holds at most {MAX_CRAFT} craft.")
        craft: Craft = self.game.launch(setup, self.table)
        self.state.craft[craft.name] = craft
        return craft

    @staticmethod
    def _changed(before: Any, changes: Mapping[str, Any], place: str) -> Any:
        return parse(type(before), {**before.model_dump(), **read_keys(changes, place)}, place)

    def _finish(self, reply: Reply | None = None) -> Outcome:
        for craft in self.state.craft.values():
            self.game.settle(craft, self.table)
        # What would not load again must never reach the journal.
        state = parse(self.game.state, self.state.model_dump(), "That goes past a limit")
        return Outcome(state, reply or {}, self.table.log, self.table.answers)


_OWN: dict[str, Callable[[_Run, Step], None]] = {
    name: handler for name, handler in vars(_Run).items() if not name.startswith("_")
}
#: The commands that are about the whole table, and name no craft.
TABLE_WIDE = frozenset({"next_turn", "set_wind", "set_house", "add_craft", "undo", "redo"})


def _differences(before: Any, after: Any) -> str:
    old, new = before.model_dump(mode="json"), after.model_dump(mode="json")
    shown = {key: f"{v:g}" if isinstance(v, float) else v for key, v in new.items()}
    return ", ".join(f"{key.replace('_', ' ')} {shown[key]}" for key in new if new[key] != old[key])


def is_question(game: AnyGame, do: str) -> bool:
    return do == "show" or any(verb.question and verb.name == do for verb in game.verbs)


def is_for_players(game: AnyGame, do: str) -> bool:
    """Whether a player may give this command for his own craft."""
    return do in ("move", "show") or any(not v.referee and v.name == do for v in game.verbs)


def command_names(game: AnyGame) -> list[str]:
    return list(dict.fromkeys([*_OWN, "undo", "redo", *(verb.name for verb in game.verbs)]))


def perform(game: AnyGame, craft: Craft, table: Table[Any], step: Step) -> Reply | None:
    """Run one of the game's own commands, in place."""
    verb = game.verbs.find(step.do, craft)
    fields = verb.read(step.fields)
    require(verb.wrecks_too or not craft.wrecked, f"{craft.name} is wrecked.")
    return verb.handler(craft, table, **fields)


def run(game: AnyGame, state: AnyState, step: Step, source: Source) -> Outcome:
    """The result of a command. `state` is never changed.

    Raises `Rejected`, or whatever `source` raises when it has no answer.
    """
    if step.do in TABLE_WIDE and step.craft is not None:
        raise Malformed(f'{step.do} is for the whole table, and takes no "craft".')
    running = _Run(game, state, source)
    if step.do in _OWN:
        _OWN[step.do](running, step)
        return running._finish()
    game.verbs.named(step.do, *command_names(game))
    craft = find_craft(running.state, step.craft)
    return running._finish(perform(game, craft, running.table, step))


def begin(
    game: AnyGame,
    house: Mapping[str, Any],
    wind: Wind | None,
    craft: Iterable[object],
    source: Source,
) -> Outcome:
    """The opening of a game. With no wind given, the game rolls one."""
    state = game.state(house=parse(game.house, dict(house), "house"), wind=wind or Wind())
    running = _Run(game, state, source)
    if wind:
        game.check_wind(wind)
    else:
        game.open_wind(running.table)
    for number, setup in enumerate(craft, 1):
        try:
            running._launch(setup, f"craft {number}")
        except Refused as refusal:
            raise Refused(f"craft {number}: {refusal}") from None
    running.table.say(None, f"Turn 1. The wind is {game.describe_wind(running.state.wind)}.")
    return running._finish()
