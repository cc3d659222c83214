"""Starting a game from a page, which may be behind the table."""

from ballonet.journal import Journal
from ballonet.reading import echo
from ballonet.session.match import Match, ready_to_start
from ballonet.session.on_table import require_on_table
from ballonet.session.saved import UNSEEN
from ballonet.session.scenario import Scenario
from ballonet.session.session import Session
from ballonet.session.versions import require_version


def start(session: Session, scenario: Scenario, on_table: int | None) -> None:
    """With `on_table`, only in place of the game with that number."""
    scenario = ready_to_start(scenario)

    def begin(journal: Journal) -> Match:
        require_on_table(session.view, on_table, f"Start {echo(scenario.title)} in its place?")
        return Match.start(journal, session.view.sized(scenario))

    session.owner.open_game(begin)


def same_again(session: Session, version: str | None) -> None:
    """Given a version, it asks unless the game is still as it was at the last question."""

    def begin(journal: Journal) -> Match:
        view = session.view
        match = view.playing
        title = match.scenario.title
        moving = ", and the stands will move" if session.rig.config.motor_stands else ""
        question = (
            f"Start {echo(title)} afresh? Seats end{moving}. "
            f"This game is kept, at turn {match.state.turn}."
        )
        if version != UNSEEN:
            question = f"The game has just been changed from another phone. {question}"
        # A restore can give another game the same revision.
        require_version(version, [view.revision, title], question, "Yes: same again")
        return Match.start(journal, view.same_again())

    session.owner.open_game(begin)
