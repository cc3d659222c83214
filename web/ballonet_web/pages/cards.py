"""A craft's card or a gun's, as one viewer sees it."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic_core import to_json

from ballonet.rules.ground.shots import Piece
from ballonet.rules.offers import OCCASIONAL_ROW, Briefing, Offer
from ballonet.rules.state import AnyState
from ballonet.session.seating import guns_in
from ballonet.session.seats import Actor, Seat
from ballonet_web.pages.firing import Shot, shots_of
from ballonet_web.pages.model import TableModel
from ballonet_web.pages.scene import Flyer, Scene


class Button(NamedTuple):
    """Most buttons are the same from turn to turn, and so their HTML is kept."""

    label: str
    craft: str
    #: The id of the action whose form it opens.
    form: str | None
    #: Otherwise the command that it gives, as JSON.
    command: bytes
    current: bool
    #: Why it is greyed.
    refusal: str
    #: Its chance of the risk that its row is marked with.
    chance: float | None

    @classmethod
    def of(cls, offer: Offer, craft: str, chance: float | None = None) -> "Button":
        action = offer.action
        form, command = None, b""
        if action.ask:
            form = action.id
        elif not offer.refusal:
            command = to_json({**action.fields, "do": action.do, "craft": craft})
        return cls(action.label, craft, form, command, action.current, offer.refusal, chance)

    @property
    def step(self) -> Any:
        return json.loads(self.command)


_Chances = tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class Row:
    """One row of a craft's buttons."""

    caption: str
    #: Orders and attacks speak for themselves, so they fill the row and it has no caption.
    wide: bool
    buttons: tuple[Button, ...]
    #: The risk whose chance is written on every button, such as "break up".
    marked: str | None
    #: That risk is something to hope for, such as reaching a gate.
    welcome: bool
    #: The other risks that its buttons would change, under the names of those that are alike.
    odds: tuple[tuple[str, _Chances], ...]

    @classmethod
    def of(cls, caption: str, offers: list[Offer], craft: str, briefing: Briefing) -> "Row":
        now = briefing.odds
        wide = caption == OCCASIONAL_ROW or all(o.action.role != "other" for o in offers)
        allowed = [offer for offer in offers if not offer.refusal]
        changed = [risk for offer in allowed for risk in offer.odds]
        marked = _to_mark(allowed, changed, now) if changed and not wide else None
        buttons = []
        for offer in offers:
            chance = None
            if marked and not offer.refusal:
                chance = offer.odds.get(marked, now.get(marked, 0))
            buttons.append(Button.of(offer, craft, chance))
        alike: dict[_Chances, list[str]] = {}
        for offer in allowed:
            if chances := _besides(marked, offer.odds):
                alike.setdefault(chances, []).append(offer.action.label)
        lead = "" if wide else f"{caption} "
        odds = tuple((lead + " or ".join(labels), chances) for chances, labels in alike.items())
        welcome = marked is not None and briefing.is_welcome(marked)
        return cls(caption, wide, tuple(buttons), marked, welcome, odds)

    @property
    def occasional(self) -> bool:
        return self.caption == OCCASIONAL_ROW


def _besides(marked: str | None, odds: Mapping[str, float]) -> _Chances:
    """The odds but for the marked risk, and for any that is only the chance of escaping it."""
    if marked is None or marked not in odds:
        return tuple(odds.items())
    escape = round(1 - odds[marked], 9)
    return tuple(item for item in odds.items() if item[0] != marked and round(item[1], 9) != escape)


def _to_mark(offers: list[Offer], changed: Iterable[str], now: Mapping[str, float]) -> str:
    """The risk that the choice of button makes most difference to, or the first of equals."""

    def spread(risk: str) -> float:
        chances = [offer.odds.get(risk, now.get(risk, 0)) for offer in offers]
        return round(max(chances) - min(chances), 9)

    return max(changed, key=spread)


class Control(NamedTuple):
    """Who has a craft or a gun, and what the viewer can do about that."""

    name: str
    #: The viewer may give it orders.
    commanded: bool
    referee: bool
    player: Seat | None
    computer: bool
    own_dice: bool
    can_hand_over: bool
    over: bool
    has_motors: bool

    @classmethod
    def of(cls, piece: Piece, actor: Actor, state: AnyState, table: TableModel) -> "Control":
        return cls(
            name=piece.name,
            commanded=actor.commands(piece.name),
            referee=actor.referee,
            player=table.seating.players.get(piece.name),
            computer=piece.name in table.seating.computers,
            own_dice=piece.name in table.settings.own_dice_craft,
            can_hand_over=table.can_hand_over,
            over=state.over,
            has_motors=table.has_motors,
        )


@dataclass(frozen=True)
class Card:
    flyer: Flyer
    briefing: Briefing
    control: Control
    shots: tuple[Shot, ...]
    #: The display loop has the stands.
    looping: bool

    @property
    def rows(self) -> list[Row]:
        rows: dict[str, list[Offer]] = {}
        for offer in self._offers:
            if offer.action.row:
                rows.setdefault(offer.action.row, []).append(offer)
        captions = sorted(rows, key=lambda caption: caption == OCCASIONAL_ROW)
        name = self.flyer.name
        return [Row.of(caption, rows[caption], name, self.briefing) for caption in captions]

    @property
    def more(self) -> tuple[Button, ...]:
        """The buttons that are in no row."""
        name = self.flyer.name
        return tuple(Button.of(offer, name) for offer in self._offers if not offer.action.row)

    @property
    def _offers(self) -> list[Offer]:
        return [
            offer for offer in self.briefing.buttons if self.control.referee or offer.for_players
        ]


@dataclass(frozen=True)
class GunCard:
    #: Its place among the guns.
    number: int
    control: Control
    shots: tuple[Shot, ...]
    side: str | None
    weapon: str
    reach: float
    dice: int
    hits_on: int
    hits: int
    strength: int | None
    destroyed: bool


def is_shown_to(actor: Actor, name: str) -> bool:
    """A seated player sees the cards of his own pieces, and anyone else sees them all."""
    return actor.craft is None or name in actor.pieces


def has_map_in_card(actor: Actor, scene: Scene) -> bool:
    """Only the pilot of one craft has, while he can steer it. Others have it below their cards."""
    flying = [(flyer.name,) for flyer in scene.flyers if not flyer.pose.wrecked]
    return bool(scene.plan.features) and actor.pieces in flying


def _shots(actor: Actor, scene: Scene, piece: Piece) -> tuple[Shot, ...]:
    match = scene.match
    return shots_of(match.game, match.state, piece) if actor.commands(piece.name) else ()


def cards_for(actor: Actor, scene: Scene, table: TableModel) -> list[Card]:
    state = scene.match.state
    return [
        Card(
            flyer,
            scene.briefing(flyer.name),
            Control.of(state.craft[flyer.name], actor, state, table),
            _shots(actor, scene, state.craft[flyer.name]),
            looping=table.is_lent and table.has_motors,
        )
        for flyer in scene.flyers
        if is_shown_to(actor, flyer.name)
    ]


def gun_cards_for(actor: Actor, scene: Scene, table: TableModel) -> list[GunCard]:
    state = scene.match.state
    return [
        GunCard(
            number=number,
            control=Control.of(gun, actor, state, table),
            shots=_shots(actor, scene, gun),
            side=gun.side,
            weapon=gun.weapon.replace("_", " "),
            reach=gun.reach,
            dice=gun.dice,
            hits_on=gun.hits_on,
            hits=gun.hits,
            strength=gun.strength,
            destroyed=gun.destroyed,
        )
        for number, gun in enumerate(guns_in(state).values())
        if is_shown_to(actor, gun.name)
    ]
