"""Every check, with its name and where in a game it is made."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ballonet.conformance import _meeting, _odds, _offering, _replaying
from ballonet.conformance._position import Position

SCENARIOS, CRASHES = "scenarios", "crashes"

#: "game": once, over all its steps. "step": after each. "sample": after some, since it is dear.
#: "strait": as for "step", and also once the referee has put a craft in a strait.
When = Literal["game", "step", "sample", "strait"]


class Check(NamedTuple):
    name: str
    when: When
    #: It returns how many cases it tried, or raises a `Fault`.
    run: Callable[[Position], int]


CHECKS = (
    Check("undo", "game", _replaying.undo),
    Check("replay", "game", _replaying.replay),
    Check("stored", "game", _replaying.stored),
    Check("export", "game", _replaying.export),
    Check("real-dice", "step", _replaying.real_dice),
    Check("hidden-state", "sample", _replaying.hidden_state),
    Check("odds", "strait", _odds.are_chances),
    Check("odds-shared", "game", _odds.decided_by),
    Check("odds-true", "sample", _odds.come_true),
    Check("cards", "strait", _offering.cards),
    Check("offers", "sample", _offering.are_accepted),
    Check("refuse-first", "sample", _offering.refuse_first),
    Check("pilot", "strait", _offering.pilot),
    Check("secrets", "sample", _offering.secrets),
    Check("early-move", "step", _meeting.early_move),
    Check("wrecks", "strait", _meeting.wrecks),
    Check("ground", "strait", _meeting.ground),
    Check("stuck", "strait", _meeting.stuck),
    Check("no-crew", "strait", _meeting.no_crew),
    Check("house-rules", "sample", _meeting.house_rules),
)
NAMES = (SCENARIOS, CRASHES, *(check.name for check in CHECKS))
