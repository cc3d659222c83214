"""A finished game, played again on the big screen. The stands take no part."""

from dataclasses import replace

from ballonet.session.match import RECENT, Match

_TURN_S, _ORDER_S = 3.0, 1.0


class Replay:
    def __init__(self, match: Match, now: float) -> None:
        self._story = match.journal.story(match.last.game)
        self._shown = 0
        self._due = now
        self.match = match
        self.advance(now)

    def due(self, now: float) -> bool:
        return now >= self._due

    def advance(self, now: float) -> bool:
        """Show the next command, if there is one."""
        if self._shown == len(self._story):
            return False
        self._shown += 1
        recent = tuple(self._story[max(self._shown - RECENT, 0) : self._shown])
        state = self.match.game.state.model_validate(self.match.journal.state(recent[-1].id))
        self.match = replace(self.match, state=state, recent=recent)
        self._due = now + (_ORDER_S if recent[-1].event["step"]["do"] == "order" else _TURN_S)
        return True
