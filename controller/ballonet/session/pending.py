"""A command that is waiting for a player's dice, or for the referee to confirm a wreck."""

from collections import Counter
from collections.abc import Collection
from typing import Annotated, Any

from pydantic import Field

from ballonet.errors import Malformed, require
from ballonet.reading import Model
from ballonet.rules.dice import Answer, Ask, Dice, show_face
from ballonet.rules.state import Record
from ballonet.rules.step import Step, read_step
from ballonet.session.seats import Actor
from ballonet.session.secrecy import SECRET

_MOVES = ("next_turn", "move")


class Pending(Record):
    """Plain data, so that it survives a restart."""

    #: New for each question, so that a second tap never answers the next one.
    id: str = ""
    step: dict[str, Any]
    #: The piece whose player gave the command. None is the referee.
    seat: str | None = None
    own_dice: bool = False
    preview: bool = False
    answers: dict[str, Answer] = {}  # noqa: RUF012
    #: None when it waits to be confirmed, and then `outcome` says what would happen.
    ask: Ask | None = None
    outcome: list[str] = []  # noqa: RUF012
    #: The sentences of `outcome` with their lengths marked, until a restart. Storing them would
    #: stop an earlier release from opening the journal.
    worded: list[Any] = Field(default=[], exclude=True)

    @property
    def command(self) -> Step:
        return read_step(self.step)

    @property
    def roller(self) -> str | None:
        """The piece whose dice it waits for, or whose player must confirm. None is the referee."""
        return self.ask.craft if self.ask else self.seat

    def seen_dice(self, by_referee: bool) -> dict[str, Answer]:
        """The rolls that stand if it is cancelled. The referee may have one typed in afresh."""
        return {
            name: answer
            for name, answer in self.answers.items()
            if answer.by == "product" or not by_referee
        }

    @property
    def foreseen(self) -> list[str]:
        return self.worded or self.outcome

    def has_dice_of(self, piece: str) -> bool:
        """Whether dice have been rolled or asked for that a new order would make wrong."""
        if self.ask is None or piece == self.ask.craft:
            return True
        return any(name.startswith(f"{piece}.") for name in self.answers)

    def seen_by(self, actor: Actor, secret_commands: Collection[str]) -> "Pending":
        """In a game of secret orders. Which dice a move calls for would tell its order."""
        do, ask = self.step["do"], self.ask
        if do not in (*_MOVES, *secret_commands):
            return self
        is_his = actor.commands(self.roller)
        if ask and not is_his:
            name = f"{ask.craft}.{SECRET}" if ask.craft else SECRET
            ask = Ask(name, ask.craft, "a secret roll", "total", Dice(0, 0))
        if is_his and self.seat is not None:
            return self
        step = {"do": do if do in _MOVES else SECRET, "craft": self.step.get("craft")}
        return Pending(id=self.id, step=step, seat=self.seat, ask=ask)

    def public(self) -> dict[str, Any]:
        shown: dict[str, Any] = {"id": self.id, "do": self.step["do"], "kind": "confirm"}
        if ask := self.ask:
            shown |= {"kind": ask.kind, "name": ask.name, "craft": ask.craft, "why": ask.why}
            shown |= {"count": ask.dice.count, "options": list(ask.options)}
        return shown


class Response(Model):
    """An answer to a pending command. With no faces and no total, the product rolls."""

    id: str = Field(max_length=40)
    faces: Annotated[list[int | str], Field(max_length=10_000)] | None = None
    total: int | None = None
    cancel: bool = False

    def answer(self, ask: Ask) -> Answer | None:
        if self.faces is not None and self.total is not None:
            raise Malformed("Give the faces or the total, not both.")
        if self.faces is not None:
            faces = ask.check(self.faces)
            if ask.kind == "cards" and ask.each_once:
                [(card, times)] = Counter(faces).most_common(1)
                require(times == 1, f"A deck has only one {show_face(card)}. Give each card once.")
            return Answer(faces, "player")
        if self.total is None:
            return None
        totals = ask.dice.totals
        require(ask.kind == "total", "Each face matters in this roll. Give them one by one.")
        require(self.total in totals, f"{ask.dice} makes {totals[0]} to {totals[-1]}.")
        return Answer(ask.dice.showing(self.total), "player", total_only=True)
