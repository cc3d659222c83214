"""What is stored, at one moment. It never changes, so it is read without the lock or the disk."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ballonet.errors import Malformed, Refused
from ballonet.journal import Journal, JournalError
from ballonet.reading import parse
from ballonet.rules.dice import Answer
from ballonet.rules.running import is_already_there
from ballonet.rules.state import Record
from ballonet.rules.step import read_step
from ballonet.session import matching, relaying, seats
from ballonet.session.errors import Conflict
from ballonet.session.hand_record import HandRecord
from ballonet.session.match import Match
from ballonet.session.pending import Pending
from ballonet.session.scenario import Scenario
from ballonet.session.seating import Seating, pieces_in, seats_in
from ballonet.session.seats import Actor, Seat
from ballonet.session.settings import Settings
from ballonet.session.subjects import Part, Subject, changed_between, is_another_turn, is_in

#: What a game remembers of the settings, for when it is reopened and for its report.
_WITH_EACH_GAME = {"display_ceiling", "stands", "own_dice_craft", "table_width", "table_depth"}


class _SeenDice(Record):
    rolls: dict[str, Answer] = {}  # noqa: RUF012


@dataclass(frozen=True)
class View:
    match: Match | None = None
    settings: Settings = field(default_factory=Settings)
    code: str = ""
    #: The names of craft, guns and sides, by the digest of their players' tokens.
    seats: Mapping[str, str] = field(default_factory=dict)
    #: The digests of those seats that are whole sides.
    side_seats: frozenset[str] = frozenset()
    #: What players have chosen to be called on the big screen, by the same digests.
    player_names: Mapping[str, str] = field(default_factory=dict)
    pending: tuple[Pending, ...] = ()
    #: By name, the rolls of cancelled commands that are still to be used.
    seen_dice: Mapping[str, Answer] = field(default_factory=dict)
    #: The revision at which each craft, feature and other part of the game last changed.
    changed: Mapping[Subject, int] = field(default_factory=dict)
    #: Why the latest game is not on the table.
    unopened: str | None = None
    #: The digests of the seats that are ready for this turn. It is never stored.
    ready: frozenset[str] = frozenset()
    #: The turn plays itself when all are ready. It is never stored, so a restart switches it off.
    play_when_ready: bool = False
    hands: HandRecord = field(default_factory=HandRecord)

    @property
    def revision(self) -> int:
        return self.match.last.id if self.match else 0

    @property
    def playing(self) -> Match:
        if self.match is None:
            raise Conflict("No game has been started. The referee picks a scenario first.")
        return self.match

    @property
    def craft_names(self) -> Collection[str]:
        return self.match.state.craft.keys() if self.match else ()

    @cached_property
    def taken(self) -> Mapping[str, Seat]:
        """The seats, by the digest of their players' tokens."""
        return {key: Seat(name, key in self.side_seats) for key, name in self.seats.items()}

    @cached_property
    def seating(self) -> Seating:
        return Seating.of(self.match.state, set(self.taken.values())) if self.match else Seating()

    @property
    def names_by_seat(self) -> dict[Seat, str]:
        names = self.player_names
        return {seat: names[key] for key, seat in self.taken.items() if key in names}

    def hides_from(self, actor: Actor) -> bool:
        return self.match is not None and self.match.keeps_secrets and not actor.referee

    def seen_by(self, actor: Actor) -> "View":
        """All that may be shown or sent to him: it has no secret order but his own (F7)."""
        if not self.hides_from(actor):
            return self
        match = self.playing
        secret = match.game.secret_commands(match.state.house)
        pending = tuple(waiting.seen_by(actor, secret) for waiting in self.pending)
        return replace(self, match=match.seen_by(actor), pending=pending, seen_dice={}, changed={})

    def reader_of(self, game: int, actor: Actor) -> Actor:
        """Seats end with their game, so in any other a player is a watcher."""
        is_on_the_table = self.match is not None and self.match.last.game == game
        return actor if actor.referee or is_on_the_table else Actor()

    def with_seats(self, taken: Mapping[str, Seat]) -> "View":
        return replace(
            self,
            seats={key: seat.name for key, seat in taken.items()},
            side_seats=frozenset(key for key, seat in taken.items() if seat.whole_side),
            player_names={key: name for key, name in self.player_names.items() if key in taken},
            ready=self.ready.intersection(taken),
        )

    @property
    def in_force(self) -> Settings:
        """The settings, with the size of the table that the present game is played on."""
        return self.settings.for_game(self.match.state) if self.match else self.settings

    def with_settings(self, **changes: Any) -> "View":
        """For values that are known to be sound: they are not checked."""
        return replace(self, settings=self.settings.model_copy(update=changes))

    def on_stands(self, stands: Sequence[str], manual: Collection[str]) -> "View":
        """With its craft matched to the rig's stands, and only the ticks that still hold."""
        settings, hands = self.settings.matched(stands, self.craft_names), self.hands
        if hands.ticks:
            hung = {settings.stands.get(stand): stand for stand in stands}
            stand_of = {craft: hung.get(craft) for craft in self.craft_names}
            hands = hands.on_stands(stand_of, manual)
        return replace(self, settings=settings, hands=hands)

    def after(self, match: Match) -> "View":
        """The view after a command in the same game."""
        old, new = self.playing.state, match.state
        kept = {subject: at for subject, at in self.changed.items() if is_in(new, subject)}
        same_turn = not is_another_turn(old, new)
        view = replace(
            self,
            match=match,
            changed=kept | dict.fromkeys(changed_between(old, new), match.last.id),
            seen_dice=self.seen_dice if same_turn else {},
            ready=self.ready if same_turn else frozenset(),
        )
        if self.hands.ticks:
            hands = self.hands.after(self.playing.pose, match.pose, turn_played=new.turn > old.turn)
            step = read_step(match.last.event["step"])
            for craft in match.pose.craft:
                if craft.name == step.craft and is_already_there(step):
                    hands = hands.after_dragging(craft)
            view = replace(view, hands=hands)
        return view._without_the_departed() if set(seats_in(old)) - set(seats_in(new)) else view

    def _without_the_departed(self) -> "View":
        """A seat ends with its piece, or its side's last, and so does a choice of dice."""
        state = self.playing.state
        left, pieces = seats_in(state), pieces_in(state)
        taken = {key: seat for key, seat in self.taken.items() if seat in left}
        own_dice = tuple(name for name in self.settings.own_dice_craft if name in pieces)
        return self.with_seats(taken).with_settings(own_dice_craft=own_dice)

    def ceiling_for(self, scenario: Scenario) -> float:
        """The referee's top height holds for its scenario. Another flies at other heights."""
        if self.match is None:
            return scenario.display_ceiling
        facts = {"title", "rules", "display_ceiling"}
        same = scenario.model_dump(include=facts) == self.match.scenario.model_dump(include=facts)
        return self.settings.display_ceiling if same else scenario.display_ceiling

    def same_again(self) -> Scenario:
        """For the next players, who do not inherit what these handed over or took back."""
        return relaying.with_gunners_of(self.playing.scenario, self.as_it_lies())

    def as_it_lies(self) -> Scenario:
        """The scenario in play, with the house rules and the ground as they now stand."""
        match = self.playing
        house = match.state.house.model_dump(mode="json", exclude_defaults=True)
        return match.scenario.model_copy(update={"house": house, **relaying.layout_of(match.state)})

    def sized(self, scenario: Scenario) -> Scenario:
        """Goals need a table. It goes into the game's scenario, so that an export has it too."""
        if scenario.table or not scenario.goal:
            return scenario
        return scenario.model_copy(update={"table": self.settings.size})

    def with_game(self, match: Match, stands: Sequence[str]) -> "View":
        """The view with another game on the table. Seats end with their game."""
        fresh = {"display_ceiling": self.ceiling_for(match.scenario)}
        own = parse(Settings, match.journal.note(f"game {match.last.game}") or fresh, "settings")
        view = View(match, self.settings, self.code, changed={Part.TURN: match.last.id})
        return replace(view, hands=self.hands.with_ticks({})).with_settings(
            display_ceiling=own.display_ceiling,
            own_dice_craft=own.own_dice_craft,
            stands=matching.filled(self.settings.stands, stands, view.craft_names, own.stands),
        )

    def notes(self) -> dict[str, object]:
        """What the journal keeps besides the game's own rows."""
        settings = self.settings.model_dump(mode="json")
        notes: dict[str, object] = {"settings": settings, "code": self.code}
        notes["hand stands"] = self.hands.model_dump(mode="json", exclude_defaults=True)
        if self.match:
            notes["seats"] = dict(self.seats)
            notes["side seats"] = sorted(self.side_seats)
            notes["player names"] = dict(self.player_names)
            notes["pending"] = [pending.model_dump(mode="json") for pending in self.pending]
            notes["seen dice"] = {"rolls": dict(self.seen_dice)}
            notes[f"game {self.match.last.game}"] = {key: settings[key] for key in _WITH_EACH_GAME}
        return notes

    @classmethod
    def load(cls, journal: Journal) -> "View":
        try:
            return cls._load(journal)
        except (Malformed, TypeError, ValueError) as error:
            raise JournalError(f"The saved table cannot be read ({error}).", damaged=True) from None

    @classmethod
    def _load(cls, journal: Journal) -> "View":
        game = journal.latest_game()
        # Some journals have the matching and the top height only in each game's own note.
        stored = (journal.note(f"game {game}") or {}) | (journal.note("settings") or {})
        settings = parse(Settings, stored, "settings")
        hands = parse(HandRecord, journal.note("hand stands") or {}, "hand stands")
        view = cls(settings=settings, code=journal.note("code") or seats.new_code(), hands=hands)
        if game is None:
            return view
        try:
            match = Match.load(journal, game)
            match.require_pose()
        except Refused as refusal:
            return replace(view, unopened=f"{refusal} It is kept, and the other games still play.")
        if "display_ceiling" not in stored:
            view = view.with_settings(display_ceiling=match.scenario.display_ceiling)
        return replace(
            view,
            match=match,
            changed={Part.TURN: match.last.id},
            seats=dict(journal.note("seats") or {}),
            side_seats=frozenset(journal.note("side seats") or ()),
            player_names=dict(journal.note("player names") or {}),
            seen_dice=parse(_SeenDice, journal.note("seen dice") or {}, "dice").rolls,
            pending=tuple(parse(Pending, p, "roll") for p in journal.note("pending") or ()),
        )
