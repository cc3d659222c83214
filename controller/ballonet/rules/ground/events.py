"""The kinds of event of the ground, the guns and the score."""

from collections.abc import Sequence
from dataclasses import replace

from ballonet.rules.changes import CHANGES
from ballonet.rules.geometry import counted
from ballonet.rules.kinds import (
    HEIGHT,
    INTEGER,
    LENGTH,
    PROSE,
    WORD,
    Kinds,
    Value,
    count_of,
    flag,
    one_of,
    optional,
)

kinds = Kinds()

_POINTS = replace(INTEGER, word=lambda points: counted(points, "point"))


def listed(names: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def word_winners(winners: Sequence[str]) -> str:
    if not winners:
        return "Nobody wins"
    return (
        f"{listed(winners)} share the victory" if len(winners) > 1 else f"Victory to {winners[0]}"
    )


_WINNERS = Value({"type": "array", "items": WORD.schema}, word_winners)

FEATURE_ADDED = kinds.declare("feature_added", "{feature} is put on the map.", feature=WORD)
FEATURE_ADJUSTED = kinds.declare(
    "feature_adjusted", "The referee adjusts {feature}: {changes}.", feature=WORD, changes=CHANGES
)
FEATURE_REMOVED = kinds.declare("feature_removed", "{feature} is taken off the map.", feature=WORD)
TABLE_SET = kinds.declare(
    "table_set", "The table is {width} by {depth}.", width=LENGTH, depth=LENGTH
)

LINE_RANGED = kinds.declare(
    "line_ranged",
    "From {by} to {at} the range is {range}.{hindrance}",
    "The range between two pieces was asked for.",
    by=WORD,
    at=WORD,
    range=LENGTH,
    hindrance=optional(PROSE, " {}"),
)
GUN_FIRED = kinds.declare(
    "gun_fired",
    "{craft} fires on {at}, at a range of {range}: {hits}.",
    "A gun or a craft fired. The event's `craft` is whichever fired.",
    at=WORD,
    weapon=WORD,
    range=LENGTH,
    hits=count_of("hit"),
)
RUN_BEGUN = kinds.declare("run_begun", "{craft} begins a bombing run on {at}.", at=WORD)
BOMB_KEPT = kinds.declare(
    "bomb_kept",
    "{craft} keeps its bomb: {cause}.",
    "Its bombing run came to nothing.",
    at=WORD,
    cause=one_of(
        wide="it misses {at} by {by}",
        high="it passes {at} {by} too high",
        grounded="it is on the ground where it is nearest {at}",
        gone="nothing is left of {at}",
    ),
    by=optional(LENGTH),
)
BOMB_WASTED = kinds.declare("bomb_wasted", "The bomb from {craft} hits nothing on the map.")
FEATURE_HIT = kinds.declare(
    "feature_hit",
    "{craft} hits {feature}{destroyed}.",
    "A bomb or a gun hit something on the ground.",
    feature=WORD,
    hits=INTEGER,
    destroyed=flag(", and destroys it"),
)
FEATURE_MET = kinds.declare(
    "feature_met", "{craft} meets {feature}.", "Its path met something on the ground.", feature=WORD
)

GOAL_MET = kinds.declare(
    "goal_met",
    "{craft} {when}: {points} to {side}.",
    "A goal was met. `goal` is its place among the scenario's, from 0.",
    goal=INTEGER,
    when=one_of(
        bomb="bombs {at}{under}",
        reach="reaches {at}",
        land="lands at {at}",
        sight="sights {at}",
        wreck="is wrecked",
        survive="comes through",
        nearest="is down nearest {at}",
    ),
    at=optional(WORD),
    under=optional(HEIGHT, " from {} or lower"),
    side=WORD,
    points=_POINTS,
)
POINTS_AWARDED = kinds.declare(
    "points_awarded", "The referee awards {points} to {side}.", side=WORD, points=_POINTS
)
GAME_ENDED = kinds.declare(
    "game_ended",
    "{cause}. {winners}.",
    "The game ended, or an award changed who had won it.",
    cause=one_of(
        turns="The last turn is over",
        goal="That ends the game",
        referee="The referee ends the game",
        no_craft="No craft can fly on",
        award="That changes the result",
    ),
    winners=_WINNERS,
)
PLAYED_ON = kinds.declare(
    "played_on",
    "The game goes on{turns}.{taken_back}",
    turns=optional(INTEGER, ", to the end of turn {}"),
    taken_back=flag(" The points for its ending are taken back."),
)
HANDED_OVER = kinds.declare(
    "handed_over",
    "{to_computer}.",
    "A craft, a gun or a side was handed to the computer, or taken back.",
    who=WORD,
    to_computer=flag("The computer takes over {who}", "{who} is taken back from the computer"),
)
