"""Seeded games in which anything that a page offers may be tapped, with any values in its form."""

import random
from contextlib import closing, suppress

from ballonet.conformance._choosing import filled_in
from ballonet.errors import Rejected
from ballonet.journal import Journal
from ballonet.rules.step import Step
from ballonet.session.match import Match


def wander(scenario, seed, commands=60):
    """For each command that the rules accept: the match before it, the command, and the next."""
    luck = random.Random(seed)
    with closing(Journal()) as journal:
        match = Match.start(journal, scenario.model_copy(update={"seed": seed}))
        for _ in range(commands):
            step = Step("next_turn")
            name = luck.choice(list(match.state.craft))
            offers = match.briefing(name).offers
            if offers and luck.random() < 0.75:
                step = filled_in(luck.choice(offers), name, luck)
            after = None
            with suppress(Rejected):
                after = match.play(step)
            if after is not None:
                yield match, step, after
                match = after
