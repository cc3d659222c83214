"""A wrong value as data, and our own words for it: by key for a file, and by label for a form."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, get_args

from pydantic_core import ErrorDetails
from pydantic_core.core_schema import ErrorType

from ballonet.errors import Malformed
from ballonet.reading.fields import Field, choice_label
from ballonet.reading.numerals import CM_AN_INCH, Ambiguous, figure, read_number, with_unit
from ballonet.reading.spelling import echo, keyword

#: A limit as far off as this is only there to keep sums finite. It is named if it is passed.
_FAR = 10_000
_TOO_LOW = ("greater_than", "greater_than_equal")
_TOO_HIGH = ("less_than", "less_than_equal")
_LONGEST_NUMBER = 1e15
_MAP_KEY = Field("name", "Name", "text")


class WrongValue(ValueError):
    """A validator for a whole model has found that one of its keys has the wrong type."""

    def __init__(self, key: str, given: object, message: str) -> None:
        super().__init__(message)
        self.key, self.given = key, given

    def mistake(self, model: Field, data: object) -> "Mistake":
        error = ErrorDetails(type="float_type", loc=(self.key,), msg="", input=self.given)
        return mistake_in(error, model, data)


class WrongPart(ValueError):
    """A validator for a whole model has found a fault in the part that these keys lead to."""

    def __init__(self, cause: str, *path: str | int) -> None:
        super().__init__(cause)
        self.path = path


@dataclass(frozen=True)
class Mistake:
    #: The keys and indexes that lead to the value, as the models spell them.
    path: tuple[str | int, ...]
    #: The same, as they were written.
    keys: tuple[str, ...]
    #: The same, as a form shows them.
    labels: tuple[str, ...]
    #: Pydantic's name for the type of error.
    problem: str
    given: object = None
    field: Field | None = None
    #: A validator's own words.
    cause: str = ""
    #: The limit that was passed, by pydantic's name for it.
    passed: Mapping[str, Any] | None = None
    in_file: bool = False

    def under(self, *path: str | int, label: str = "") -> "Mistake":
        """The same mistake, as part of something larger."""
        labels = (label, *self.labels) if label else self.labels
        return replace(self, path=(*path, *self.path), labels=labels)

    def by_key(self) -> str:
        """For someone who wrote a file."""
        return _Words(self, form=False, metric=False).sentence(" ".join(self.keys))

    def by_label(self, *, metric: bool) -> str:
        """For someone who filled in a form."""
        sentence = _Words(self, form=True, metric=metric).sentence(", ".join(self.labels))
        return sentence[0].upper() + sentence[1:]


class Mistaken(Malformed):
    """One value is wrong. The message is for a file: a form's is made from `mistake`."""

    def __init__(self, place: str, mistake: Mistake) -> None:
        super().__init__(f"{place}: {mistake.by_key()}")
        self.place, self.mistake = place, mistake

    def __reduce__(self) -> tuple[Callable[..., "Mistaken"], tuple[str, Mistake]]:
        return Mistaken, (self.place, self.mistake)


def _written(data: object, key: str | int) -> tuple[str, object]:
    """A key as it was written, and what was written under it."""
    if isinstance(key, int):
        return str(key + 1), data[key] if isinstance(data, list) and key < len(data) else None
    if isinstance(data, Mapping):
        for written in (key, *data):
            if written in data and keyword(str(written)) == keyword(key):
                return echo(written)[1:-1], data[written]
    return echo(key)[1:-1], None


def mistake_in(error: ErrorDetails, model: Field, data: object) -> Mistake:
    """Follow one of pydantic's errors down through the model's fields, and through the data."""
    problem, given, passed = error["type"], error["input"], error.get("ctx", {})
    location, cause = list(error["loc"]), ""
    if isinstance(raised := passed.get("error"), WrongValue):
        problem, given = "float_type", raised.given
        location.append(raised.key)
    elif problem in ("value_error", "assertion_error"):
        cause = str(raised)
        if isinstance(raised, WrongPart):
            location += raised.path
    elif problem not in get_args(ErrorType):
        # A `PydanticCustomError`, whose words are its author's.
        cause = error["msg"]
    path: list[str | int] = []
    keys: list[str] = []
    labels: list[str] = []
    field: Field | None = model
    for key in location:
        if key == "[key]":
            field, labels[-1] = _MAP_KEY, _MAP_KEY.label
            break
        holder, field = field, field.part(key) if field else None
        if holder and not field and problem != "extra_forbidden":
            # What is left names a member of a union, and is no key.
            field = holder
            break
        written, data = _written(data, key)
        path.append(key)
        keys.append(written)
        if holder and holder.kind == "list" and holder.row:
            labels[-1] = f"{holder.row} {written}"
        elif holder and holder.kind == "list" and labels:
            labels[-1] += f" {written}"
        elif holder and holder.kind == "map":
            labels.append(written or _MAP_KEY.label)
        else:
            labels.append(field.label if field else written)
    return Mistake(tuple(path), tuple(keys), tuple(labels), problem, given, field, cause, passed)


def _either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _how_many(count: float, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


@dataclass(frozen=True)
class _Words:
    """What would do is said from the field, so that it is the same for every type of error."""

    mistake: Mistake
    form: bool
    metric: bool

    def sentence(self, where: str) -> str:
        mistake = self.mistake
        if where and not mistake.cause and (mistake.problem == "missing" or self._left_blank()):
            lead = self._verb().capitalize() if self.form else "It should be"
            return f"{where} is missing. {lead} {self._wanted()}."
        complaint = self._complaint()
        sentence = f"{where}: {complaint}" if where else f"{self._subject()}{complaint}"
        return sentence if sentence.endswith((".", "?")) else f"{sentence}."

    def _subject(self) -> str:
        return "" if self.mistake.cause or self.form else "it "

    def _verb(self) -> str:
        field = self.mistake.field
        if not self.form:
            return "should be"
        return "choose" if field and field.kind in ("choice", "flag") else "give"

    def _left_blank(self) -> bool:
        given = self.mistake.given
        return self.form and (given is None or (isinstance(given, str) and not given.strip()))

    def _complaint(self) -> str:
        mistake, passed = self.mistake, self.mistake.passed or {}
        given, field = mistake.given, mistake.field
        if mistake.cause:
            return mistake.cause
        if mistake.problem == "extra_forbidden":
            return "there is no such key here"
        if mistake.problem == "string_pattern_mismatch":
            return f"{echo(given)} has a character, or a form, that is not allowed here"
        if isinstance(given, str | list | tuple | dict):
            thing = "character" if isinstance(given, str) else "item"
            for limit, words in (("max_length", "at most"), ("min_length", "at least")):
                if limit in passed:
                    wanted = _how_many(passed[limit], thing)
                    return f"needs {words} {wanted}, and has {len(given):,}"
        if field and field.numeric and isinstance(given, str):
            try:
                read_number(given, field.unit, whole=field.whole)
            except Ambiguous as doubt:
                return f"{echo(given)} {doubt}"
        return f"{self._verb()} {self._wanted()}, not {self._given()}"

    def _wanted(self) -> str:
        field = self.mistake.field
        match field and field.kind:
            case "choice" if field:
                return _either([self._choice(field, choice) for choice in field.choices])
            case "number" if field:
                return self._number_wanted(field)
            case "flag":
                return "yes or no" if self.form else "true or false"
            case "text" | "prose":
                return "some text" if self.form else "text in quotes"
            case "tuple" if field:
                return f"a list of {len(field.parts)}"
            case "list":
                return "a list"
            case "object" | "map":
                return "a table of keys and values"
        return "a value of the kind that belongs here"

    def _choice(self, field: Field, choice: object) -> str:
        if self.form and field.unit and isinstance(choice, int | float):
            return self._quantity(choice)
        if self.form:
            return choice_label(choice)
        return echo(choice) if isinstance(choice, str) else str(choice).lower()

    def _number_wanted(self, field: Field) -> str:
        problem, limit = self.mistake.problem, field.limit
        low = limit.get("minimum", limit.get("exclusiveMinimum"))
        high = limit.get("maximum", limit.get("exclusiveMaximum"))
        if low is not None and low <= -_FAR and problem not in _TOO_LOW:
            low = None
        if high is not None and high >= _FAR and problem not in _TOO_HIGH:
            high = None
        wanted = "a whole number" if field.whole else "a number"
        if "multipleOf" in limit:
            wanted = f"a multiple of {self._quantity(limit['multipleOf'])}"
        if low is not None and high is not None and {"minimum", "maximum"} <= limit.keys():
            return f"{wanted} from {self._quantity(low)} to {self._quantity(high)}"
        bounds = []
        if low is not None:
            bounds.append(f"{'at least' if 'minimum' in limit else 'over'} {self._quantity(low)}")
        if high is not None:
            bounds.append(f"{'at most' if 'maximum' in limit else 'under'} {self._quantity(high)}")
        if bounds:
            return f"{wanted} that is {' and '.join(bounds)}"
        return f"{wanted}, in {self._unit()}" if self._unit() else wanted

    def _unit(self) -> str:
        unit = self.mistake.field.unit if self.mistake.field else ""
        if unit == "in":
            return "centimetres" if self.metric else "inches"
        return unit

    def _quantity(self, number: float) -> str:
        """Not rounded as a card's lengths are: whoever types a limit must find it accepted."""
        unit = self.mistake.field.unit if self.mistake.field else ""
        if unit == "in" and self.metric:
            return f"{figure(number * CM_AN_INCH)} cm"
        return with_unit(number, unit)

    def _given(self) -> str:
        given = self.mistake.given
        if isinstance(given, bool) and self.form:
            return "yes" if given else "no"
        if isinstance(given, bool) or not isinstance(given, int | float):
            return echo(given)
        if isinstance(given, float) and math.isnan(given):
            return echo(given)
        return self._quantity(given) if abs(given) < _LONGEST_NUMBER else "one so large"


@contextmanager
def mistakes_under(*path: str | int, label: str = "") -> Iterator[None]:
    """Say where, in the whole request, the data that is about to be checked lies."""
    try:
        yield
    except Mistaken as error:
        raise Mistaken(error.place, error.mistake.under(*path, label=label)) from None
