"""One command in progress, and what each of the commands that every game has does to it."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from ballonet.errors import Malformed, Refused, require
from ballonet.reading import Model, echo, find_name, fold, likeness, parse, respell, suggest
from ballonet.reading.fields import describe
from ballonet.reading.mistakes import Mistaken, WrongValue, mistakes_under
from ballonet.rules import engine_events
from ballonet.rules.changes import changes_between
from ballonet.rules.game import AnyGame
from ballonet.rules.ground import sides
from ballonet.rules.ground.scoring import Mark, Scorer
from ballonet.rules.state import MAX_CRAFT, AnyState, Craft, Record, Wind, is_derived
from ballonet.rules.step import Step, read_keys
from ballonet.rules.table import Source, Table
from ballonet.rules.verbs import Reply, Verb
from ballonet.rules.wind import wind_of


class Nothing(Model):
    """No fields."""


class _Settings(Model):
    set: dict[str, Any]


class _Adjusting(_Settings):
    #: The model is where this puts its craft, so nobody is to slide it. The rules do not care.
    already_there: bool = False


class Run:
    """The copy of the state that a command works on, and its table."""

    def __init__(
        self, game: AnyGame, state: AnyState, source: Source, *, in_place: bool = False
    ) -> None:
        self.game = game
        self.state = state if in_place else game.state.model_validate(state.model_dump())
        self.table = Table(self.state, source)
        self.scorer = Scorer(game, self.state, self.table)
        #: The places in the log of the lines that secret commands told. None if none was given.
        self.secret_lines: list[int] | None = None

    def note_if_secret(self, step: Step, first_line: int) -> None:
        """After one of the game's own commands, which began at that place in the log."""
        if step.do in self.game.secret_commands(self.state.house):
            told = range(first_line, len(self.table.log))
            self.secret_lines = [*(self.secret_lines or ()), *told]

    def launch(self, fields: object, place: str) -> Craft:
        """Names that only look alike may open a game together, since stored scenarios have them."""
        setup = parse(self.game.whole_setup, fields, place)
        taken = any(fold(name) == fold(setup.name) for name in self.state.craft)
        require(not taken, f"There is already a craft named {setup.name}.")
        require(len(self.state.craft) < MAX_CRAFT, f"A game holds at most {MAX_CRAFT} craft.")
        feature = find_name(setup.name, self.state.ground)
        require(feature is None, f"{feature} is already the name of something on the ground.")
        # A rule set is given only the fields that it declared.
        own = {name: value for name, value in setup if name in self.game.setup.model_fields}
        declared = self.game.setup.model_construct(setup.model_fields_set & own.keys(), **own)
        craft: Craft = self.game.launch(declared, self.table)
        for name in setup.model_fields_set - own.keys():
            setattr(craft, name, getattr(setup, name))
        craft.side = sides.spelled(craft.side, self.state)
        self.state.craft[craft.name] = craft
        return craft

    def announce_turn(self) -> None:
        wind = self.state.wind.model_dump()
        self.table.tell(self.game.vocabulary.turn_began, None, turn=self.state.turn, wind=wind)


def find_craft(state: AnyState, name: str | None) -> Any:
    """The craft of that name, however it is spelled."""
    if name is None:
        raise Malformed('This command needs "craft", the name of a craft.')
    found = find_name(name, state.craft)
    if found is None:
        raise Refused(f"There is no craft named {echo(name)}. {suggest(name, state.craft)}")
    return state.craft[found]


def edited(model: type[BaseModel], before: Any, changes: Mapping[str, Any], place: str) -> Any:
    """The changes keep their own spelling, so that a mistake is named as it was written."""
    changed = read_keys(changes, place)
    kept = {name: value for name, value in before.model_dump().items() if name not in changed}
    return parse(model, {**kept, **changes}, place)


def changes_in(step: Step, model: type[_Settings] = _Settings) -> dict[str, Any]:
    changes = parse(model, step.fields, step.do).set
    if not changes:
        raise Malformed("Nothing has been changed, so there is nothing to set.")
    return changes


def set_wind(run: Run, step: Step) -> None:
    run.state.wind = Wind(**dict(edited(wind_of(run.game), run.state.wind, step.fields, step.do)))
    run.game.check_wind(run.state.wind)
    run.table.tell(run.game.vocabulary.wind_set, None, wind=run.state.wind.model_dump())


def set_house(run: Run, step: Step) -> None:
    before = run.state.house
    changes = changes_in(step)
    with mistakes_under("set"):
        run.state.house = run.table.house = edited(type(before), before, changes, "House rules")
    for craft in run.state.craft.values():
        run.game.house_changed(craft, run.table, before)
    run.table.tell(engine_events.HOUSE_SET, None, changes=changes_between(before, run.state.house))


def adjustments(model: type[Record], written: Mapping[str, Any], place: str) -> dict[str, Any]:
    """A `Record` takes nothing but its own spelling."""
    try:
        changes = respell(model, written)
    except WrongValue as error:
        raise Mistaken(place, error.mistake(describe(model), written)) from None
    except ValueError as error:
        raise Malformed(f"{place}: {error}") from None
    for field in describe(model).parts:
        if field.name in changes and is_derived(model, field.name):
            raise Refused(f"{field.label} follows from other fields. Set those.")
    # TOML has no null, so this is how a scenario clears a field.
    return {name: None if value == "none" else value for name, value in changes.items()}


def is_already_there(step: Step) -> bool:
    """Whether it is an `adjust` that only brings the map into line with a model."""
    return step.do == "adjust" and parse(_Adjusting, step.fields, step.do).already_there


def adjust(run: Run, step: Step) -> None:
    before, written = find_craft(run.state, step.craft), changes_in(step, _Adjusting)
    model, place = type(before), f"adjust {before.name}"
    with mistakes_under("set"):
        changes = adjustments(model, written, place)
        craft = run.state.craft[before.name] = edited(model, before, changes, place)
    craft.side = sides.spelled(craft.side, run.state)
    run.table.tell(engine_events.ADJUSTED, craft, changes=changes_between(before, craft))
    run.game.overridden(craft, run.table, set(changes))


def add_craft(run: Run, step: Step) -> None:
    others = list(run.state.craft)
    craft = run.launch(step.fields, step.do)
    require(likeness(craft.name), "Name: it is blank. Type something.")
    alike = find_name(craft.name, others)
    require(alike is None, f"There is already a craft named {alike}.")
    run.game.stand_on_the_map(craft, run.table)
    run.state.contest.follow_name(craft.name, craft.name, of_a_craft=True)
    run.table.tell(engine_events.JOINED, craft)


def remove_craft(run: Run, step: Step) -> None:
    parse(Nothing, step.fields, step.do)
    craft = find_craft(run.state, step.craft)
    run.state.numbers = run.state.numbered()
    del run.state.craft[craft.name], run.state.numbers[craft.name]
    run.table.tell(engine_events.LEFT, craft)


def show(run: Run, step: Step) -> None:
    parse(Nothing, step.fields, step.do)
    if step.craft is not None:
        find_craft(run.state, step.craft)


def perform(game: AnyGame, craft: Craft, table: Table[Any], step: Step) -> Reply | None:
    """Run one of the game's own commands for a craft, in place."""
    verb = game.verbs.find(step.do, craft)
    return apply_verb(verb, craft, table, verb.read(step.fields))


def apply_verb(
    verb: Verb, craft: Craft, table: Table[Any], fields: Mapping[str, Any]
) -> Reply | None:
    """`fields` are as `verb.read` gives them."""
    require(verb.wrecks_too or not craft.wrecked, f"{craft.name} is wrecked.")
    for need in verb.needs:
        need.require(craft, fields)
    return verb.handler(craft, table, **fields)


def craft_verb(run: Run, step: Step) -> Reply | None:
    craft = find_craft(run.state, step.craft)
    before = Mark.of(craft)
    reply = perform(run.game, craft, run.table, step)
    run.scorer.count_bombs()
    # Some commands move a craft at once, such as hauling it.
    if Mark.of(craft) != before:
        run.scorer.count_flight(craft, before)
    return reply


def table_verb(run: Run, step: Step) -> Reply | None:
    [verb] = run.game.verbs.named(step.do)
    return verb.handler(run.table, **verb.read(step.fields))
