"""The checks of where rules meet: what `ballonet.rules.interplay` says holds in every game."""

import re
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from ballonet.conformance._choosing import as_offered, house_changes
from ballonet.conformance._odds import foresees_a_move
from ballonet.conformance._position import NEXT_TURN, Fault, Position, require_same
from ballonet.rules import engine, offers
from ballonet.rules.dice import Answer, Ask
from ballonet.rules.interplay import has_a_move_left
from ballonet.rules.offers import Offer
from ballonet.rules.shared_events import ROSE
from ballonet.rules.state import Craft
from ballonet.rules.step import Step
from ballonet.session.rolling import roll

#: Damage comes in whole points, so a craft's share of it cannot be kept exactly.
_HEALTH_ROUNDING = 0.15


def _bound_by(rule: str, position: Position) -> list[Any]:
    """The craft to which a rule applies."""
    if position.state.over:
        return []
    game = position.game
    return [craft for craft in position.state.craft.values() if rule not in game.exempt_from(craft)]


def _or_exempt(rule: str) -> str:
    return f'If your rules say otherwise, return "{rule}" from `exempt_from`.'


def _spot(craft: Craft) -> dict[str, float]:
    return {"x": craft.x, "y": craft.y}


def _place(craft: Craft) -> dict[str, float]:
    return _spot(craft) | {"altitude": craft.altitude}


class _DiceByUse:
    """The same dice for a turn, whether it is one command or several.

    A second `gust` is `gust_2` within one command, and `gust` again in the next.
    """

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self.uses: Counter[str] = Counter()

    def __call__(self, ask: Ask) -> Answer:
        name = re.sub(r"_\d+$", "", ask.name)
        self.uses[name] += 1
        return Answer(roll(ask, Random(f"{self._seed} {name} {self.uses[name]}")), "product")


def early_move(position: Position) -> int:
    movers = [craft for craft in position.state.craft.values() if has_a_move_left(craft)]
    bound = [craft.name for craft in _bound_by("early-move", position)]
    turns_dice, moves_dice = _DiceByUse(position.seed), _DiceByUse(position.seed)
    at_once, early = position.if_allowed(NEXT_TURN, turns_dice), position
    for number, craft in enumerate(movers):
        # In a turn the computer orders all its craft before any moves, so it sees another table.
        if craft.name not in bound or any(other.autopilot for other in movers[number + 1 :]):
            break
        moved = early.if_allowed(Step("move", craft.name), moves_dice)
        if moved is None or moved.state.over:
            break
        early = moved
        if foresees_a_move(early, craft.name):
            raise Fault(
                f"{craft.name} has moved, and its odds foresee another move. "
                "Give the move's odds in `risks`, and not in `later_risks`.",
                *early.steps[len(position.steps) :],
            )
    rest = early.if_allowed(NEXT_TURN, moves_dice)
    if at_once is None or rest is None or early is position:
        return 0
    require_same(
        at_once.state.model_dump() | {"rolls of": dict(turns_dice.uses)},
        rest.state.model_dump() | {"rolls of": dict(moves_dice.uses)},
        "With the same dice, the turn ends otherwise if a craft moves early",
        "What `end_turn` needs to know of the move, keep in the craft's fields.",
        *rest.steps[len(position.steps) :],
    )
    return 1


def _players_orders(position: Position, craft: Craft) -> Iterator[Offer]:
    """What its player is offered that would fly it, or fight it, otherwise than now."""
    for offer in position.cards[craft.name].offers:
        action = offer.action
        is_a_change = not (action.current or engine.is_question(position.game, action.do))
        if offer.for_players and action.role != "other" and is_a_change:
            yield offer


def wrecks(position: Position) -> int:
    found = [craft for craft in _bound_by("wrecks", position) if craft.wrecked]
    for craft in found:
        for offer in _players_orders(position, craft):
            if offer.action.role == "order":
                raise Fault(
                    f'{craft.name} is wrecked, and takes the order "{offer.action.label}". '
                    f"Take `wrecks_too` off {offer.action.do}. {_or_exempt('wrecks')}",
                    as_offered(offer, craft.name),
                )
        if turn := position.next_turn:
            after, step = turn.state.craft[craft.name], turn.steps[-1]
            expected = {"wrecked": True, "altitude": min(after.altitude, craft.altitude)}
            if not craft.can_move:
                expected |= _spot(craft)
            trouble = f"{craft.name} is wrecked, and flies on"
            advice = f"`end_turn` and `start_turn` run for wrecks too. {_or_exempt('wrecks')}"
            require_same(expected, after.model_dump(include=set(expected)), trouble, advice, step)
    return len(found)


def ground(position: Position) -> int:
    landed, tried = [craft for craft in _bound_by("ground", position) if not craft.aloft], 0
    turn = position.next_turn if landed else None
    if turn is None:
        return 0
    risen = {line.event.craft for line in turn.outcome.log if ROSE.matches(line.event)}
    for craft in landed:
        after = turn.state.craft[craft.name]
        # The computer may have given it a command that moves it, such as hauling.
        if not (after.aloft or craft.name in risen or craft.autopilot):
            trouble = f"{craft.name} is on the ground, and moves without taking off"
            advice = f"Move it with `interplay.fly`. {_or_exempt('ground')}"
            require_same(_place(craft), _place(after), trouble, advice, turn.steps[-1])
            tried += 1
    return tried


def stuck(position: Position) -> int:
    held = [craft for craft in _bound_by("stuck", position) if craft.is_stuck]
    for craft in held:
        steps = [as_offered(offer, craft.name) for offer in position.cards[craft.name].offers]
        for played in filter(None, map(position.if_allowed, [NEXT_TURN, *steps])):
            after = played.state.craft[craft.name]
            if after.is_stuck and not after.wrecked:
                trouble = f"{craft.name} is stuck, and moves"
                advice = f"Give a command that moves it `needs=[FREE]`. {_or_exempt('stuck')}"
                require_same(_place(craft), _place(after), trouble, advice, played.steps[-1])
    return len(held)


def no_crew(position: Position) -> int:
    """A craft that never had hands aboard is in a game that does not count them."""
    opening, tried = position.history()[0].state.craft, 0
    for craft in _bound_by("no-crew", position):
        if craft.has_hands or craft.wrecked or not opening[craft.name].has_hands:
            continue
        for offer in _players_orders(position, craft):
            needs = position.game.verbs.find(offer.action.do, craft).needs
            # It is on offer, so a need that is not met is one that the game has chosen to waive.
            if all(need.met(craft) for need in needs):
                raise Fault(
                    f'Nobody is aboard {craft.name}, and it is offered "{offer.action.label}". '
                    f"Give {offer.action.do} `needs=[HANDS]`, or `HANDS.unless(…)`. "
                    f"{_or_exempt('no-crew')}",
                    as_offered(offer, craft.name),
                )
        tried += 1
    return tried


def _health(position: Position) -> dict[str, float | None]:
    return {pose.name: pose.health for pose in offers.pose(position.game, position.state).craft}


def _is_as_damaged(was: float | None, now: float | None) -> bool:
    if was is None or now is None:
        return True
    return (was == 1) == (now == 1) and abs(was - now) <= _HEALTH_ROUNDING


def house_rules(position: Position) -> int:
    bound, health, tried = _bound_by("house-rules", position), _health(position), 0
    advice = f"Rescale its damage in `house_changed`. {_or_exempt('house-rules')}"
    for changed in filter(None, map(position.if_allowed, house_changes(position))):
        step, new_health = changed.steps[-1], _health(changed)
        for craft in bound:
            after = changed.state.craft[craft.name]
            was = {"wrecked": craft.wrecked, "crew": craft.crew, "health": health[craft.name]}
            now = was | {"wrecked": after.wrecked, "crew": after.crew}
            if not _is_as_damaged(health[craft.name], new_health[craft.name]):
                now["health"] = new_health[craft.name]
            require_same(was, now, f"A house rule damages or mends {craft.name}", advice, step)
        tried += 1
    return tried
