"""The kinds of event that mean the same in every game. A game may `extend` one in its own words."""

from dataclasses import replace

from ballonet.rules.dice import Dice, show_face
from ballonet.rules.events import Event
from ballonet.rules.geometry import height
from ballonet.rules.kinds import (
    BEARING,
    HEIGHT,
    INTEGER,
    LENGTH,
    PROSE,
    RISE,
    WORD,
    Kinds,
    Value,
    one_of,
    optional,
)
from ballonet.rules.prose import find_lengths
from ballonet.rules.text import Text, phrase

__all__ = [
    "BOMBED",
    "DESCENDED",
    "HIT",
    "MISSED",
    "ORDERED",
    "RANGED",
    "ROLLED",
    "ROSE",
    "SAID",
    "SET_LOOSE",
    "TRAVELLED",
    "WIND_TURNED",
    "WRECKED",
]

kinds = Kinds()

_HEIGHT = replace(HEIGHT, word=lambda altitude: height(altitude) if altitude else "the ground")
_FACES = Value({"type": "array", "items": {"type": ["integer", "string"]}})
_ROLLER = one_of("player", "product")

ORDERED = kinds.declare(
    "ordered",
    "{craft} is ordered to {order}{to}.",
    "It was given an order, perhaps with a height to stop at.",
    order=WORD,
    to=optional(HEIGHT, " to {}"),
)
ROSE = kinds.declare(
    "rose",
    "{craft} rises {distance}, to {altitude}.",
    "It gained height.",
    distance=RISE,
    altitude=_HEIGHT,
)
DESCENDED = kinds.declare(
    "descended",
    "{craft} comes down {distance}, to {altitude}.",
    "It lost height. At an altitude of 0 it is on the ground.",
    distance=RISE,
    altitude=_HEIGHT,
)
TRAVELLED = kinds.declare(
    "travelled",
    "{craft} {verb} {distance} {toward}.",
    "It went across the table.",
    verb=PROSE,
    distance=LENGTH,
    toward=BEARING,
)
HIT = kinds.declare(
    "hit",
    "{craft} takes {amount} on the {target}.",
    "It was struck. The amount is in the game's own measure, hits or damage, and may be 0.",
    target=WORD,
    amount=INTEGER,
)
MISSED = kinds.declare("missed", "{craft} is missed.", "An attack on it scored no hit.")
WRECKED = kinds.declare(
    "wrecked", "{craft} is wrecked.", "The rules wrecked it, for the game's own cause.", cause=WORD
)
BOMBED = kinds.declare(
    "bombed",
    "{craft} drops a bomb from {altitude}.",
    "It dropped a bomb, which fell at x and y on the table.",
    altitude=HEIGHT,
    x=LENGTH,
    y=LENGTH,
)
SET_LOOSE = kinds.declare("set_loose", "{craft} is cut loose.", "Its rope no longer holds it.")
RANGED = kinds.declare(
    "ranged", "{craft} is at a range of {range}.", "The range to it was asked for.", range=LENGTH
)
WIND_TURNED = kinds.declare(
    "wind_turned", "It blows to the {toward}.", "The wind's direction was rolled.", toward=BEARING
)


def _word_roll(event: Event) -> Text:
    values = event.values
    faces = [show_face(face) for face in values["faces"]]
    if not faces:
        result = str(values["total"])
    elif values["method"] == "total" and len(faces) > 1:
        result = f"{' + '.join(faces)} = {values['total']}"
    else:
        result = ", ".join(faces)
    dice = Dice(values["sides"], values["count"])
    verb = {"cards": "drawn", "keep": "chosen"}.get(values["method"], f"{dice} rolled")
    who = "a player" if values["by"] == "player" else "Ballonet"
    why = find_lengths(values["why"], [event.craft])
    return phrase("{}, {}: {} ({} by {}).", event.craft or "Wind", why, result, verb, who)


ROLLED = kinds.declare(
    "rolled",
    _word_roll,
    "Dice were rolled or kept, or cards drawn. There are no faces if a player gave only a total.",
    roll=WORD,
    why=PROSE,
    method=one_of("total", "faces", "cards", "keep"),
    count=INTEGER,
    sides=INTEGER,
    faces=_FACES,
    total=optional(INTEGER),
    by=_ROLLER,
)
SAID = kinds.declare(
    "said",
    lambda event: find_lengths(event.values["text"], [event.craft]),
    "A sentence with no data: a game's `table.say`, or a line stored before there were events.",
    text=PROSE,
    faces=_FACES,
    by=optional(_ROLLER),
)
