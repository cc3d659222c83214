"""A game's commands. Each is a function whose keyword arguments are the command's fields."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace
from typing import Any, TypeVar, get_args, get_type_hints

from pydantic import create_model

from ballonet.errors import Malformed, Refused
from ballonet.reading import Model, echo, parse, suggest
from ballonet.rules.interplay import Need
from ballonet.rules.state import Craft

__all__ = ["Reply", "Verb", "Verbs"]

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
    #: It is for the table as a whole: its handler takes no craft, and only the referee gives it.
    table_wide: bool = False
    #: Any change since the page was drawn makes it stale.
    exact_revision: bool = False
    needs: tuple[Need, ...] = ()
    #: If not, it only keeps a record, and the craft still awaits its orders, or the computer's.
    is_an_order: bool = True

    @cached_property
    def name(self) -> str:
        return self.handler.__name__.rstrip("_")

    def _type_of(self, parameter: inspect.Parameter, *, extras: bool) -> Any:
        """Under `from __future__ import annotations`, a type is text until it is looked up.

        Each is looked up alone, since the table's may be imported only for the type checker.
        """
        if parameter.annotation is parameter.empty:
            raise TypeError(f"{self.name}: give {parameter.name} a type.")
        holder = SimpleNamespace(__annotations__={"type": parameter.annotation})
        names = getattr(inspect.unwrap(self.handler), "__globals__", {})
        return get_type_hints(holder, names, include_extras=extras)["type"]

    @cached_property
    def subject(self) -> Any:
        """The type of the handler's first argument: the kinds of craft that it is for."""
        if self.table_wide:
            return ()
        parameter = next(iter(inspect.signature(self.handler).parameters.values()))
        first = self._type_of(parameter, extras=False)
        return get_args(first) or first

    @cached_property
    def model(self) -> type[Model]:
        fields: dict[str, Any] = {}
        for name, field in inspect.signature(self.handler).parameters.items():
            if field.kind is field.KEYWORD_ONLY:
                default = ... if field.default is field.empty else field.default
                fields[name] = self._type_of(field, extras=True), default
        return create_model(self.name, __base__=Model, __doc__=self.handler.__doc__, **fields)

    def read(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        return dict(parse(self.model, dict(fields), self.name))


class Verbs:
    """A register of verbs. One name may have a handler for each kind of craft."""

    def __init__(self, *others: "Verbs") -> None:
        self._verbs: list[Verb] = []
        self._by_name: dict[str, list[Verb]] = {}
        for other in others:
            for verb in other:
                self.add(verb)

    def __iter__(self) -> Iterator[Verb]:
        return iter(self._verbs)

    def add(self, verb: Verb) -> None:
        """Register a verb. The decorators below are short ways to say this."""
        for other in self._verbs:
            if other.name == verb.name and (other.table_wide or verb.table_wide):
                raise ValueError(f"{verb.name} is for the whole table, so it has only one handler.")
        self._verbs.append(verb)
        self._by_name.setdefault(verb.name, []).append(verb)

    def command(
        self,
        *,
        referee: bool = False,
        wrecks_too: bool = False,
        needs: Iterable[Need] = (),
        is_an_order: bool = True,
    ) -> Callable[[_Handler], _Handler]:
        """Register `handler(craft, table, *, fields…)`. It must refuse before it rolls."""

        def register(handler: _Handler) -> _Handler:
            self.add(
                Verb(
                    handler,
                    referee=referee,
                    wrecks_too=wrecks_too,
                    needs=tuple(needs),
                    is_an_order=is_an_order,
                )
            )
            return handler

        return register

    def table_command(
        self, *, question: bool = False, exact_revision: bool = False
    ) -> Callable[[_Handler], _Handler]:
        """Register `handler(table, *, fields…)`, the referee's command for the whole table."""

        def register(handler: _Handler) -> _Handler:
            self.add(
                Verb(
                    handler, question, referee=True, table_wide=True, exact_revision=exact_revision
                )
            )
            return handler

        return register

    def question(self, handler: _Handler) -> _Handler:
        """Register a handler that changes nothing."""
        self.add(Verb(handler, question=True, wrecks_too=True))
        return handler

    def named(self, name: str, *also_known: str) -> list[Verb]:
        if name in self._by_name:
            return list(self._by_name[name])
        known = dict.fromkeys([*(verb.name for verb in self), *also_known])
        raise Malformed(f"These rules have no command {echo(name)}. {suggest(name, known)}")

    def find(self, name: str, craft: Craft) -> Verb:
        for verb in self.named(name):
            if isinstance(craft, verb.subject):
                return verb
        raise Refused(f"{craft.name} cannot do that. It is for another kind of craft.")
