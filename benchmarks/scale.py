"""What more craft, and a longer game, cost. The last line is JSON. Method: docs/results.md."""

import json
import statistics
import tempfile
from pathlib import Path

from benchmarks.table import running_table

COMMANDS = 3000
LONG_JOBS = {"report": "/report/1", "export": "/api/games/1/file", "backup": "/api/backup"}


def costs(data, craft_count, commands, long_jobs):
    """In the server's CPU, unslowed."""
    with running_table(data, craft_count, [commands]) as table:
        # In a long game they drift off the table, and a parked stand costs nothing.
        for number, name in enumerate(table.state["craft"]):
            table.tap(do="adjust", craft=name, set={"x": 0, "y": number, "altitude": 24})
        found = {"turn": statistics.median(table.turn_cpu()[0] for _ in range(9))}
        for name, path in long_jobs.items():
            before = table.cpu_ms()
            assert table.service.request("GET", path)[0] == 200
            found[name] = table.cpu_ms() - before
        return found | {"peak_mb": table.peak_mb()}


def main():
    with tempfile.TemporaryDirectory(dir="build") as scratch:
        folder = Path(scratch).resolve()
        usual = costs(folder / "usual", 8, COMMANDS, LONG_JOBS)
        crowded = costs(folder / "crowded", 24, COMMANDS, {})
        long = costs(folder / "long", 8, 10 * COMMANDS, LONG_JOBS)
    print({"8 craft": usual, "24 craft": crowded, "ten times as long": long})
    results = {f"{name}_24_over_8": crowded[name] / usual[name] for name in crowded}
    results |= {f"{name}_long_over_usual": long[name] / usual[name] for name in long}
    print(json.dumps({key: round(value, 2) for key, value in results.items()}))


if __name__ == "__main__":
    main()
