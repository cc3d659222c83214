"""A side's goals, in a sentence for a player who has not read the rules."""

from collections.abc import Sequence

from ballonet.rules.geometry import counted, height
from ballonet.rules.ground import sides
from ballonet.rules.ground.contest import Goal
from ballonet.rules.ground.events import listed
from ballonet.rules.state import AnyState
from ballonet.rules.text import Text, phrase

_DEEDS = {
    "bomb": "bomb {}",
    "reach": "reach {}",
    "land": "land at {}",
    "sight": "sight {}",
    "wreck": "wreck {}",
    "survive": "keep {} safe on the table",
    "nearest": "land nearest {}",
}


def goals_of(state: AnyState, side: str) -> list[Goal]:
    """Those that it has the pieces for, whether or not they have been met."""
    own = [name for name, craft in state.craft.items() if sides.side_of(craft) == side]

    def is_for_it(goal: Goal) -> bool:
        if goal.when == "wreck":
            return goal.at in state.craft
        if goal.when == "survive" and goal.at:
            return goal.at in own
        return bool(own) and (goal.at is None or goal.at in state.ground)

    return [goal for goal in state.contest.goals if goal.is_open_to(side) and is_for_it(goal)]


def deed(goal: Goal) -> Text:
    """What meets it: "bomb Fort from 10 in or lower"."""
    return _deed(goal, goal.at or "each craft")


def _deed(goal: Goal, subject: str) -> Text:
    words = phrase(_DEEDS[goal.when], subject)
    if goal.under is None:
        return words
    return phrase("{} from {} or lower", words, height(goal.under))


def goal_sentence(state: AnyState, side: str) -> Text:
    """Such as "Bomb Fort (2 points a hit) and land at Camp (1 point)." Blank with no goals."""
    if not state.contest.goals:
        return Text()
    goals = _added_up(goals_of(state, side))
    wanted, costly = _clauses(goals, costly=False), _clauses(goals, costly=True)
    sentence = _joined(wanted, "and") if wanted else _spoiling(state, side)
    if costly:
        sentence = phrase("{}, but do not {}", sentence, _joined(costly, "or"))
    opening, *rest = [part for part in sentence.parts if part]
    return Text(str(opening)[:1].upper(), str(opening)[1:], *rest, ".")


def _added_up(goals: Sequence[Goal]) -> list[Goal]:
    """Goals that are always met together read as one."""
    merged: dict[tuple[object, ...], Goal] = {}
    for goal in goals:
        key = goal.when, goal.at, goal.under
        if earlier := merged.get(key):
            both = {"points": earlier.points + goal.points, "ends": earlier.ends or goal.ends}
            merged[key] = goal.model_copy(update=both)
        else:
            merged[key] = goal
    return [goal for goal in merged.values() if goal.points or goal.ends]


def _is_a_bonus(goal: Goal, goals: Sequence[Goal]) -> bool:
    """It is for bombing from lower down something that scores from higher up."""
    if goal.under is None or goal.points <= 0:
        return False
    others = [g for g in goals if g.when == "bomb" and g.at == goal.at and g.points >= 0]
    return any(other.under is None or other.under > goal.under for other in others)


def _clauses(goals: Sequence[Goal], *, costly: bool) -> list[Text]:
    """A phone has four lines for them, so goals of one kind share their verb."""
    bonuses = [goal for goal in goals if _is_a_bonus(goal, goals)]
    kinds: dict[tuple[object, ...], list[Goal]] = {}
    for goal in goals:
        if (goal.points < 0) == costly and goal not in bonuses:
            # These have words after the name, so each worth needs a clause of its own.
            stands_apart = goal.when == "survive" or goal.under is not None
            worth = _worth(goal, bonuses) if stands_apart else None
            kinds.setdefault((goal.when, goal.under, worth), []).append(goal)
    return [_clause(kind, bonuses) for kind in kinds.values()]


def _clause(kind: Sequence[Goal], bonuses: Sequence[Goal]) -> Text:
    """Such as "reach Mill or Farm (2 points each) or Abbey (4)"."""
    by_worth: dict[str, list[Goal]] = {}
    for goal in kind:
        by_worth.setdefault(_worth(goal, bonuses), []).append(goal)
    pieces: list[Text] = []
    for first, *others in by_worth.values():
        names = [goal.at or "each craft" for goal in (first, *others)]
        subject = listed(names, "and" if first.when == "survive" else "or")
        worth = _worth(first, bonuses, briefly=bool(pieces))
        if others and first.when != "bomb" and not first.ends:
            worth = phrase("{} each", worth)
        pieces.append(phrase("{} ({})", subject if pieces else _deed(first, subject), worth))
    return _joined(pieces, "or")


def _worth(goal: Goal, bonuses: Sequence[Goal], *, briefly: bool = False) -> Text:
    pieces: list[str] = []
    if goal.points:
        points = counted(abs(goal.points), "point") + (" a hit" if goal.when == "bomb" else "")
        if briefly:
            points = str(abs(goal.points))
        pieces.append(points if goal.points > 0 else f"costs {points}")
    if goal.ends:
        pieces.append("ends the game")
    for bonus in bonuses:
        if (bonus.when, bonus.at) != (goal.when, goal.at) or goal.points < 0:
            continue
        ending = ", which ends the game" if bonus.ends else ""
        under = height(bonus.under or 0)
        pieces.append(phrase("{} more from {} or lower{}", str(bonus.points), under, ending))
    return phrase(", ".join(["{}"] * len(pieces)), *pieces)


def _spoiling(state: AnyState, side: str) -> Text:
    """For a side that has nothing of its own to score."""
    others = [other for other in sides.in_play(state) if other != side]
    rivals = [other for other in others if any(g.points > 0 for g in goals_of(state, other))]
    return Text(
        f"stop {listed(rivals)} from scoring" if rivals else "play for the referee's points"
    )


def _joined(clauses: Sequence[Text], last: str) -> Text:
    return phrase(listed(["{}"] * len(clauses), last), *clauses)
