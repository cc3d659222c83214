"""`make fairness`: 200 games of each shipped scenario, on one core. It fails if one is unfair."""

import sys
import time

from ballonet import games
from ballonet.session import fairness
from ballonet.session.fairness import Tally
from ballonet.session.match import opening
from ballonet.session.scenario import open_scenario
from ballonet.session.series import play_series


def shipped() -> list[str]:
    scenarios = {name: open_scenario(str(path)) for name, path in games.scenario_files().items()}
    return [name for name, each in scenarios.items() if games.is_built_in(each.rules) and each.goal]


def main(names: list[str], count: int = fairness.GAMES) -> int:
    print("| scenario | wins | draws | someone scores | median turns | CPU s |")
    print("|---|---|---|---|---|---|")
    faults = []
    for name in names or shipped():
        began, scenario = time.process_time(), open_scenario(name)
        tally = Tally(opening(scenario, name).state)
        for result in play_series(scenario, count, fairness.SEED, processes=1):
            tally.add(result)
        wins = ", ".join(f"{side} {won / count:.0%}" for side, won in tally.wins.items())
        shares = f"{tally.draws / count:.0%} | {tally.scored / count:.0%}"
        seconds = time.process_time() - began
        print(f"| {name} | {wins} | {shares} | {tally.turns_median} | {seconds:.1f} |", flush=True)
        faults += [f"{name} is not fair: {fault}." for fault in tally.faults()]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
