"""What the pages show of a state: poses, summaries, and the actions that the rules allow."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ballonet.errors import Rejected
from ballonet.reading import Model
from ballonet.rules.dice import Unanswered
from ballonet.rules.engine import is_for_players
from ballonet.rules.game import Action, AnyGame, Summary
from ballonet.rules.ground.paths import Prospect
from ballonet.rules.ground.sides import side_of
from ballonet.rules.interplay import has_a_move_left
from ballonet.rules.noting import NotingTable
from ballonet.rules.pose import Pose
from ballonet.rules.state import AnyState
from ballonet.rules.table import Table
from ballonet.rules.trial import Trial, no_dice
from ballonet.rules.verbs import Verb

__all__ = ["Briefing", "Offer", "pose", "table_offers"]


#: The row for what comes only now and then. It is drawn last, so that it shifts no other.
OCCASIONAL_ROW = "Now"
_MOVE = Action("Move now", "move")


@dataclass(frozen=True)
class Offer:
    action: Action
    model: type[Model]
    for_players: bool
    #: The risks of the coming move, where this action changes them. One that it ends is 0.
    odds: Mapping[str, float]
    #: Why it cannot be done now. Only `Briefing.buttons` has such offers.
    refusal: str = ""


def will_fly(craft: Any, table: Table[Any]) -> bool:
    return has_a_move_left(craft) and not craft.is_stuck and not table.over


def _risks(game: AnyGame, craft: Any, table: Table[Any]) -> dict[str, float]:
    found: dict[str, float] = {}
    if table.over:
        return found
    if will_fly(craft, table):
        found.update(game.risks(craft, table))
    found.update(game.later_risks(craft, table))
    return found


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
        self._craft, self._table = state.craft[name], NotingTable(state, no_dice)
        self.summary: Summary = game.summary(self._craft, self._table)
        risks = _risks(game, self._craft, self._table)
        self.odds = {label: chance for label, chance in risks.items() if chance > 0}
        #: The ways that its coming move may go. With no ground there is nothing for it to meet.
        self.prospects: Sequence[Prospect] = ()
        if self._table.ground and will_fly(self._craft, self._table):
            self.prospects = game.prospects(self._craft, self._table)

    @cached_property
    def offers(self) -> tuple[Offer, ...]:
        """The handlers themselves decide what is offered, so an offer is never refused."""
        return tuple(offer for offer in self.buttons if not offer.refusal)

    @cached_property
    def buttons(self) -> tuple[Offer, ...]:
        """The offers, and the actions that keep their places in a row while they are refused.

        It is the dear part, and a watcher's page has no buttons, so it waits to be asked for.
        """
        if self._table.over:
            return ()
        game, craft, trial = self._game, self._craft, Trial(self._table, self._craft)
        for_players: dict[str, bool] = {}
        buttons = []
        for action in _with_unique_ids(game.actions(craft, self._table)):
            try:
                verb = game.verbs.find(action.do, craft)
            except Rejected:
                continue
            try:
                odds, refusal = self._try(trial, verb, action), action.withheld
            except Rejected as error:
                odds, refusal = {}, error.reason
            if refusal and (craft.wrecked or action.row in (None, OCCASIONAL_ROW)):
                continue
            if action.do not in for_players:
                for_players[action.do] = is_for_players(game, action.do)
            buttons.append(Offer(action, verb.model, for_players[action.do], odds, refusal))
        if has_a_move_left(craft):
            buttons.append(Offer(_MOVE, Model, True, {}))
        return tuple(buttons)

    def _try(self, trial: Trial, verb: Verb, action: Action) -> dict[str, float]:
        """The odds that an action changes. Raises `Rejected` if the rules forbid it."""
        try:
            after = trial.play(verb, action.fields)
            self._game.settle(after, trial)
            if not action.row or action.ask or action.current:
                return {}
            risks = _risks(self._game, after, trial)
        except Unanswered:
            return {}
        for label in self.odds:
            risks.setdefault(label, 0.0)
        return {label: risk for label, risk in risks.items() if risk != self.odds.get(label, 0)}

    def is_welcome(self, risk: str) -> bool:
        """One of the rule set's hopes, unless it is at a place where its side would lose points."""
        goals = self._state.contest.open_goals(self._craft.name, side_of(self._craft))
        forbidden = [goal.at for goal in goals if goal.at and goal.points < 0]
        is_penalised = any(f" {place} " in f"{risk} " for place in forbidden)
        return risk.startswith(self._game.hopes) and not is_penalised

    def holds_in(self, game: AnyGame, state: AnyState) -> bool:
        """Whether a new briefing for this craft, in that state, would say just the same."""
        if game is not self._game:
            return False
        if state is self._state:
            return True
        # Until the offers are worked out, there is no knowing what they will read.
        if "buttons" not in vars(self):
            return False
        craft = state.craft.get(self._craft.name)
        if craft is None or type(craft) is not type(self._craft):
            return False
        same_craft = craft.model_dump_json() == self._craft.model_dump_json()
        return same_craft and self._table.reads_the_same_in(state)


def pose(game: AnyGame, state: AnyState) -> Pose:
    table = Table(state, no_dice)
    craft = tuple(game.pose(craft, table) for craft in state.craft.values())
    strength = min(state.wind.speed / game.gale, 1)
    return Pose(craft, state.wind.toward, strength, game.height_scale(state.house))
