"""Every command that a game answers to, with all that the rest of the product asks about one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from ballonet.rules import running, turn
from ballonet.rules.game import AnyGame
from ballonet.rules.ground import commands as ground
from ballonet.rules.state import AnyState
from ballonet.rules.step import Step
from ballonet.rules.verbs import Reply


@dataclass(frozen=True)
class Command:
    name: str
    #: None if it moves through the history, which is the journal's to do.
    run: Callable[[running.Run, Step], Reply | None] | None
    #: It is about the whole table, and names no craft.
    table_wide: bool = False
    #: A player may give it for his own craft.
    for_players: bool = False
    #: It changes nothing, and is not stored.
    question: bool = False
    #: Any change since the page was drawn makes it stale, and not only a change to its craft.
    exact_revision: bool = False
    #: Given by a player, it counts as the craft's orders for the turn.
    is_an_order: bool = True
    history: Literal["back", "forward"] | None = None
    #: It may be given when the game is over.
    after_the_end: bool = False
    #: The pieces that it acts for, by name. A player may give it if he commands them all.
    acts_for: Callable[[AnyState, Step], list[str]] | None = None


BUILT_IN = {
    command.name: command
    for command in (
        Command("next_turn", turn.next_turn, table_wide=True, exact_revision=True),
        Command("move", turn.move, for_players=True),
        Command("set_wind", running.set_wind, table_wide=True),
        Command("set_house", running.set_house, table_wide=True),
        Command("adjust", running.adjust),
        Command("add_craft", running.add_craft, table_wide=True),
        Command("remove_craft", running.remove_craft),
        Command("show", running.show, for_players=True, question=True),
        Command("undo", None, table_wide=True, exact_revision=True, history="back"),
        Command("redo", None, table_wide=True, exact_revision=True, history="forward"),
    )
}


#: A rule set's own command of the same name takes the place of one of these.
OF_THE_GROUND = {
    command.name: command
    for command in (
        Command("add_feature", ground.add_feature, table_wide=True),
        Command("adjust_feature", ground.adjust_feature, table_wide=True),
        Command("remove_feature", ground.remove_feature, table_wide=True),
        Command("set_table", ground.set_table, table_wide=True),
        Command("range", ground.range_, for_players=True, question=True),
        Command("fire", ground.fire, acts_for=ground.firer),
        Command("hand_over", ground.hand_over, table_wide=True, acts_for=ground.handed_over),
        Command("award", ground.award, table_wide=True, after_the_end=True),
        Command("end_game", ground.end_game, table_wide=True, exact_revision=True),
        Command("play_on", ground.play_on, table_wide=True, after_the_end=True),
    )
}


def command_names(game: AnyGame) -> list[str]:
    return list(dict.fromkeys([*BUILT_IN, *(verb.name for verb in game.verbs), *OF_THE_GROUND]))


def find_command(game: AnyGame, do: str) -> Command | None:
    """A built-in command, or else the game's own, which may have a verb for each kind of craft."""
    if do in BUILT_IN:
        return BUILT_IN[do]
    verbs = [verb for verb in game.verbs if verb.name == do]
    if not verbs:
        return OF_THE_GROUND.get(do)
    table_wide = verbs[0].table_wide
    return Command(
        do,
        running.table_verb if table_wide else running.craft_verb,
        table_wide=table_wide,
        for_players=not table_wide and any(not verb.referee for verb in verbs),
        question=any(verb.question for verb in verbs),
        exact_revision=any(verb.exact_revision for verb in verbs),
        is_an_order=any(verb.is_an_order for verb in verbs),
    )
