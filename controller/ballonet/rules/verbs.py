"""A game's commands. Each is a function whose keyword arguments are the command's fields."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, get_args, get_type_hints

from pydantic import create_model

from ballonet.errors import Malformed, Refused
from ballonet.reading import Model, echo, parse, suggest
from ballonet.rules.state import Craft

#: What a command or a question tells whoever gave it.
Reply = dict[str, Any]
_Handler = TypeVar("_Handler", bound=Callable[..., Reply | None])


@dataclass(frozen=True)
class Verb:
    handler: Callable[..., Reply | None]
    question: bool = False
    #: It records something done to the craft, so its own player cannot give it.
    referee: bool = False
    wrecks_too: bool = False

    @property
    def name(self) -> str:
        return self.handler.__name__.rstrip("_")

    @cached_property
    def subject(self) -> Any:
        """The type of the handler's first argument: the kinds of craft that it is for."""
        first = next(iter(get_type_hints(self.handler).values()))
        return get_args(first) or first

    @cached_property
    def model(self) -> type[Model]:
        fields: dict[str, Any] = {
            name: (field.annotation, ... if field.default is field.empty else field.default)
            for name, field in inspect.signature(self.handler).parameters.items()
            if field.kind is field.KEYWORD_ONLY
        }
        return create_model(self.name, __base__=Model, __doc__=self.handler.__doc__, **fields)

    def read(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        return dict(parse(self.model, dict(fields), self.name))


class Verbs:
    """A register of verbs. One name may have a handler for each kind of craft."""

    def __init__(self, *others: "Verbs") -> None:
        self._verbs: list[Verb] = [verb for other in others for verb in other]

    def __iter__(self) -> Iterator[Verb]:
        return iter(self._verbs)

    def command(
        self, *, referee: bool = False, wrecks_too: bool = False
    ) -> Callable[[_Handler], _Handler]:
        """Register `handler(craft, table, *, fields…)`. It must refuse before it rolls."""

        def register(handler: _Handler) -> _Handler:
            self._verbs.append(Verb(handler, referee=referee, wrecks_too=wrecks_too))
            return handler

        return register

    def question(self, handler: _Handler) -> _Handler:
        """Register a handler that changes nothing."""
        self._verbs.append(Verb(handler, question=True, wrecks_too=True))
        return handler

    def named(self, name: str, *also_known: str) -> list[Verb]:
        if found := [verb for verb in self if verb.name == name]:
            return found
        known = dict.fromkeys([*(verb.name for verb in self), *also_known])
        raise Malformed(f"These rules have no command {echo(name)}. {suggest(name, known)}")

    def find(self, name: str, craft: Craft) -> Verb:
        for verb in self.named(name):
            if isinstance(craft, verb.subject):
                return verb
        raise Refused(f"{craft.name} is not the kind of craft that takes {name}.")
