"""A club's rules, as it writes them: F1 to F7. docs/rules/freeplay.md describes them."""

from collections.abc import Mapping
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from ballonet.games.freeplay.amounts import LARGEST, Amount, DiceText, outcomes, read_throw
from ballonet.reading import Model, Name, Title, echo, find_name, keyword, likeness, suggest
from ballonet.reading.mistakes import WrongPart
from ballonet.rules import state
from ballonet.rules.ground.features import FIRE_DICE, HITS_ON
from ballonet.rules.heights import HeightScale
from ballonet.rules.pose import Shape
from ballonet.rules.state import STRONGEST_WIND, Altitude, Inches, named_in, part_labels, rows_of

MOST_TYPES, MOST_COUNTERS, MOST_TABLES, MOST_ROWS = 24, 8, 12, 40
MOST_COUNT = 9999

Number = Annotated[int, Field(ge=-MOST_COUNT, le=MOST_COUNT)]
_T = TypeVar("_T")


def _told_apart(named: dict[str, _T]) -> dict[str, _T]:
    """Names are matched however they are typed, so two that differ only so would be one."""
    earlier: dict[str, str] = {}
    for name in named:
        other = earlier.setdefault(likeness(name), name)
        if other != name:
            raise WrongPart(f"{echo(other)} has this name already. Give each its own", name)
    return named


_APART = AfterValidator(_told_apart)
#: The form folds it away until it is set.
_EXTRA = Field(json_schema_extra={"extra": True})


class Unit(Model):
    name: Annotated[Name, Field(title="Called", description="Such as peg, level or metre.")]
    inches: Annotated[Inches, Field(ge=0.05, le=100, title="One of them measures")]
    plural: Annotated[Name | None, Field(description="If blank, an s is added."), _EXTRA] = None

    @property
    def several(self) -> str:
        return self.plural or f"{self.name}s"


class Counter(Model):
    start: Annotated[Number, Field(title="Starts at")] = 0
    wrecked_at: Annotated[Number | None, Field(description="If blank, it wrecks nothing.")] = None
    min: Annotated[Number | None, Field(title="Least"), _EXTRA] = None
    max: Annotated[Number | None, Field(title="Most"), _EXTRA] = None

    @model_validator(mode="after")
    def _starts_sound(self) -> Self:
        if self.min is not None and self.start < self.min:
            raise WrongPart(f"it would start below its least, {self.min}", "start")
        if self.max is not None and self.start > self.max:
            raise WrongPart(f"it would start above its most, {self.max}", "start")
        if self.start == self.wrecked_at:
            raise WrongPart(f"it starts at {self.start}, so the craft would start wrecked", "start")
        if self.wrecked_at is not None and self.within(self.wrecked_at) != self.wrecked_at:
            raise WrongPart("it lies beyond the least or the most, and is never met", "wrecked_at")
        return self

    @property
    def least(self) -> int:
        return -MOST_COUNT if self.min is None else self.min

    @property
    def most(self) -> int:
        return MOST_COUNT if self.max is None else self.max

    @property
    def harm(self) -> int:
        """The way that leads to a wreck: -1 for a hull, 1 for damage, and 0 if none does."""
        if self.wrecked_at is None:
            return 0
        return 1 if self.wrecked_at > self.start else -1

    def within(self, value: int) -> int:
        return max(self.least, min(value, self.most))

    def wrecks_at(self, value: int) -> bool:
        return self.wrecked_at is not None and (value - self.wrecked_at) * self.harm >= 0


class Gun(Model):
    reach: Annotated[Inches, Field(description="Its longest range.")]
    dice: Annotated[int, Field(ge=1, le=20, description="The d6 that it fires with.")] = FIRE_DICE
    hits_on: Annotated[
        int, Field(ge=1, le=6, description="Beyond half its reach, it needs one more.")
    ] = HITS_ON


_IN_UNITS = "In your unit of height."
_ROLLED = "A number, or dice such as 2d6+1."


class CraftType(Model):
    picture: Shape | None = None
    climb: Annotated[Amount | None, Field(description=f"{_ROLLED} {_IN_UNITS}")] = None
    moves_to_climb: Annotated[
        int, Field(ge=1, le=20, description="The moves in a row that one climb takes."), _EXTRA
    ] = 1
    dive: Annotated[Amount | None, Field(description=f"{_ROLLED} {_IN_UNITS}")] = None
    ceiling: Annotated[
        Annotated[float, Field(gt=0, le=LARGEST)] | None, Field(description=_IN_UNITS)
    ] = None
    speed: Annotated[
        Amount | None,
        Field(
            description=f"{_ROLLED} Each 1 is 1 in along its heading. If blank, you move the model."
        ),
    ] = None
    drift: Annotated[
        Annotated[float, Field(ge=0, le=10)] | None,
        Field(description="The share of the wind's speed that it goes downwind, such as 0.5."),
        _EXTRA,
    ] = None
    counters: Annotated[
        dict[Name, Counter], Field(max_length=MOST_COUNTERS), rows_of("counter"), _APART
    ] = {}  # noqa: RUF012
    gun: Annotated[Gun | None, Field(description="If blank, it has none."), _EXTRA] = None
    when_hit: Annotated[
        Name | None,
        Field(title="When a gun hits it, roll", description="Once for each hit."),
        named_in("rolls"),
        _EXTRA,
    ] = None


class Result(Model):
    up_to: Annotated[Number, Field(title="A total of up to")]
    say: Annotated[
        Title | None, Field(title="The craft…", description="Such as: is holed in the wing.")
    ] = None
    height: Annotated[
        float, Field(ge=-LARGEST, le=LARGEST, title="Change of height", description=_IN_UNITS)
    ] = 0
    counters: Annotated[
        dict[Name, Number],
        part_labels("By, such as -4"),
        Field(max_length=MOST_COUNTERS, title="Changes to counters"),
        rows_of("change", named_in="counters"),
        _APART,
    ] = {}  # noqa: RUF012

    @model_validator(mode="before")
    @classmethod
    def _gather_counters(cls, data: Any) -> Any:
        """A file may write `hull = -4` beside the row's own keys."""
        if not isinstance(data, dict):
            return data
        own = {key: value for key, value in data.items() if keyword(str(key)) in cls.model_fields}
        changes = {key: value for key, value in data.items() if key not in own}
        if not changes:
            return data
        if any(keyword(key) == "counters" for key in own):
            raise ValueError(f"{echo(next(iter(changes)))} belongs inside this row's counters")
        return own | {"counters": changes}


class RollTable(Model):
    dice: Annotated[DiceText, Field(description="Such as 2d6, or d10+1.")]
    results: Annotated[list[Result], Field(min_length=1, max_length=MOST_ROWS), rows_of("row")]

    @model_validator(mode="after")
    def _has_every_total(self) -> Self:
        for index, (before, row) in enumerate(zip(self.results, self.results[1:], strict=False), 1):
            if row.up_to <= before.up_to:
                cause = f"the row before goes up to {before.up_to}, so this must go higher"
                raise WrongPart(cause, "results", index, "up_to")
        last, highest = self.results[-1].up_to, read_throw(self.dice).totals[-1]
        if last < highest:
            left_out = f"{last + 1} to {highest}" if last + 1 < highest else str(highest)
            cause = f"{self.dice} can roll {left_out}, which no row has. End the table at {highest}"
            raise WrongPart(cause, "results", len(self.results) - 1, "up_to")
        return self

    def result_for(self, total: int) -> Result:
        return next(row for row in self.results if row.up_to >= total)


class House(state.House):
    unit: Annotated[
        Unit | None, Field(title="Unit of height", description="If blank, each phone uses its own.")
    ] = None
    types: Annotated[
        dict[Name, CraftType],
        Field(max_length=MOST_TYPES, title="Types of craft", description="How each kind flies."),
        rows_of("type"),
        _APART,
    ] = {}  # noqa: RUF012
    rolls: Annotated[
        dict[Name, RollTable],
        Field(max_length=MOST_TABLES, title="Roll tables", description="Each gets a button."),
        rows_of("table"),
        _APART,
    ] = {}  # noqa: RUF012
    secret_orders: Annotated[
        bool, Field(description="Only its seat and the referee see an order, until it is played.")
    ] = False
    rolled_wind: Annotated[
        Amount | None,
        Field(title="Wind, rolled each turn", description=f"Its speed. {_ROLLED} If blank, none."),
    ] = None
    rate: Annotated[
        Altitude, Field(gt=0, description="How far one move climbs or descends, if no type says.")
    ] = 1
    ceiling: Annotated[
        Altitude, Field(gt=0, description="The highest that anything flies, if no type says.")
    ] = 50
    levels: Annotated[
        dict[Name, Altitude],
        part_labels("Height"),
        Field(max_length=12, description="Named heights. Each gets a button."),
        rows_of("level"),
    ] = {}  # noqa: RUF012

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if self.rolled_wind and max(outcomes(self.rolled_wind))[0] > STRONGEST_WIND:
            raise WrongPart(f"give a speed of no more than {STRONGEST_WIND}", "rolled_wind")
        for name, kind in self.types.items():
            if kind.when_hit and not find_name(kind.when_hit, self.rolls):
                cause = _unknown("roll table", kind.when_hit, self.rolls)
                raise WrongPart(cause, "types", name, "when_hit")
        counters = {name: None for kind in self.types.values() for name in kind.counters}
        for name, table in self.rolls.items():
            for index, row in enumerate(table.results):
                for counter in row.counters:
                    if not find_name(counter, counters):
                        cause = _unknown("counter", counter, counters)
                        raise WrongPart(cause, "rolls", name, "results", index)
        return self

    @property
    def inches_a_unit(self) -> float:
        return self.unit.inches if self.unit else 1

    @property
    def scale(self) -> HeightScale | None:
        levels, unit = tuple(self.levels.items()), self.unit
        highest = max(map(self.ceiling_for, self.types.values()), default=0)
        if unit:
            return HeightScale(unit.name, unit.several, unit.inches, levels, highest)
        return HeightScale(levels=levels, highest=highest) if levels or highest else None

    def ceiling_for(self, kind: CraftType) -> float:
        """In inches."""
        return self.ceiling if kind.ceiling is None else round(kind.ceiling * self.inches_a_unit, 9)


def _unknown(thing: str, name: str, known: Mapping[str, object]) -> str:
    advice = suggest(name, known) if known else "Add one, or choose none."
    return f"there is no {thing} named {echo(name)}. {advice}"
