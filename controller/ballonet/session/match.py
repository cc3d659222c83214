"""One game and its history. A `Match` never changes: each command returns the next one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ballonet.errors import Malformed, Refused, Rejected
from ballonet.journal import Entry, Journal, JournalError
from ballonet.reading import parse
from ballonet.rules import engine, offers
from ballonet.rules.dice import Answer
from ballonet.rules.engine import Outcome
from ballonet.rules.game import AnyGame
from ballonet.rules.pose import Pose
from ballonet.rules.state import AnyState
from ballonet.rules.step import Step, read_dice
from ballonet.rules.table import Line
from ballonet.rules.verbs import Reply
from ballonet.session.rolling import Tape
from ballonet.session.scenario import Scenario

#: Rows kept in memory for the log and the tracks. Nothing else grows with a game's length.
RECENT = 40


def lines_of(entry: Entry) -> list[Line]:
    return [
        Line(text, craft, tuple(faces), moment) for text, craft, faces, moment in entry.event["log"]
    ]


def _headline(entry: Entry | None) -> str | None:
    """What the undo button calls a command."""
    if entry is None:
        return None
    if entry.event["step"]["do"] == "next_turn":
        return f"the moves of turn {entry.event['turn'] - 1}"
    told = [line.text for line in lines_of(entry) if not line.faces]
    return told[0].removesuffix(" [Stand-in]").rstrip(".") if told else entry.event["step"]["do"]


def _event(
    step: Step, state: AnyState, log: list[Line], answers: Mapping[str, Answer]
) -> dict[str, Any]:
    return {
        "step": step.written(),
        "answers": dict(answers),
        "log": log,
        "turn": state.turn,
        "places": {name: [c.x, c.y, c.altitude] for name, c in state.craft.items()},
    }


def opening(scenario: Scenario, place: str | None = None) -> Outcome:
    """Set a scenario up. Raises `Malformed`, naming the place, if it cannot be played."""
    try:
        seed = None if scenario.seed is None else f"{scenario.seed} opening"
        tape = Tape(seed, read_dice(scenario.dice))
        scenario.steps()
        return engine.begin(scenario.game, scenario.house, scenario.wind, scenario.craft, tape)
    except Rejected as error:
        raise Malformed(f"{place or scenario.title}: {error}") from None


@dataclass(frozen=True)
class Match:
    """Methods that write must be called inside a transaction of the journal."""

    journal: Journal
    scenario: Scenario
    state: AnyState
    recent: tuple[Entry, ...]
    undo_label: str | None = None
    redo_label: str | None = None
    #: What the command that led here told whoever gave it.
    reply: Reply = field(default_factory=dict)
    log: tuple[Line, ...] = ()

    @classmethod
    def start(cls, journal: Journal, scenario: Scenario, place: str | None = None) -> "Match":
        begun = opening(scenario, place)
        scenario = scenario.model_copy(update={"step": []})
        event = _event(Step("open"), begun.state, begun.log, begun.answers)
        saved = scenario.model_dump(mode="json")
        entry = journal.begin(scenario.title, saved, event, begun.state.model_dump(mode="json"))
        return cls(journal, scenario, begun.state, (entry,), log=tuple(begun.log))

    @classmethod
    def load(cls, journal: Journal, game: int) -> "Match":
        recent = journal.recent(game, RECENT)
        if not recent:
            raise Refused(f"There is no game number {game}.")
        try:
            scenario = parse(Scenario, journal.scenario(game), "scenario")
            state = parse(scenario.game.state, journal.state(recent[-1].id), "state")
            return cls(journal, scenario, state, tuple(recent))._labelled()
        except (Malformed, LookupError, TypeError) as error:
            raise JournalError(f"Game {game} cannot be read ({error}).", damaged=True) from None

    @property
    def game(self) -> AnyGame:
        return self.scenario.game

    @property
    def last(self) -> Entry:
        return self.recent[-1]

    @property
    def seed(self) -> str | None:
        """Questions and refusals write no row, so they leave the next roll as it was."""
        return None if self.scenario.seed is None else f"{self.scenario.seed} {self.last.number}"

    @cached_property
    def pose(self) -> Pose:
        return offers.pose(self.game, self.state)

    @cached_property
    def _briefings(self) -> dict[str, offers.Briefing]:
        return {}

    def briefing(self, name: str) -> offers.Briefing:
        if name not in self._briefings:
            self._briefings[name] = offers.Briefing(self.game, self.state, name)
        return self._briefings[name]

    def printed(self) -> dict[str, Any]:
        """What `ballonet play --json` prints."""
        return {
            **self.state.model_dump(mode="json", exclude={"house"}),
            "answer": self.reply,
            "log": [line.text for line in self.log],
            "refused": None,
        }

    def play(self, step: Step) -> "Match":
        """Give any command, with the product rolling whatever is not in it."""
        if step.do in ("undo", "redo"):
            return self._move_head(step)
        return self.record(
            step, engine.run(self.game, self.state, step, Tape(self.seed, step.dice))
        )

    def record(self, step: Step, outcome: Outcome) -> "Match":
        told = replace(self, reply=outcome.reply, log=tuple(outcome.log))
        if engine.is_question(self.game, step.do):
            return told
        event = _event(step, outcome.state, outcome.log, outcome.answers)
        entry = self.journal.command(self.last, event, outcome.state.model_dump(mode="json"))
        recent = (*self.recent, entry)[-RECENT:]
        return replace(
            told, state=outcome.state, recent=recent, undo_label=_headline(entry), redo_label=None
        )

    def reopened(self) -> "Match":
        log = [Line(f"Resuming turn {self.state.turn}.")]
        entry = self.journal.reopen(self.last, _event(Step("reopen"), self.state, log, {}))
        return replace(self, recent=(*self.recent, entry)[-RECENT:], log=tuple(log))

    def _move_head(self, step: Step) -> "Match":
        if step.craft or step.fields:
            raise Malformed(f"{step.do} takes no fields.")
        journal, undoing = self.journal, step.do == "undo"
        command = journal.undoable(self.last) if undoing else journal.redoable(self.last)
        if command is None:
            raise Refused(f"There is nothing to {step.do}.")
        head = command.parent if undoing and command.parent else command.id
        state = self.game.state.model_validate(journal.state(head))
        log = [Line(f"{'Taken back' if undoing else 'Put back'}: {_headline(command)}.")]
        entry = (journal.undo if undoing else journal.redo)(self.last, _event(step, state, log, {}))
        recent = (*self.recent, entry)[-RECENT:]
        return replace(self, state=state, recent=recent, reply={}, log=tuple(log))._labelled()

    def _labelled(self) -> "Match":
        undo, redo = self.journal.undoable(self.last), self.journal.redoable(self.last)
        return replace(self, undo_label=_headline(undo), redo_label=_headline(redo))
