"""The checks of what a card offers, and of what the computer does with it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import Any

from ballonet.conformance._choosing import adjust, as_offered, filled_in
from ballonet.conformance._position import NEXT_TURN, Fault, Position, require_same, with_dice
from ballonet.errors import Malformed, Refused, Rejected
from ballonet.rules import engine, offers
from ballonet.rules.dice import Unanswered
from ballonet.rules.interplay import has_a_move_left
from ballonet.rules.step import Step
from ballonet.rules.table import Table
from ballonet.rules.trial import no_dice


def _dump(position: Position) -> dict[str, Any]:
    return position.state.model_dump()


def cards(position: Position) -> int:
    """Drawing a page changes nothing, rolls nothing and always gives the same page."""
    game, state, stored = position.game, position.copy_of_state(), _dump(position)
    hooks: dict[str, Callable[[Any, Table[Any]], object]] = {
        "summary": game.summary,
        "pose": game.pose,
        "actions": lambda craft, table: list(game.actions(craft, table)),
    }
    for craft in state.craft.values():
        for name, hook in hooks.items():
            try:
                first, second = (hook(craft, Table(state, no_dice)) for _ in range(2))
            except Unanswered as pause:
                raise Fault(f"`{name}` rolls {pause.ask.name}. A card has no dice.") from None
            advice = "It may only read the craft and the table."
            require_same(stored, state.model_dump(), f"`{name}` changes the game", advice)
            if first != second:
                raise Fault(f"`{name}` gives two answers for {craft.name}. {advice}")
    offers.pose(game, state)
    list(game.reference(state.house))
    game.describe_wind(state.wind)
    return len(state.craft)


def _require_a_command(position: Position, name: str) -> None:
    """The page leaves out an action that is no command, and says nothing."""
    game, state = position.game, position.copy_of_state()
    craft = state.craft[name]
    for action in game.actions(craft, Table(state, no_dice)):
        try:
            verbs = game.verbs.named(action.do)
        except Malformed as error:
            raise Fault(f'The action "{action.label}" can never be offered. {error}') from None
        for verb in verbs:
            unknown = {*action.fields, *action.ask} - verb.model.model_fields.keys()
            if unknown and isinstance(craft, verb.subject):
                raise Fault(
                    f'The action "{action.label}" has the field {min(unknown)}, '
                    f"which {action.do} does not take."
                )


def _commands_on_offer(position: Position) -> Iterator[Step]:
    for name, card in position.cards.items():
        for offer in card.offers:
            yield as_offered(offer, name)
    if not position.state.over:
        yield NEXT_TURN


def are_accepted(position: Position) -> int:
    for name in position.state.craft:
        _require_a_command(position, name)
    steps = list(_commands_on_offer(position))
    for step in steps:
        tape = position.tape(step)
        try:
            after = position.then(step, tape)
        except Rejected as refusal:
            raise Fault(
                f"{step.do} is offered, and then refused: {refusal} An action is tried only up to "
                "its first roll, with no other craft on the table, and a turn is not tried at all.",
                with_dice(step, tape.answers),
            ) from None
        if engine.is_question(position.game, step.do):
            advice = "Register it with `verbs.command`."
            require_same(_dump(position), _dump(after), "A question changes the game", advice, step)
    return len(steps)


def refuse_first(position: Position) -> int:
    luck, tried = Random(position.seed), 0
    for name, card in position.cards.items():
        for offer in card.offers:
            step = filled_in(offer, name, luck)
            tape = position.tape(step)
            try:
                position.then(step, tape)
            except Rejected as refusal:
                if tape.answers:
                    raise Fault(
                        f"{step.do} rolls {next(iter(tape.answers))}, and is then refused: "
                        f"{refusal} Refuse before you roll, or a player can throw until it suits.",
                        with_dice(step, tape.answers),
                    ) from None
            tried += bool(tape.answers)
    return tried


def _pilots_steps(position: Position, name: str) -> list[Step]:
    """As in a turn, each is given as it is yielded, so the pilot sees its result."""
    game, state, steps = position.game, position.copy_of_state(), list[Step]()
    craft, table = state.craft[name], Table(state, position.tape(NEXT_TURN))
    plan = iter(game.pilot(craft, Table(state, no_dice)))
    stored = _dump(position)
    while True:
        step = next(plan, None)
        advice = "Yield a `Step` for each change."
        require_same(stored, state.model_dump(), "`pilot` changes the game itself", advice)
        if step is None:
            return steps
        steps.append(step)
        with suppress(Refused):
            engine.perform(game, craft, table, step)
        game.settle(craft, table)
        stored = state.model_dump()


def pilot(position: Position) -> int:
    game, tried = position.game, 0
    for name, craft in position.state.craft.items():
        if craft.wrecked or not has_a_move_left(craft) or position.state.over:
            continue
        shown = (NEXT_TURN,) if craft.autopilot else (adjust(craft, autopilot=True), NEXT_TURN)
        try:
            steps = _pilots_steps(position, name)
        except Unanswered as pause:
            raise Fault(f"`pilot` rolls {pause.ask.name}. It has no dice.", *shown) from None
        except Malformed as error:
            raise Fault(f"`pilot` gives {name} a mistaken command. {error}", *shown) from None
        for step in steps:
            if not engine.is_for_players(game, step.do):
                raise Fault(f"`pilot` gives {step.do}, which is the referee's to give.", *shown)
        tried += 1
    return tried


def secrets(position: Position) -> int:
    game, tried = position.game, 0
    secret = game.secret_commands(position.state.house)
    for step in _commands_on_offer(position):
        after = position.if_allowed(step) if step.do in secret else None
        if after and step.craft:
            was = game.as_others_see(position.copy_of_state().craft[step.craft])
            now = game.as_others_see(after.copy_of_state().craft[step.craft])
            trouble = f"Other players can see what the secret command {step.do} did"
            advice = "`as_others_see` must put that field back."
            require_same(was.model_dump(), now.model_dump(), trouble, advice, step)
            tried += 1
    return tried
