"""Sentences that know which of their parts are lengths, so that a page can choose the unit."""

from collections.abc import Callable
from functools import lru_cache
from string import Formatter
from typing import NamedTuple, Self

from ballonet.rules.heights import HeightScale

__all__ = ["Height", "Length", "Rise", "Text", "fill", "phrase"]


class Length(NamedTuple):
    inches: float
    #: How it reads in inches, such as "12 in".
    written: str


class Height(Length):
    """A height above the table, which may read as a level's name or in a game's own unit."""


class Rise(Length):
    """A change of height, which may read in a game's own unit."""


def _on_scale(length: Length, scale: HeightScale | None) -> str | None:
    if scale and isinstance(length, Height):
        return scale.word_height(length.inches)
    if scale and isinstance(length, Rise):
        return scale.word_change(length.inches)
    return None


class Text(str):
    """A `str` that reads in inches. An f-string or `+` makes it plain again: use `phrase`."""

    parts: tuple[str | Length, ...]

    def __new__(cls, *pieces: str | Length) -> Self:
        parts: list[str | Length] = []
        written = []
        for piece in pieces:
            if isinstance(piece, Text):
                parts.extend(piece.parts)
            else:
                parts.append(piece)
            written.append(piece if isinstance(piece, str) else piece.written)
        text = super().__new__(cls, "".join(written))
        text.parts = tuple(parts)
        return text

    def measured(self, measure: Callable[[float], str], scale: HeightScale | None = None) -> str:
        """The sentence, with each length as `measure` writes it, and heights as `scale` does."""
        return "".join(
            _on_scale(part, scale) or measure(part.inches) if isinstance(part, Length) else part
            for part in self.parts
        )

    def without_full_stop(self) -> "Text":
        """The sentence as a clause of another."""
        parts = [part for part in self.parts if part]
        while parts and isinstance(parts[-1], str):
            last = parts[-1].rstrip(".")
            if last:
                return Text(*parts[:-1], last)
            parts.pop()
        return Text(*parts)


@lru_cache(maxsize=1024)
def _slots(template: str) -> tuple[tuple[str, str | None], ...]:
    return tuple((words, name) for words, name, _, _ in Formatter().parse(template))


def fill(template: str, word: Callable[[str], str]) -> Text:
    """The template, with `word(name)` in place of each `{name}`."""
    pieces = []
    for words, name in _slots(template):
        pieces.append(words)
        if name is not None:
            pieces.append(word(name))
    return Text(*pieces)


def phrase(template: str, *values: str) -> Text:
    """`phrase("The ceiling is {}.", inches(50))`: like `str.format`, and lengths stay lengths."""
    remaining = iter(values)
    return fill(template, lambda _: next(remaining))
