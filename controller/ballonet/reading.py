"""Reading what people write: forgiving about spelling, strict about meaning."""

import difflib
import io
import re
import tomllib
import unicodedata
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from ballonet.errors import Malformed

MAX_FILE_BYTES = 2_000_000
MAX_DEPTH = 12
#: In any base. Python cannot print a number of more than 4,300 decimal digits.
MAX_DIGITS = 3000
#: A table or list takes a byte or two in a file, and a few hundred in memory.
MAX_TABLES = 400_000
#: tomllib keeps a kilobyte for each part of each different key, and pydantic as much for each
#: value that is wrong.
MAX_KEYS = MAX_VALUES = 30_000
#: With the keys of the tables that it is in, since a roll's name is all of them joined.
MAX_KEY_LENGTH = 400
_MAX_ECHO = 60
#: Longer than any name.
_MAX_NORMALIZED = 400

_TEXT_OR_COMMENT = re.compile(
    r'''"""(?s:.*?)(?:"{3,5}|\Z)|"[^"\n]*"?|''' r"""'''(?s:.*?)(?:'{3,5}|\Z)|'[^'\n]*'?|#.*"""
)
#: These four are matched against `_outline`. This one is a key with too many dots.
_DEEP_KEY = re.compile(rf"\.(?:[ \t]*[\w-]+[ \t]*\.){{{MAX_DEPTH - 1}}}")
#: A word that begins with a digit, so that it is a number in some base.
_LONG_NUMBER = re.compile(rf"[0-9](?<!\w.)\w{{{MAX_DIGITS}}}")
#: A dot that belongs to a number, and makes no table.
_FRACTION = re.compile(r"\.[0-9][\w+-]*[ \t]*[,\]}\n]")
#: A line that is [a.header], or that begins with a.key =.
_HEADER_OR_KEY = re.compile(r"^(?:[ \t]*\[\[?([\w. \t-]+)\]\]?[ \t]*$|([\w. \t-]+)=)", re.M)

M = TypeVar("M", bound=BaseModel)


def _normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    """A run of accents is sorted in quadratic time, with every other thread kept waiting."""
    text = " ".join(text.split())
    return text if len(text) > _MAX_NORMALIZED else unicodedata.normalize(form, text)


def tidy(text: str) -> str:
    """One form for each accent, and single spaces."""
    return _normalized("NFC", text)


def fold(name: str) -> str:
    """What two spellings of one name have in common."""
    return tidy(name).casefold()


def keyword(text: str) -> str:
    """`Next turn` and `next-turn` are both `next_turn`."""
    return re.sub(r"[ -]", "_", fold(_normalized("NFKC", text)))


def echo(value: object) -> str:
    """A short, printable quotation of someone's input."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    shown = "".join(c if c.isprintable() else "?" for c in text[:_MAX_ECHO])
    return f'"{shown}{"…" if len(text) > _MAX_ECHO else ""}"'


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a sentence about a word that is not known."""
    words = list(known)
    if close := difflib.get_close_matches(word[:_MAX_ECHO], words, n=1):
        return f'Did you mean "{close[0]}"?'
    return f"Choose from: {', '.join(words)}." if words else "There are none."


def _printable(text: str) -> str:
    # Control characters other than white space, and halves of surrogate pairs.
    if re.search(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff]", text):
        raise ValueError("it holds a control character")
    return text


def _name(text: str) -> str:
    if not tidy(text):
        raise ValueError("it is blank")
    return tidy(_printable(text))


Name = Annotated[str, Field(max_length=40), AfterValidator(_name)]
Title = Annotated[str, Field(max_length=100), AfterValidator(_name)]
Prose = Annotated[str, Field(max_length=2000), AfterValidator(_printable)]


def _leaves(annotation: object) -> Iterator[object]:
    if get_origin(annotation) is Literal or not get_args(annotation):
        yield from get_args(annotation) or [annotation]
    else:
        for part in get_args(annotation):
            yield from _leaves(part)


@cache
def _spellings(model: type[BaseModel]) -> dict[str, tuple[dict[str, str], bool]]:
    """For each field: the words that it takes, and whether it is a plain number."""
    found = {}
    for name, field in model.model_fields.items():
        leaves = list(_leaves(field.annotation))
        words = {keyword(leaf): leaf for leaf in leaves if isinstance(leaf, str)}
        found[name] = words, (int in leaves or float in leaves) and bool not in leaves
    return found


def respell(model: type[BaseModel], data: Mapping[Any, object]) -> dict[str, object]:
    """The same table, with its keys and keywords spelled as the model spells them."""
    spellings = _spellings(model)
    clean: dict[str, object] = {}
    for written, value in data.items():
        key = keyword(str(written))
        if key not in spellings:
            raise ValueError(f"{echo(written)} is not a key here. {suggest(key, spellings)}")
        if key in clean:
            raise ValueError(f"{key} is given twice")
        words, number = spellings[key]
        if number and isinstance(value, bool):
            raise ValueError(f"{key} should be a number, not {echo(value)}")
        clean[key] = words.get(keyword(value), value) if words and isinstance(value, str) else value
    return clean


class Model(BaseModel):
    """Something that a person writes. An unknown key is an error."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, data: object) -> object:
        return respell(cls, data) if isinstance(data, dict) else data


def _explain(error: ErrorDetails) -> str:
    where = " ".join(str(p + 1) if isinstance(p, int) else echo(p)[1:-1] for p in error["loc"])
    if error["type"] == "missing":
        return f"{where} is missing"
    if error["type"] == "value_error":
        cause = error["msg"].removeprefix("Value error, ")
    elif error["type"] in ("model_type", "dict_type", "model_attributes_type"):
        cause = f"should be a table of keys and values, not {echo(error['input'])}"
    else:
        cause = f"{error['msg'].removeprefix('Input ')}, not {echo(error['input'])}"
    return f"{where}: {cause}" if where else cause


def parse(model: type[M], data: object, place: str) -> M:
    """Check data against a model. Raises `Malformed`, naming the place and the cause."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        cause = _explain(error.errors(include_url=False, include_context=False)[0])
        raise Malformed(f"{place}: {cause}{'' if cause[-1] in '.?' else '.'}") from None


def check_depth(data: object, place: str) -> None:
    """Refuse what is nested more deeply than any real request, before anything recurses."""
    level = [data]
    for _ in range(MAX_DEPTH):
        tables = [item for item in level if isinstance(item, dict | list)]
        level = [v for t in tables for v in (t.values() if isinstance(t, dict) else t)]
    if level:
        raise Malformed(f"{place}: it is nested more than {MAX_DEPTH} deep.")


def check_size(data: object, place: str) -> None:
    """Refuse more values, or a longer key, than any real request has."""
    level, count = [(data, 0)], 0
    while level:
        below: list[tuple[object, int]] = []
        for item, length in level:
            if not isinstance(item, dict | list):
                continue
            count += len(item)
            if count > MAX_VALUES:
                raise Malformed(f"{place}: it holds more than {MAX_VALUES:,} values.")
            if isinstance(item, list):
                below += [(value, length) for value in item]
                continue
            for key, value in item.items():
                if length + len(key) > MAX_KEY_LENGTH:
                    cause = f"the key {echo(key)} is over {MAX_KEY_LENGTH} characters long"
                    raise Malformed(f"{place}: {cause}.")
                below.append((value, length + len(key)))
        level = below


def _check_sizes(tables: dict[str, Any], place: str) -> None:
    """A scenario's steps are read one at a time, so each has the limit to itself."""
    others = {}
    for key, value in tables.items():
        if keyword(key) == "step" and isinstance(value, list):
            for number, step in enumerate(value, 1):
                check_size(step, f"{place}: step {number}")
        else:
            check_size(value, f"{place}: {echo(key)[1:-1]}")
            others[key] = value
    check_size(others, place)


def _culprit(text: str, error: ValueError) -> str:
    """Names the character at fault, since a phone's curly quotes and hard spaces look innocent."""
    found = re.search(r"line (\d+), column (\d+)", str(error))
    if not found:
        return ""
    character = text.split("\n")[int(found[1]) - 1][int(found[2]) - 1 :][:1]
    name = unicodedata.name(character, "").lower() if character else ""
    return f" The character there is: {name}." if name else ""


def _outline(text: str) -> str:
    """TOML on the same lines, with no comments, and a short word in place of each quoted text."""

    def word(found: re.Match[str]) -> str:
        if found[0].startswith("#"):
            return ""
        return f"q{zlib.crc32(found[0].encode()):x}" + "\n" * found[0].count("\n")

    return _TEXT_OR_COMMENT.sub(word, text.replace("\\\\", "__").replace('\\"', "__"))


def _inline_tables(outline: str) -> Iterator[tuple[re.Match[str], int]]:
    """The opening brace of each outermost one, and where it ends."""
    opened = []
    for brace in re.finditer("[{}]", outline):
        if brace[0] == "{":
            opened.append(brace)
        elif opened:
            start = opened.pop()
            if not opened:
                yield start, brace.end()
    if opened:
        yield opened[0], len(outline)


def _check_cost(text: str, place: str) -> None:
    """Refuse what tomllib would take minutes or gigabytes to read, such as one long dotted key."""
    outline = _outline(text)

    def refusal(found: re.Match[str], cause: str) -> Malformed:
        line = outline.count("\n", 0, found.start()) + 1
        written = text.split("\n", line)[line - 1].strip()
        return Malformed(f"{place}: {cause}, at line {line}: {echo(written)}.")

    if found := _DEEP_KEY.search(outline):
        raise refusal(found, f"a key is nested more than {MAX_DEPTH} deep")
    if found := _LONG_NUMBER.search(outline):
        raise refusal(found, f"a number has over {MAX_DIGITS:,} digits")
    # Each dot in a key makes a table, as each bracket does. [[step]] makes one with two brackets.
    dotted = outline.count(".") - sum(1 for _ in _FRACTION.finditer(outline))
    if dotted + outline.count("{") + outline.count("[") - outline.count("\n[[") > MAX_TABLES:
        raise Malformed(f"{place}: it has more than {MAX_TABLES:,} tables and lists.")
    for found, end in _inline_tables(outline):
        if sum(outline.count(mark, found.start(), end) for mark in "=.") > MAX_KEYS:
            raise refusal(found, f"a table has more than {MAX_KEYS:,} keys")
    header, seen, parts = "", set(), 0
    for found in _HEADER_OR_KEY.finditer(outline):
        header = found[1] or header
        if (header, found[2]) not in seen:
            seen.add((header, found[2]))
            parts += found[0].count(".") + 1
            if parts > MAX_KEYS:
                raise refusal(found, f"it has more than {MAX_KEYS:,} different keys")


def read_toml(data: bytes, place: str) -> dict[str, Any]:
    """A TOML file's tables. Raises `Malformed`, naming the line and the cause."""
    if len(data) > MAX_FILE_BYTES:
        raise Malformed(f"{place}: it is larger than {MAX_FILE_BYTES // 10**6} MB.")
    try:
        text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
        _check_cost(text, place)
        tables = tomllib.loads(text)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Malformed(f"{place}: line {line} is not UTF-8 text. Save it as UTF-8.") from None
    except RecursionError:
        raise Malformed(f"{place}: it is nested more than {MAX_DEPTH} deep.") from None
    except ValueError as error:
        raise Malformed(
            f"{place}: this is not valid TOML: {error}.{_culprit(text, error)}"
        ) from None
    check_depth(tables, place)
    _check_sizes(tables, place)
    return tables
