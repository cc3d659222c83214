"""A command as it is written, in a scenario or a request."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ballonet.errors import Malformed
from ballonet.reading import echo, fold, keyword

__all__ = ["Given", "Step", "read_dice", "read_keys", "read_step"]

#: Faces by roll name, as someone wrote them.
Given = Mapping[str, list[Any]]


@dataclass(frozen=True)
class Step:
    do: str
    craft: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)
    dice: Given = field(default_factory=dict)

    def written(self) -> dict[str, Any]:
        """The command without its dice, as `read_step` takes it."""
        return {"do": self.do, **({"craft": self.craft} if self.craft else {}), **self.fields}


def read_dice(data: object, prefix: str = "") -> dict[str, list[Any]]:
    """Flatten a `dice` table. TOML reads `A.climb` as two tables, and JSON may do either."""
    if not isinstance(data, dict):
        raise Malformed(f"dice: {prefix}should be lists of faces by roll name, not {echo(data)}.")
    dice = {}
    for name, faces in data.items():
        if isinstance(faces, dict):
            dice.update(read_dice(faces, f"{prefix}{fold(name)}."))
        else:
            dice[prefix + fold(name)] = faces if isinstance(faces, list) else [faces]
    return dice


def read_keys(data: object, thing: str) -> dict[str, Any]:
    """A table with its keys spelled as the product spells them."""
    if not isinstance(data, dict):
        raise Malformed(f"{thing} is a table of keys and values, not {echo(data)}.")
    fields = {keyword(key): value for key, value in data.items()}
    if len(fields) < len(data):
        raise Malformed(f"{thing} has the same key twice, in different spellings.")
    return fields


def read_step(data: object) -> Step:
    fields = read_keys(data, "A command")
    do, craft = fields.pop("do", None), fields.pop("craft", None)
    if not isinstance(do, str):
        raise Malformed('A command needs "do", the name of what to do.')
    if not isinstance(craft, str | None):
        raise Malformed(f"craft: should be a name in quotes, not {echo(craft)}.")
    dice = read_dice(fields.pop("dice", {}))
    return Step(keyword(do), craft, fields, dice)
