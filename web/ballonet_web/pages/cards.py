"""A craft's card, as one viewer sees it."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic_core import to_json

from ballonet.rules.offers import Briefing, Offer
from ballonet.session.seats import Actor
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

    @classmethod
    def of(cls, offer: Offer, craft: str) -> "Button":
        action = offer.action
        if action.ask:
            return cls(action.label, craft, action.id, b"", action.current)
        command = to_json({**action.fields, "do": action.do, "craft": craft})
        return cls(action.label, craft, None, command, action.current)

    @property
    def step(self) -> Any:
        return json.loads(self.command)


@dataclass(frozen=True)
class Row:
    """One row of a craft's buttons."""

    caption: str
    #: Orders and attacks speak for themselves, so they fill the row and it has no caption.
    wide: bool
    buttons: tuple[Button, ...]
    #: The risks that its buttons would change, each under what a line of odds calls the button.
    odds: tuple[tuple[str, tuple[tuple[str, float], ...]], ...]

    @classmethod
    def of(cls, caption: str, offers: list[Offer], craft: str) -> "Row":
        odds = []
        for offer in offers:
            if offer.odds:
                label = offer.action.label
                title = label if offer.action.role == "order" else f"{caption} {label}"
                odds.append((title, tuple(offer.odds.items())))
        wide = all(offer.action.role in ("order", "attack") for offer in offers)
        return cls(caption, wide, tuple(Button.of(offer, craft) for offer in offers), tuple(odds))


@dataclass(frozen=True)
class Card:
    flyer: Flyer
    briefing: Briefing
    #: The viewer may give this craft orders.
    commanded: bool
    referee: bool
    seated: bool
    own_dice: bool
    #: The display loop has the stands.
    looping: bool

    @property
    def rows(self) -> list[Row]:
        rows: dict[str, list[Offer]] = {}
        for offer in self._offers:
            if offer.action.row:
                rows.setdefault(offer.action.row, []).append(offer)
        return [Row.of(caption, offers, self.flyer.name) for caption, offers in rows.items()]

    @property
    def more(self) -> tuple[Button, ...]:
        """The buttons that are in no row."""
        name = self.flyer.name
        return tuple(Button.of(offer, name) for offer in self._offers if not offer.action.row)

    @property
    def _offers(self) -> list[Offer]:
        return [offer for offer in self.briefing.offers if self.referee or offer.for_players]


def cards_for(actor: Actor, scene: Scene, table: TableModel) -> list[Card]:
    """A seated player sees his own craft's card, and anyone else sees them all."""
    return [
        Card(
            flyer,
            scene.briefing(flyer.name),
            commanded=actor.commands(flyer.name),
            referee=actor.referee,
            seated=flyer.name in table.seated,
            own_dice=flyer.name in table.settings.own_dice_craft,
            looping=table.loop is not None,
        )
        for flyer in scene.flyers
        if actor.craft in (None, flyer.name)
    ]
