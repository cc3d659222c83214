"""What a rule can reach: the wind, the house rules, the dice and the log."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, Generic, NamedTuple

from ballonet.rules.dice import D100, Answer, Ask, Dice, Face, show_face
from ballonet.rules.state import Craft, H, State, Wind

#: Answers a question, or raises `Unanswered`.
Source = Callable[[Ask], Answer]


class Line(NamedTuple):
    """One sentence of the log."""

    text: str
    craft: str | None = None
    faces: tuple[Face, ...] = ()
    #: A word or two for the big screen, when something dramatic has happened.
    moment: str | None = None


class Table(Generic[H]):
    """One command's view of the game. It works on a copy of the state."""

    def __init__(self, state: State[H, Any], source: Source) -> None:
        self._state = state
        self._source = source
        #: The odds already worked out under this wind and these house rules.
        self._odds: dict[Hashable, dict[str, float]] = {}
        self.house: H = state.house
        self.log: list[Line] = []
        self.answers: dict[str, Answer] = {}

    @property
    def turn(self) -> int:
        return self._state.turn

    @property
    def wind(self) -> Wind:
        return self._state.wind

    @property
    def craft(self) -> Mapping[str, Any]:
        return self._state.craft

    def say(
        self, craft: Craft | None, text: str, *, moment: str | None = None, stand_in: bool = False
    ) -> None:
        """Log a sentence, whose subject is the craft if there is one."""
        name = craft.name if craft else None
        sentence = f"{name} {text}" if name else text
        self.log.append(Line(f"{sentence}{' [Stand-in]' * stand_in}", name, moment=moment))

    def roll(self, craft: Craft | None, name: str, dice: Dice, *, why: str) -> int:
        """The total of some dice."""
        return sum(self._ask(craft, Ask(name, None, why, "total", dice)))

    def roll_each(self, craft: Craft, name: str, dice: Dice, *, why: str) -> list[int]:
        """Some dice whose faces matter one by one."""
        return self._ask(craft, Ask(name, None, why, "faces", dice))

    def risk(self, craft: Craft, name: str, percent: int, *, why: str) -> bool:
        """Whether a d100 risk comes about."""
        ask = Ask(name, None, f"{why}, on {percent} or less", "total", D100, risk=percent)
        return sum(self._ask(craft, ask)) <= percent

    def draw(self, craft: Craft, name: str, count: int, *, why: str) -> list[str]:
        """Cards from a shuffled deck, such as "AH" and "10D"."""
        return self._ask(craft, Ask(name, None, why, "cards", Dice(52, count)))

    def choose(self, craft: Craft, name: str, among: list[int], count: int) -> list[int]:
        """The dice that a player keeps."""
        dice = Dice(max(among), count)
        return self._ask(craft, Ask(name, None, "dice to keep", "keep", dice, tuple(among)))

    def _ask(self, craft: Craft | None, ask: Ask) -> list[Any]:
        if ask.dice.count == 0:
            return []
        if craft:
            ask = ask._replace(name=f"{craft.name}.{ask.name}", craft=craft.name)
        answer = self.answers[ask.name] = self._source(ask)
        self._note(ask, answer)
        return list(answer.faces)

    def _note(self, ask: Ask, answer: Answer) -> None:
        shown: tuple[Face, ...] = answer.faces
        result = ", ".join(map(show_face, shown))
        if ask.kind == "total" and len(shown) > 1:
            total = sum(map(int, shown))
            shown = (total,) if answer.total_only else shown
            result = str(total) if answer.total_only else f"{result.replace(',', ' +')} = {total}"
        verb = {"cards": "drawn", "keep": "chosen"}.get(ask.kind, f"{ask.dice} rolled")
        who = "a player" if answer.by == "player" else "Ballonet"
        text = f"{ask.craft or 'Wind'}, {ask.why}: {result} ({verb} by {who})."
        self.log.append(Line(text, ask.craft, shown))
