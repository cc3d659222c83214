"""The order of a turn."""

from contextlib import suppress

from ballonet.errors import Refused, require
from ballonet.reading import parse
from ballonet.rules import engine_events, interplay
from ballonet.rules.ground import gunnery
from ballonet.rules.ground.scoring import Mark
from ballonet.rules.running import Nothing, Run, craft_verb, find_craft
from ballonet.rules.state import Craft
from ballonet.rules.step import Step
from ballonet.rules.table import Overlay
from ballonet.rules.trial import no_dice


def _let_the_computer_order(run: Run, craft: Craft) -> None:
    """G12. An order that a person has given it this turn stands."""
    if not craft.autopilot or craft.wrecked or craft.name in run.state.ordered:
        return
    for step in run.game.pilot(craft, Overlay(run.table, no_dice)):
        first_line = len(run.table.log)
        with suppress(Refused):
            craft_verb(run, Step(step.do, craft.name, step.fields))
        run.note_if_secret(step, first_line)
        run.game.settle(craft, run.table)


def _make_move(run: Run, craft: Craft) -> None:
    """The same move, whether it is made early or at the end of the turn."""
    before = Mark.of(craft)
    if craft.is_stuck:
        run.game.work_free(craft, run.table)
    else:
        run.game.move(craft, run.table)
    craft.moved = True
    run.game.settle(craft, run.table)
    run.scorer.count_bombs()
    run.scorer.count_flight(craft, before)


def next_turn(run: Run, step: Step) -> None:
    parse(Nothing, step.fields, step.do)
    game, state, table = run.game, run.state, run.table
    for craft in state.craft.values():
        if interplay.has_a_move_left(craft):
            _let_the_computer_order(run, craft)
    for craft in state.craft.values():
        if interplay.has_a_move_left(craft):
            _make_move(run, craft)
    gunnery.fire_by_themselves(game, state, table)
    for craft in state.craft.values():
        game.end_turn(craft, table)
        craft.moved = False
    state.contest.fired = []
    state.ordered = []
    run.secret_lines = None
    run.scorer.finish_turn()
    if not state.over:
        _begin_turn(run)


def _begin_turn(run: Run) -> None:
    game, state, table = run.game, run.state, run.table
    state.turn += 1
    last_wind = state.wind.model_copy()
    if not state.house.steady_wind:
        game.change_wind(table)
    run.announce_turn()
    for craft in state.craft.values():
        game.start_turn(craft, table, last_wind)


def move(run: Run, step: Step) -> None:
    parse(Nothing, step.fields, step.do)
    craft = find_craft(run.state, step.craft)
    require(craft.can_move, f"{craft.name} is wrecked.")
    require(not craft.moved, f"{craft.name} has already moved this turn.")
    _let_the_computer_order(run, craft)
    _make_move(run, craft)
    if len(run.table.log) == len(run.secret_lines or ()):
        run.table.tell(engine_events.STAYED, craft)
