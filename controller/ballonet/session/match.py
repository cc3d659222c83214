"""One game and its history. A `Match` never changes: each command returns the next one."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ballonet import games
from ballonet.errors import Malformed, Refused, Rejected
from ballonet.journal import Entry, Journal, JournalError
from ballonet.reading import echo, find_name, parse
from ballonet.reading.mistakes import Mistaken
from ballonet.rules import engine, offers
from ballonet.rules.engine import Outcome
from ballonet.rules.engine_events import REOPENED
from ballonet.rules.events import Event
from ballonet.rules.game import AnyGame
from ballonet.rules.log import Line, line_for
from ballonet.rules.pose import Pose
from ballonet.rules.prose import find_lengths
from ballonet.rules.registry import find_command
from ballonet.rules.state import AnyState
from ballonet.rules.step import Step, read_dice
from ballonet.rules.text import Text
from ballonet.rules.verbs import Reply
from ballonet.session import secrecy
from ballonet.session.carried import Carried
from ballonet.session.rolling import Tape
from ballonet.session.rows import command_in, lines_of, published, row_for
from ballonet.session.scenario import Scenario
from ballonet.session.seats import Actor

#: Rows kept in memory for the log and the tracks. Nothing else grows with a game's length.
RECENT = 40
#: How many of those a page tells in words.
_TOLD = 12


def opening(scenario: Scenario, place: str | None = None, *, seed: str | None = None) -> Outcome:
    """Set a scenario up. Raises `Malformed`, naming the place, if it cannot be played."""
    try:
        if seed is None and scenario.seed is not None:
            seed = f"{scenario.seed} opening"
        tape = Tape(seed, read_dice(scenario.dice))
        scenario.steps()
        return engine.begin(
            scenario.game, scenario.house, scenario.wind, scenario.craft, tape, scenario.layout
        )
    except Mistaken as error:
        raise Mistaken(f"{place or scenario.title}: {error.place}", error.mistake) from None
    except Rejected as error:
        raise Malformed(Text(f"{place or scenario.title}: ", find_lengths(error.reason))) from None


def ready_to_start(scenario: Scenario, place: str | None = None) -> Scenario:
    """Without its steps, which are only checked. That can take seconds, so hold no lock."""
    if not scenario.step:
        return scenario
    opening(scenario, place)
    return scenario.without_steps()


def _rules_of(scenario: Scenario, number: int) -> AnyGame:
    """A stored game's rule set. The journal is sound without it, so this is not damage."""
    if scenario.rules not in games.NAMES:
        raise Refused(
            f"Game {number} needs the rule set {echo(scenario.rules)}, which is not installed."
        )
    try:
        return scenario.game
    except Refused as refusal:
        raise Refused(f"Game {number} cannot be opened. {refusal}") from None


def _read_state(scenario: Scenario, number: int, stored: object) -> AnyState:
    game = _rules_of(scenario, number)
    try:
        return parse(game.state, stored, "state")
    except (Malformed, LookupError, TypeError) as error:
        if games.is_built_in(scenario.rules):
            raise
        # Far likelier than damage is a version of the rule set that has changed its fields.
        rules = echo(scenario.rules)
        raise Refused(f"The rule set {rules} cannot read game {number}. {error}") from None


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
    _carried: Carried = field(default_factory=Carried, compare=False, repr=False)
    #: In a seat's copy: its own pieces, and the copy that briefs everyone on the other craft.
    _own: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    _public: "Match | None" = field(default=None, compare=False, repr=False)

    @classmethod
    def start(cls, journal: Journal, scenario: Scenario, place: str | None = None) -> "Match":
        begun = opening(scenario, place)
        scenario = scenario.model_copy(update={"step": []})
        event = row_for(Step("open"), begun.state, begun.log, begun.answers)
        event |= secrecy.marks_of(scenario.game, begun.state)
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
            state = _read_state(scenario, game, journal.state(recent[-1].id))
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
        try:
            return offers.pose(self.game, self.state)
        # A rule set from outside may raise anything, and must not take the rig down with it.
        except Exception as error:
            rules = echo(self.scenario.rules)
            raise Refused(f"The rule set {rules} cannot place its craft: {error!r}.") from error

    def name_meant(self, typed: str) -> str:
        """A craft's name as this game spells it. One that is no craft's is left as it was typed."""
        return find_name(typed, self.state.craft) or typed

    def require_pose(self) -> Pose:
        """Refuse a state that the rig could not be told of."""
        return self.pose

    @cached_property
    def _briefings(self) -> dict[str, offers.Briefing]:
        return {}

    def briefing(self, name: str) -> offers.Briefing:
        """The very same object as an earlier match gave, if nothing that it read has changed."""
        if self._public and name not in self._own:
            return self._public.briefing(name)
        if name not in self._briefings:
            self._briefings.setdefault(name, self._carried.briefing(self.game, self.state, name))
        return self._briefings[name]

    @cached_property
    def table_offers(self) -> list[offers.Offer]:
        return offers.table_offers(self.game)

    @cached_property
    def told(self) -> list[tuple[Entry, list[Line]]]:
        """The latest rows with their sentences, newest first. Every page shares the wording."""
        game, latest = self.game, reversed(self.recent[-_TOLD:])
        return [(entry, self._carried.lines(game, entry)) for entry in latest]

    @property
    def keeps_secrets(self) -> bool:
        return secrecy.keeps_secrets(self.last)

    @cached_property
    def _for_viewers(self) -> dict[secrecy.HiddenFrom, "Match"]:
        return {}

    def seen_by(self, actor: Actor) -> "Match":
        """A copy to read, with no secret order in it but his own (F7). It must take no command."""
        hidden = secrecy.HiddenFrom.of(self.recent, actor)
        if hidden is None:
            return self
        if hidden not in self._for_viewers:
            self._for_viewers.setdefault(hidden, self._without_secrets(hidden))
        return self._for_viewers[hidden]

    def _without_secrets(self, hidden: secrecy.HiddenFrom) -> "Match":
        recent, carried = tuple(map(hidden.row, self.recent)), self._carried.for_others
        is_hidden = secrecy.is_hidden(recent[-1])
        return replace(
            self,
            state=hidden.state(self.game, self.state),
            recent=recent,
            undo_label=None,
            redo_label=None,
            reply={} if is_hidden else self.reply,
            log=tuple(lines_of(recent[-1], self.game)) if is_hidden else self.log,
            _carried=carried.for_others if hidden.own else carried,
            _own=hidden.own,
            _public=self.seen_by(Actor()) if hidden.own else None,
        )

    def printed(self) -> dict[str, Any]:
        """What `ballonet play --json` prints."""
        return {
            **self.state.model_dump(
                mode="json", exclude={"house", "numbers", "ordered", "contest"}
            ),
            "answer": self.reply,
            **published([line.event for line in self.log], self.log),
            "refused": None,
        }

    def play(self, step: Step) -> "Match":
        """Give any command, with the product rolling whatever is not in it."""
        command = find_command(self.game, step.do)
        if command and command.history:
            return self._move_head(step, undoing=command.history == "back")
        return self.record(
            step, engine.run(self.game, self.state, step, Tape(self.seed, step.dice))
        )

    def record(self, step: Step, outcome: Outcome) -> "Match":
        told = replace(self, reply=outcome.reply, log=tuple(outcome.log))
        if engine.is_question(self.game, step.do):
            return told
        event = row_for(step, outcome.state, outcome.log, outcome.answers)
        craft = find_name(step.craft, outcome.state.craft) if step.craft else None
        event |= secrecy.marks_of(self.game, outcome.state, craft, outcome.secret_lines)
        entry = self.journal.command(self.last, event, outcome.state.model_dump(mode="json"))
        self._carried.keep_lines(self.game, entry, outcome.log)
        recent = (*self.recent, entry)[-RECENT:]
        label = self._headline(entry)
        return replace(told, state=outcome.state, recent=recent, undo_label=label, redo_label=None)

    def reopened(self) -> "Match":
        log = [line_for(Event(REOPENED.name, values={"turn": self.state.turn}), REOPENED)]
        row = row_for(Step("reopen"), self.state, log, {}) | secrecy.marks_of(self.game, self.state)
        entry = self.journal.reopen(self.last, row)
        return replace(self, recent=(*self.recent, entry)[-RECENT:], log=tuple(log))

    def _move_head(self, step: Step, *, undoing: bool) -> "Match":
        if step.craft or step.fields:
            raise Malformed(f"{step.do} takes no fields.")
        journal = self.journal
        command = journal.undoable(self.last) if undoing else journal.redoable(self.last)
        if command is None:
            raise Refused(f"There is nothing to {step.do}.")
        head = command.parent if undoing and command.parent else command.id
        state = self.game.state.model_validate(journal.state(head))
        kind = self.game.vocabulary.undone if undoing else self.game.vocabulary.redone
        log = [line_for(Event(kind.name, values={"command": command_in(command, self.game)}), kind)]
        row = row_for(step, state, log, {}) | secrecy.marks_of_undoing(self.game, state, command)
        entry = (journal.undo if undoing else journal.redo)(self.last, row)
        recent = (*self.recent, entry)[-RECENT:]
        return replace(self, state=state, recent=recent, reply={}, log=tuple(log))._labelled()

    def _labelled(self) -> "Match":
        undo, redo = self.journal.undoable(self.last), self.journal.redoable(self.last)
        return replace(self, undo_label=self._headline(undo), redo_label=self._headline(redo))

    def _headline(self, entry: Entry | None) -> str | None:
        if entry is None:
            return None
        return self.game.vocabulary.headline(command_in(entry, self.game))
