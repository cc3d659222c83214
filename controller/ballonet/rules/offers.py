"""What the pages show of a state: poses, summaries, and the actions that the rules allow."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NoReturn

from ballonet.errors import Rejected
from ballonet.reading import Model
from ballonet.rules.dice import Ask, Unanswered
from ballonet.rules.engine import is_for_players, perform
from ballonet.rules.game import Action, AnyGame, Summary
from ballonet.rules.pose import Pose
from ballonet.rules.state import AnyState
from ballonet.rules.step import Step
from ballonet.rules.table import Table

__all__ = ["Briefing", "Offer", "pose", "table_offers"]


_MOVE = Action("Move now", "move")


@dataclass(frozen=True)
class Offer:
    action: Action
    model: type[Model]
    for_players: bool
    #: The risks of the coming move, where this action changes them.
    odds: Mapping[str, float]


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


def _with_unique_ids(actions: Iterable[Action]) -> Iterator[Action]:
    """Twins are numbered before any is refused, so that one never inherits the other's id."""
    taken = {_MOVE.id}
    for action in actions:
        unique, uses = action.id, 1
        while unique in taken:
            uses += 1
            unique = f"{action.id}~{uses}"
        taken.add(unique)
        yield action if unique == action.id else replace(action, id=unique)


def table_offers(game: AnyGame) -> list[Offer]:
    """A button or a form for each of the game's own commands for the whole table."""
    offers = []
    for verb in game.verbs:
        if verb.table_wide:
            ask = tuple(verb.model.model_fields)
            label = verb.name.replace("_", " ").capitalize()
            action = Action(f"{label}…" if ask else label, verb.name, ask=ask, id=verb.name)
            offers.append(Offer(action, verb.model, False, {}))
    return offers


class Briefing:
    """All that there is to say about one craft."""

    def __init__(self, game: AnyGame, state: AnyState, name: str) -> None:
        self._game, self._state = game, state
        self._craft, self._table = state.craft[name], Table(state, _no_dice)
        self.summary: Summary = game.summary(self._craft, self._table)
        self.odds = _risks(game, self._craft, self._table)

    @cached_property
    def offers(self) -> tuple[Offer, ...]:
        """The handlers themselves decide what is offered, so an offer is never refused.

        It is the dear part, and a watcher's page has no buttons, so it waits to be asked for.
        """
        offers = []
        for action in _with_unique_ids(self._game.actions(self._craft, self._table)):
            offer = self._offer(action)
            if offer:
                offers.append(offer)
        if self._craft.can_move and not self._craft.moved:
            offers.append(Offer(_MOVE, Model, True, {}))
        return tuple(offers)

    def _offer(self, action: Action) -> Offer | None:
        game, odds = self._game, {}
        try:
            trial, after = _try(game, self._state, self._craft, action)
            if action.row and not action.ask and not action.current:
                after.share_odds(self._table)
                risks = _risks(game, trial, after).items()
                odds = {label: chance for label, chance in risks if chance != self.odds.get(label)}
        except Rejected:
            return None
        except Unanswered:
            pass
        model = game.verbs.find(action.do, self._craft).model
        return Offer(action, model, is_for_players(game, action.do), odds)


def pose(game: AnyGame, state: AnyState) -> Pose:
    table = Table(state, _no_dice)
    craft = tuple(game.pose(craft, table) for craft in state.craft.values())
    return Pose(craft, state.wind.toward, min(state.wind.speed / game.gale, 1))
