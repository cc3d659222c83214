"""What the pages show of a state: poses, summaries, and the actions that the rules allow."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from ballonet.rules.dice import Ask, Unanswered
from ballonet.rules.engine import is_for_players, perform
from ballonet.rules.errors import Rejected
from ballonet.rules.game import Action, AnyGame, Summary
from ballonet.rules.pose import Pose
from ballonet.rules.reading import Model
from ballonet.rules.state import AnyState
from ballonet.rules.step import Step
from ballonet.rules.table import Table


@dataclass(frozen=True)
class Offer:
    action: Action
    model: type[Model]
    for_players: bool
    #: The risks of the coming move, where this action changes them.
    odds: Mapping[str, float]


@dataclass(frozen=True)
class Briefing:
    """All that there is to say about one craft."""

    summary: Summary
    odds: Mapping[str, float]
    offers: tuple[Offer, ...]


def _no_dice(ask: Ask) -> NoReturn:
    raise Unanswered(ask)


def _risks(game: AnyGame, craft: Any, table: Table[Any]) -> dict[str, float]:
    found = game.risks(craft, table) if craft.can_move else {}
    return {label: chance for label, chance in found.items() if chance > 0}


def _try(game: AnyGame, state: AnyState, craft: Any, action: Action) -> tuple[Any, Table[Any]]:
    """Play an action on a copy of the craft, up to its first roll."""
    trial = type(craft).model_validate(craft.model_dump())
    table = Table(state.model_copy(update={"craft": {craft.name: trial}}), _no_dice)
    perform(game, trial, table, Step(action.do, craft.name, action.fields))
    game.settle(trial, table)
    return trial, table


def briefing(game: AnyGame, state: AnyState, name: str) -> Briefing:
    """The handlers themselves decide what is offered, so an offer is never refused."""
    craft, table = state.craft[name], Table(state, _no_dice)
    standing = _risks(game, craft, table)
    offers = []
    for action in game.actions(craft, table):
        odds = {}
        try:
            trial, after = _try(game, state, craft, action)
            if action.row and not action.ask and not action.current:
                after._odds = table._odds
                risks = _risks(game, trial, after).items()
                odds = {label: chance for label, chance in risks if chance != standing.get(label)}
        except Rejected:
            continue
        except Unanswered:
            pass
        model = game.verbs.find(action.do, craft).model
        offers.append(Offer(action, model, is_for_players(game, action.do), odds))
    if craft.can_move and not craft.moved:
        offers.append(Offer(Action("Move now", "move"), Model, True, {}))
    return Briefing(game.summary(craft, table), standing, tuple(offers))


def pose(game: AnyGame, state: AnyState) -> Pose:
    table = Table(state, _no_dice)
    craft = tuple(game.pose(craft, table) for craft in state.craft.values())
    return Pose(craft, state.wind.toward, min(state.wind.speed / game.gale, 1))
