"""The checks that a game is all in its state: undo, replay, storing, export and real dice.

Like every check, each returns how many cases it tried, or raises a `Fault`.
"""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

from ballonet.conformance._position import NEXT_TURN, Fault, Position, require_same, told
from ballonet.errors import Rejected
from ballonet.journal import Journal, JournalError
from ballonet.rules import engine
from ballonet.rules.dice import Answer, Unanswered
from ballonet.rules.step import Step
from ballonet.session import history
from ballonet.session.match import Match
from ballonet.session.rolling import Tape
from ballonet.session.scenario import read_scenario

_KEEP_IT_IN_FIELDS = "Keep all that a rule remembers in the craft's fields."
_ONLY_THE_TABLES_DICE = f"Take all chance from the table's dice. {_KEEP_IT_IN_FIELDS}"
_AS_JSON = "Give the field a type that comes back from JSON as it went in."
_TURNS_IN_PLACE = 3


def _play(match: Match, step: Step) -> Match:
    try:
        return match.play(step)
    except Rejected as refusal:
        trouble = f"{step.do} was accepted once, and is refused when it is played again"
        raise Fault(f"{trouble}: {refusal} {_ONLY_THE_TABLES_DICE}") from None


def _matches(position: Position) -> Iterator[Match]:
    """The same game as a table plays it, with a journal: the opening, and then each step."""
    with closing(Journal()) as journal:
        match = Match.start(journal, position.scenario)
        yield match
        for step in position.steps:
            match = _play(match, step)
            yield match


def undo(position: Position) -> int:
    back, forward = Step("undo"), Step("redo")
    with closing(Journal()) as journal:
        match = Match.start(journal, position.scenario)
        for step in position.steps:
            before, match = match.state.model_dump(), _play(match, step)
            after, match = match.state.model_dump(), match.play(back)
            trouble = "Undo does not bring the game back"
            require_same(before, match.state.model_dump(), trouble, _AS_JSON, back)
            match = match.play(forward)
            trouble = "Redo does not bring the command back"
            require_same(after, match.state.model_dump(), trouble, _AS_JSON, back, forward)
            match = _play(match.play(back), step)
            trouble = "A command that is undone and given again, with the same dice, ends otherwise"
            require_same(
                after, match.state.model_dump(), trouble, _ONLY_THE_TABLES_DICE, back, step
            )
    return len(position.steps)


def replay(position: Position) -> int:
    trouble = "The same commands and dice give another game"
    first, *later = position.history()
    again = Position.opening(position.scenario, position.happened)
    require_same(told(first.outcome), told(again.outcome), trouble, _ONLY_THE_TABLES_DICE)
    for played in later:
        tape = Tape("another roll", {}, played.outcome.answers)
        try:
            again = again.then(played.steps[-1], tape)
        except Rejected as refusal:
            raise Fault(f"{trouble}: {refusal} {_ONLY_THE_TABLES_DICE}") from None
        require_same(told(played.outcome), told(again.outcome), trouble, _ONLY_THE_TABLES_DICE)
    return len(later)


def stored(position: Position) -> int:
    for match in _matches(position):
        try:
            loaded = Match.load(match.journal, match.last.game)
        except (Rejected, JournalError) as error:
            raise Fault(f"The stored game does not load: {error} {_AS_JSON}") from None
        trouble = "The stored game loads as another"
        require_same(match.state.model_dump(), loaded.state.model_dump(), trouble, _AS_JSON)
    return len(position.steps) + 1


def export(position: Position) -> int:
    unseeded = position.scenario.model_copy(update={"seed": None})
    with closing(Journal()) as journal:
        match = Match.start(journal, position.scenario)
        for step in position.steps:
            match = _play(match, step)
        text = "".join(history.export(unseeded, journal.story(match.last.game)))
        imported = read_scenario(text.encode(), "the exported game")
        again = Match.start(journal, imported)
        for step, _ in imported.steps():
            again = _play(again, step)
    trouble = "The exported game plays back as another"
    require_same(match.state.model_dump(), again.state.model_dump(), trouble, _ONLY_THE_TABLES_DICE)
    return 1


def _without_who_rolled(result: dict[str, Any]) -> dict[str, Any]:
    for event in result["event"].values():
        if event["kind"] == "rolled":
            event["values"].pop("by", None)
    return result


def real_dice(position: Position) -> int:
    """The last step, stopped at each roll and run again from its start, as for a player's dice."""
    rolled = position.outcome.answers
    if position.before is None or not rolled:
        return 0
    step, answers = position.steps[-1], dict[str, Answer]()
    trouble = f"{step.do} ends otherwise when it waits for a player's dice, and is run again"
    while True:
        tape = Tape(None, {}, answers, waits_for=lambda ask: True)
        try:
            outcome = engine.run(position.game, position.before.state, step, tape)
            break
        except Unanswered as pause:
            name = pause.ask.name
        except Rejected as refusal:
            raise Fault(f"{trouble}: {refusal} {_KEEP_IT_IN_FIELDS}") from None
        if name not in rolled:
            raise Fault(f"{trouble}: it asks for another roll, {name}. {_KEEP_IT_IN_FIELDS}")
        answers[name] = Answer(rolled[name].faces, "player")
    advice = f"{_KEEP_IT_IN_FIELDS} Do not catch `Exception` around a roll."
    straight, paused = (_without_who_rolled(told(each)) for each in (position.outcome, outcome))
    require_same(straight, paused, trouble, advice)
    return 1


def hidden_state(position: Position) -> int:
    """A table builds its craft afresh for each command, and `ballonet simulate` keeps them."""
    kept, rebuilt = position.copy_of_state(), position
    for _ in range(_TURNS_IN_PLACE):
        after = rebuilt.next_turn
        if after is None:
            break
        engine.play_turn_in_place(position.game, kept, rebuilt.tape(NEXT_TURN), heeded=())
        rebuilt = after
        require_same(
            rebuilt.state.model_dump(),
            kept.model_dump(),
            "A craft that is kept from turn to turn ends otherwise than one that is stored",
            f"{_KEEP_IT_IN_FIELDS} A private attribute is lost after each command.",
            *rebuilt.steps[len(position.steps) :],
        )
    return len(rebuilt.steps) - len(position.steps)
