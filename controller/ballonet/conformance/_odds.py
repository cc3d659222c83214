"""The checks of a card's odds."""

import math
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ballonet.conformance._position import NEXT_TURN, Fault, Happened, Position, require_same
from ballonet.rules import odds
from ballonet.rules.odds import Working
from ballonet.rules.offers import Briefing, will_fly
from ballonet.rules.step import Step
from ballonet.rules.table import Table
from ballonet.rules.trial import no_dice
from ballonet.session.rolling import Tape

_ROUNDING = 1e-9
#: After so many throws, a count within so many standard deviations of the card's figure passes.
#: Most pass at the first. A true figure fails the last about once in a million times.
_TRIALS = ((24, 1.8), (200, 2.5), (1500, 5))


@contextmanager
def _watching(watcher: Callable[[Working], None]) -> Iterator[None]:
    token = odds.watcher.set(watcher)
    try:
        yield
    finally:
        odds.watcher.reset(token)


def are_chances(position: Position) -> int:
    game, state, tried = position.game, position.copy_of_state(), 0
    for craft in state.craft.values():
        hooks = {"later_risks": game.later_risks}
        if will_fly(craft, Table(state, no_dice)):
            hooks["risks"] = game.risks
        for name, hook in hooks.items():
            found = hook(craft, Table(state, no_dice))
            advice = "`chances` plays its rule on shallow copies, so change no list in place."
            trouble = f"`{name}` changes the game"
            require_same(position.state.model_dump(), state.model_dump(), trouble, advice)
            for label, chance in found.items():
                tried += 1
                if not (isinstance(chance, int | float) and -_ROUNDING <= chance <= 1 + _ROUNDING):
                    raise Fault(
                        f'`{name}` gives {craft.name} {chance!r} to "{label}". '
                        "A chance is a number from 0 to 1."
                    )
    return tried


def _shared_as(working: Working) -> tuple[Hashable, ...] | None:
    """What another working must have in common with it, for `chances` to use one for both."""
    if working.decided_by is not None:
        return working.rule, *working.events, working.decided_by
    if working.regardless:
        craft = working.craft.model_dump_json(exclude=working.regardless)
        return working.rule, *working.events, craft
    return None


def _situation(working: Working) -> dict[str, Any]:
    table = working.table
    around = {"house": table.house.model_dump(), "wind": table.wind.model_dump()}
    return {"craft": working.craft.model_dump(), **around, "turn": table.turn}


def _unlike(one: Mapping[str, Any], other: Mapping[str, Any]) -> str:
    names = []
    for part in ("house", "wind", "craft"):
        fields = one[part] | other[part]
        names += [
            f"{part}.{name}" for name in fields if one[part].get(name) != other[part].get(name)
        ]
    if one["turn"] != other["turn"]:
        names.append("turn")
    return ", ".join(names) or "the ground or another craft"


class _SharedWorkings:
    """Works out afresh each answer that `chances` would share, and holds like ones equal."""

    def __init__(self) -> None:
        self._first: dict[Hashable, tuple[dict[str, float], dict[str, Any]]] = {}
        self._seen: set[Hashable] = set()
        self.compared = 0
        #: `regardless` shares a working only among the buttons of one card.
        self.card: Hashable = None

    def note(self, working: Working) -> None:
        key = _shared_as(working)
        if key is None:
            return
        if working.decided_by is None:
            key = *key, self.card
        situation = _situation(working)
        if (key, repr(situation)) in self._seen:
            return
        self._seen.add((key, repr(situation)))
        found = working.afresh()
        first, its_situation = self._first.setdefault(key, (found, situation))
        self.compared += first is not found
        for label, chance in found.items():
            if abs(chance - first[label]) > _ROUNDING:
                given = "`regardless` names a field that matters"
                if working.decided_by is not None:
                    given = f"`decided_by` leaves something out, when it is {working.decided_by!r}"
                raise Fault(
                    f'{given}: the chance to "{label}" is {first[label]:.1%} at one time and '
                    f"{chance:.1%} at another. They differ in {_unlike(its_situation, situation)}."
                )


def decided_by(position: Position) -> int:
    workings = _SharedWorkings()
    with _watching(workings.note):
        for number, earlier in enumerate(position.history()):
            state = earlier.copy_of_state()
            for name in state.craft:
                workings.card = number, name
                card = Briefing(position.game, state, name)
                # The buttons are the dear part, so only some cards have theirs worked out.
                if earlier is position or number % 4 == 0:
                    _ = card.buttons
    return workings.compared


def _require_frequency(
    position: Position, step: Step, name: str, label: str, chance: float, happened: Happened
) -> None:
    before, count, throws = position.state.craft[name], 0, 0
    for most, deviations in _TRIALS:
        while throws < most:
            after = position.then(step, Tape(f"{position.seed} {throws}", {}))
            count += bool(happened(before, after.state.craft[name]))
            throws += 1
            if not after.outcome.answers:
                # It rolled nothing, so every try would end like this one.
                count, throws = count * _TRIALS[-1][0], _TRIALS[-1][0]
        spread = math.sqrt(max(throws * chance * (1 - chance), 0))
        if abs(count - throws * chance) <= deviations * spread + 0.5:
            return
    raise Fault(
        f'{name}\'s card gives {chance:.1%} to "{label}". In {throws:,} tries of {step.do}, '
        f"it came about in {count / throws:.1%}. Work it out from the rule that is really played."
    )


def _events_of_the_move(position: Position, name: str) -> dict[str, Happened]:
    """Where `risks` hands the whole of `move` to `chances`, that says what each label means."""
    game, state, found = position.game, position.copy_of_state(), dict[str, Happened]()
    craft = state.craft[name]

    def note(working: Working) -> None:
        if working.rule == game.move and working.craft is craft:
            found.update({label: _of_after(test) for label, test in working.events.items()})

    if not will_fly(craft, Table(state, no_dice)):
        return {}
    with _watching(note):
        shown = game.risks(craft, Table(state, no_dice))
    later = game.later_risks(craft, Table(state, no_dice))
    return {label: test for label, test in found.items() if label in shown and label not in later}


def _of_after(test: Callable[[Any], bool]) -> Happened:
    return lambda before, after: test(after)


def come_true(position: Position) -> int:
    tried = 0
    for name, craft in position.state.craft.items():
        # The card is for the orders that stand, and the computer would change them.
        if craft.autopilot or position.next_turn is None:
            continue
        move = Step("move", name)
        tests = {label: (move, test) for label, test in _events_of_the_move(position, name).items()}
        tests |= {label: (NEXT_TURN, test) for label, test in position.happened.items()}
        for label, (step, test) in tests.items():
            chance = position.cards[name].odds.get(label, 0)
            _require_frequency(position, step, name, label, chance, test)
            tried += 1
    return tried


def foresees_a_move(position: Position, name: str) -> bool:
    """Whether its card's odds play `move`."""
    rules: list[object] = []
    with _watching(lambda working: rules.append(working.rule)):
        Briefing(position.game, position.copy_of_state(), name)
    return position.game.move in rules
