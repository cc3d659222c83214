"""Exact odds, found by playing the real rule once for every way that its dice can fall."""

from collections.abc import Callable, Hashable, Mapping
from functools import cache, lru_cache
from itertools import product
from typing import Any

from ballonet.rules.dice import Answer, Ask, Dice
from ballonet.rules.kinds import Kind
from ballonet.rules.state import C, H, Wind
from ballonet.rules.table import Named, Overlay, Table

__all__ = ["chances", "foresee"]

_Branches = tuple[tuple[Answer, float], ...]


@cache
def _totals(dice: Dice) -> _Branches:
    ways = {0: 1}
    for _ in range(dice.count):
        wider: dict[int, int] = {}
        for (total, count), face in product(ways.items(), dice.faces):
            wider[total + face] = wider.get(total + face, 0) + count
        ways = wider
    every = dice.sides**dice.count
    return tuple((Answer(dice.showing(t), "product"), n / every) for t, n in ways.items())


@cache
def chances_of_totals(dice: Dice) -> tuple[tuple[int, float], ...]:
    """Each total that these dice can make, from the lowest up, with its chance."""
    return tuple((sum(map(int, answer.faces)), chance) for answer, chance in _totals(dice))


def _branches(ask: Ask) -> _Branches:
    """Each answer that can make a difference, with its chance."""
    if ask.risk is not None:
        chance = min(ask.risk, 100) / 100
        both = (Answer((1,), "product"), chance), (Answer((100,), "product"), 1 - chance)
        return tuple(branch for branch in both if branch[1])
    if ask.kind == "total":
        return _totals(ask.dice)
    if ask.kind == "faces":
        throws = list(product(ask.dice.faces, repeat=ask.dice.count))
        return tuple((Answer(faces, "product"), 1 / len(throws)) for faces in throws)
    raise TypeError(f"{ask.name}: odds are for dice, not for cards or choices")


class _Odometer:
    """Dice that count through every outcome."""

    def __init__(self) -> None:
        self._path: list[tuple[_Branches, int]] = []
        self._depth = 0
        self.weight = 1.0

    def next_answer(self, ask: Ask) -> Answer:
        if self._depth == len(self._path):
            self._path.append((_branches(ask), 0))
        branches, taken = self._path[self._depth]
        answer, chance = branches[taken]
        self._depth += 1
        self.weight *= chance
        return answer

    def advance(self) -> bool:
        self._depth, self.weight = 0, 1.0
        while self._path:
            branches, taken = self._path.pop()
            if taken + 1 < len(branches):
                self._path.append((branches, taken + 1))
                return True
        return False


class _EveryWay(Overlay[H]):
    """A silent table, on which a rule is played once for each fall of its dice."""

    def __init__(self, beneath: Table[H]) -> None:
        self.odometer = _Odometer()
        super().__init__(beneath, self.odometer.next_answer)
        self._wind: Wind | None = None

    @property
    def wind(self) -> Wind:
        """A copy for each outcome, since a rule may roll a new wind."""
        if self._wind is None:
            self._wind = self._beneath.wind.model_copy()
        return self._wind

    def tell(self, kind: Kind, craft: Named | None, /, **values: Any) -> None:
        pass

    def _note(self, craft: Named | None, ask: Ask, answer: Answer) -> None:
        pass

    def advance(self) -> bool:
        self._wind = None
        self.log.clear()
        self.answers.clear()
        return self.odometer.advance()


def chances(
    craft: C,
    table: Table[H],
    rule: Callable[[C, Table[H]], object],
    events: Mapping[str, Callable[[C], bool]],
    *,
    regardless: set[str] | None = None,
    decided_by: tuple[Hashable, ...] | None = None,
) -> dict[str, float]:
    """The chance of each event after `rule` is played on the craft.

    The work is the product of the rule's rolls, so pass the smallest rule that decides the
    events. It is given shallow copies: it may assign to fields, but not change a list in place.
    `regardless` names fields that the rule never reads, so that the buttons which change only
    those can share one working.

    `decided_by` is every value that can change the answer, from the craft or from the table.
    One working then serves all craft, in all turns and games, that have those values.
    """
    if decided_by is None:
        key = rule, *events, craft.model_dump_json(exclude=regardless)
        return table.odds_once(key, lambda: _work_out(craft, table, rule, events))
    kept = _kept_odds(rule, tuple(events), decided_by)
    if not kept.found:
        kept.found = _work_out(craft, table, rule, events)
    return dict(kept.found)


class _Kept:
    """A place for one working. It is filled in one step, so no thread sees half of it."""

    found: Mapping[str, float] = {}


@lru_cache(maxsize=1024)
def _kept_odds(rule: Hashable, labels: Hashable, decided_by: Hashable) -> _Kept:
    return _Kept()


def _work_out(
    craft: C,
    table: Table[H],
    rule: Callable[[C, Table[H]], object],
    events: Mapping[str, Callable[[C], bool]],
) -> dict[str, float]:
    trial_table = _EveryWay(table)
    found = dict.fromkeys(events, 0.0)
    while True:
        trial = craft.model_copy()
        rule(trial, trial_table)
        for label, happened in events.items():
            if happened(trial):
                found[label] += trial_table.odometer.weight
        if not trial_table.advance():
            return {label: round(chance, 12) for label, chance in found.items()}


def foresee(craft: C, table: Table[H], rule: Callable[[C, Table[H]], object]) -> C:
    """A shallow copy of the craft, after a rule that rolls no dice."""
    trial = craft.model_copy()
    rule(trial, _EveryWay(table))
    return trial
