"""A figure that a club writes as a number or as dice, such as "2d6+1": F3."""

import math
import re
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from ballonet.reading import echo, likeness
from ballonet.reading.numerals import Ambiguous, figure, read_number
from ballonet.rules.dice import Dice
from ballonet.rules.odds import chances_of_totals
from ballonet.rules.state import Craft
from ballonet.rules.table import Table

MOST_DICE, MOST_SIDES = 10, 100
#: The dice's highest total. Odds are worked out for every total, on every button.
MOST_PIPS = 120
LARGEST = 1000

_LONGEST_TEXT = 40
_DICE = re.compile(r"([0-9]*) ?d ?([0-9]+|%)(?: ?([+-]) ?([0-9]+))?")


class Throw(NamedTuple):
    """Some dice, and what is added to their total."""

    dice: Dice
    added: int

    def __str__(self) -> str:
        return f"{self.dice.count}d{self.dice.sides}" + (f"{self.added:+d}" if self.added else "")

    @property
    def totals(self) -> range:
        return range(self.dice.totals.start + self.added, self.dice.totals.stop + self.added)

    def roll(self, craft: Craft | None, table: Table[Any], name: str, why: str) -> int:
        reason = f"{why}, {self.added:+d}" if self.added else why
        return table.roll(craft, name, self.dice, why=reason) + self.added

    def chances(self) -> list[tuple[int, float]]:
        """Each total, with its chance."""
        return [(total + self.added, chance) for total, chance in chances_of_totals(self.dice)]


@lru_cache(maxsize=256)
def read_throw(text: str) -> Throw:
    found = _DICE.fullmatch(likeness(text))
    if not found:
        raise ValueError(f"{echo(text)} is not dice. Type them as d6, 2d6 or 2d6+1")
    count, sides = int(found[1] or 1), 100 if found[2] == "%" else int(found[2])
    added = int(found[3] + found[4]) if found[3] else 0
    if not 1 <= count <= MOST_DICE:
        raise ValueError(f"{echo(text)} has {count} dice. Roll from 1 to {MOST_DICE}")
    if not 2 <= sides <= MOST_SIDES:
        raise ValueError(f"{echo(text)}: a die has from 2 to {MOST_SIDES} sides")
    if sides == 66:
        raise ValueError("d66 may mean two dice read as tens and units. Give d36, and renumber")
    if count * sides > MOST_PIPS:
        raise ValueError(f"{echo(text)} can roll {count * sides}. The most is {MOST_PIPS}")
    if abs(added) > LARGEST:
        raise ValueError(f"{echo(text)} adds or takes away more than {LARGEST}")
    return Throw(Dice(sides, count), added)


def _dice(written: object) -> str:
    if not isinstance(written, str) or len(written) > _LONGEST_TEXT:
        raise ValueError("give dice, such as 2d6 or 2d6+1")
    return str(read_throw(written))


def _number_or_dice(written: object) -> float | str:
    number = written
    if isinstance(written, str):
        if "d" in likeness(written[:_LONGEST_TEXT]):
            return _dice(written)
        try:
            number = read_number(written)
        except Ambiguous as doubt:
            raise ValueError(f"{echo(written)} {doubt}") from None
    if isinstance(number, bool) or not isinstance(number, int | float):
        raise ValueError(f"give a number, or dice such as 2d6+1, and not {echo(written)}")
    if not 0 <= number <= LARGEST:
        raise ValueError(f"give a number from 0 to {LARGEST}")
    return int(number) if number == math.floor(number) else number


DiceText = Annotated[str, BeforeValidator(_dice)]
#: Text comes first, so that its form has a keyboard with letters.
Amount = Annotated[str | int | float, BeforeValidator(_number_or_dice)]


def outcomes(amount: float | str) -> list[tuple[float, float]]:
    """Each figure that it may come to, with its chance. Dice never come to less than nothing."""
    if not isinstance(amount, str):
        return [(amount, 1)]
    return [(max(total, 0), chance) for total, chance in read_throw(amount).chances()]


def average(amount: float | str) -> float:
    return sum(value * chance for value, chance in outcomes(amount))


def word(amount: float | str) -> str:
    return amount if isinstance(amount, str) else figure(amount)
