"""Opening an exported game with its moves.

They are played in memory, with no lock held. The table then takes all their rows at once.
"""

from contextlib import closing
from typing import NoReturn

from ballonet.errors import Refused, Rejected, require
from ballonet.journal import Journal
from ballonet.reading import echo
from ballonet.rules.prose import find_lengths
from ballonet.rules.text import Text
from ballonet.session.errors import Unconfirmed
from ballonet.session.match import Match, opening
from ballonet.session.on_table import number_on_table, require_on_table
from ballonet.session.scenario import Scenario
from ballonet.session.session import Session

#: Each takes up to 28 kB of memory until the table has them all.
MOST_MOVES = 3000


def moves_in_words(count: int) -> str:
    return "1 move" if count == 1 else f"{count:,} moves"


def _require_playable(scenario: Scenario, place: str) -> None:
    require(scenario.step, f"{place} holds no moves. Load it as a scenario.")
    require(
        len(scenario.step) <= MOST_MOVES,
        f"{place} holds {moves_in_words(len(scenario.step))}, and the table opens {MOST_MOVES:,} "
        "at most. It can still be loaded as a scenario, or played by the command ballonet play.",
    )
    opening(scenario, place)


def ask_first(session: Session, scenario: Scenario, place: str) -> NoReturn:
    _require_playable(scenario, place)
    count, on_table = len(scenario.step), number_on_table(session.view)
    question = f"Put {echo(scenario.title)} on the table, with its {moves_in_words(count)}?"
    question += " A file does not say who rolled, so its dice will be shown as a player's."
    if on_table:
        question += " Seats end. The present game is kept."
    yes = "Yes: stands will move" if session.rig.config.motor_stands else "Yes"
    raise Unconfirmed(question, yes, {"moves": count, "on_table": on_table})


def open_game(
    session: Session, scenario: Scenario, place: str, moves: int, on_table: int | None
) -> int:
    """Put the game on the table as it stood after so many moves. Returns its number."""
    _require_playable(scenario, place)
    opened = 0
    with closing(Journal()) as scratch:
        played = _play(session, Match.start(scratch, scenario, place), scenario, moves)

        def take(journal: Journal) -> Match:
            nonlocal opened
            require_on_table(session.view, on_table, f"Open {echo(scenario.title)} in its place?")
            opened = _copy(played, journal)
            return Match.load(journal, opened)

        session.owner.open_game(take)
    return opened


def _play(session: Session, match: Match, scenario: Scenario, moves: int) -> Match:
    steps = session.right_of_way.paced(scenario.steps()[:moves])
    for done, (step, expect) in enumerate(steps):
        try:
            match = match.play(step)
        except Rejected as refusal:
            if not expect.get("refused"):
                raise _cut_short(done, len(scenario.step), refusal) from None
    return match


def _cut_short(done: int, count: int, refusal: Rejected) -> Rejected:
    cause = Text(f"Move {done + 1:,} of {count:,} is refused: ", find_lengths(refusal.reason))
    if not done:
        return Refused(cause)
    question = Text(cause, " Open the game as it stood before that move?")
    return Unconfirmed(question, "Yes: stands will move", {"moves": done})


def _copy(played: Match, journal: Journal) -> int:
    scratch, scenario = played.journal, played.scenario
    first, *rest = scratch.story_rows(played.last.game)
    # The opening's dice are in its row. Kept here, they would give Same again the same wind.
    stored = scenario.model_copy(update={"dice": {}}).model_dump(mode="json")
    last = journal.begin(scenario.title, stored, scratch.entry(first).event, scratch.state(first))
    for row in rest:
        last = journal.command(last, scratch.entry(row).event, scratch.state(row))
    return last.game
