"""A command in words for people who do not know the rules."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ballonet.rules import prose
from ballonet.rules import shared_events as shared
from ballonet.rules.dice import Face
from ballonet.rules.ground import events as ground
from ballonet.rules.log import Line
from ballonet_web.pages.scene import Flyer, is_narrative
from ballonet_web.units import brief_lengths

_MOST_SENTENCES = 4
#: With more to tell than that, this many are told whole, and the other craft are listed.
_WHOLE_IN_A_CROWD = 2
_MOST_THROWS = 2
_DEGREES = re.compile(r" \(\d+°\)")
#: The greatest news first, each with what is said of a list of pieces. Other kinds come after.
_NEWS = {
    ground.GAME_ENDED.name: "",
    ground.GOAL_MET.name: "Points for",
    ground.POINTS_AWARDED.name: "",
    shared.WRECKED.name: "Wrecked",
    ground.FEATURE_HIT.name: "On target",
    shared.BOMBED.name: "Bombing",
    ground.GUN_FIRED.name: "Firing",
    shared.HIT.name: "Hit",
    shared.SET_LOOSE.name: "Adrift",
    shared.ROSE.name: "Climbing",
    shared.DESCENDED.name: "Coming down",
    shared.TRAVELLED.name: "Flying on",
}
_RANKS = {kind: rank for rank, kind in enumerate(_NEWS)}


class Throw(NamedTuple):
    craft: str | None
    by_hand: bool
    purpose: str
    faces: tuple[Face, ...]


def without_degrees(text: str) -> str:
    return _DEGREES.sub("", text)


def plainly(line: Line) -> str:
    """Its sentence, without the figures and marks that only a referee needs."""
    event = line.event
    if ground.GUN_FIRED.matches(event):
        outcome = "hits" if event.values["hits"] else "misses"
        return f"{event.craft} fires on {event.values['at']}, and {outcome}."
    if event.kind == shared.BOMBED.name:
        return f"{event.craft} drops a bomb."
    if event.kind == shared.HIT.name:
        return f"{event.craft} is {'hit' if event.values['amount'] else 'unharmed'}."
    text = brief_lengths(line.text, [line.craft])
    return without_degrees(text.removesuffix(prose.STAND_IN_MARK))


def _rank(line: Line) -> float:
    if line.event.kind in _RANKS:
        return _RANKS[line.event.kind]
    # A game's own drama, such as a snag, matters more than a hit and less than a wreck.
    return _RANKS[shared.WRECKED.name] + 0.5 if line.moment else len(_RANKS)


def _chief_lines(lines: Sequence[Line]) -> list[Line]:
    """The greatest news of each craft and gun, and of the table if it has any."""
    chief: dict[str | None, Line] = {}
    told = [line for line in lines if is_narrative(line)]
    if any(ground.GUN_FIRED.matches(line.event) for line in told):
        # The shot's own sentence says that it missed.
        told = [line for line in told if line.event.kind != shared.MISSED.name]
    for line in sorted(told, key=_rank):
        chief.setdefault(line.event.craft, line)
    news = [line for name, line in chief.items() if name or line.event.kind in _NEWS]
    return news or list(chief.values())


def _with_other_points(chief: Line, lines: Sequence[Line]) -> str:
    """One deed can meet several goals, and the caption must add up to the score."""
    if not ground.GOAL_MET.matches(chief.event):
        return plainly(chief)
    scorer = chief.event.craft, chief.event.values["side"]
    met = [
        line.event for line in lines if line is not chief and ground.GOAL_MET.matches(line.event)
    ]
    more = sum(each.values["points"] for each in met if (each.craft, each.values["side"]) == scorer)
    if more <= 0:
        return plainly(chief)
    return f"{plainly(chief).removesuffix('.')}, and {more} more."


def _is_a_whole_turn(lines: Sequence[Line]) -> bool:
    return any(line.event.kind in ("turn_began", ground.GAME_ENDED.name) for line in lines)


def caption(lines: Sequence[Line], flyers: Sequence[Flyer]) -> str:
    """It names every craft that did anything, and after a whole turn the others too."""
    chief = _chief_lines(lines)
    whole = len(chief) if len(chief) <= _MOST_SENTENCES else _WHOLE_IN_A_CROWD
    lists: dict[str, list[str]] = {}
    for line in chief[whole:]:
        if line.event.craft:
            heading = _NEWS.get(line.event.kind) or (line.moment or "Also in play").rstrip("!")
            lists.setdefault(heading, []).append(line.event.craft)
    named = {line.event.craft for line in chief}
    for flyer in flyers if _is_a_whole_turn(lines) else ():
        if flyer.name not in named:
            heading = "Wrecked" if flyer.pose.wrecked else "Staying put"
            lists.setdefault(heading, []).append(flyer.name)
    sentences = [_with_other_points(line, lines) for line in chief[:whole]]
    sentences += [f"{heading}: {', '.join(names)}." for heading, names in lists.items()]
    return " ".join(sentences)


def _purpose(line: Line) -> str:
    return brief_lengths(line.event.values.get("why", ""))


def _is_gunfire(roll: Line) -> bool:
    return str(roll.event.values.get("roll")).endswith("fire")


def throws(lines: Sequence[Line]) -> list[Throw]:
    """The few that there is room for: real dice first, and then gunfire."""
    rolls = [line for line in lines if line.faces]
    rolls.sort(key=lambda line: (not line.by_hand, not _is_gunfire(line)))
    return [
        Throw(line.craft, line.by_hand, _purpose(line), line.faces) for line in rolls[:_MOST_THROWS]
    ]
