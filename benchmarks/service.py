"""The service's speed and size, on loopback. The last line is JSON. Method: docs/results.md."""

import json
import multiprocessing
import os
import statistics
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from ballonet.journal import Journal
from ballonet.rig.drivers.uno import protocol
from ballonet.rules import engine, offers
from ballonet.rules.step import Step
from ballonet.session import library
from ballonet.session.match import Match
from ballonet.session.rolling import Tape
from tests.support.bridge import Bridge, rig_file
from tests.support.browser import Device, chromium
from tests.support.chip import HZ, Board
from tests.support.crowd import Crowd
from tests.support.games import ready_scenario
from tests.support.service import Service, until

#: The service, noting the moment at which its driver is given a target.
WATCHED = """
import os, time
from ballonet.cli import main
from ballonet.rig.drivers._hosted import HostedDriver
marks = os.open(os.environ["MARKS"], os.O_WRONLY | os.O_CREAT)
def noted(self, *arguments, real=HostedDriver.move_to):
    real(self, *arguments)
    os.pwrite(marks, b"%32.6f" % time.monotonic(), 0)
HostedDriver.move_to = noted
main()
"""


def ms(work):
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def percentile(samples, rank):
    return statistics.quantiles(samples, n=100)[rank - 1]


def slowest(jobs):
    """The worst median. The jobs are run turn about, so that a slow spell falls on no one job."""
    rounds = [[ms(job) for job in jobs] for _ in range(21)]
    return max(map(statistics.median, zip(*rounds, strict=True)))


def of_the_rules():
    """Each offered command and a turn, with eight craft; then the dearest odds there can be."""
    commands, odds = [], []
    for scenario in map(ready_scenario, library.built_in()):
        craft = [scenario.craft[n % len(scenario.craft)] | {"name": f"n{n}"} for n in range(8)]
        with closing(Journal()) as journal:
            # Its goals may name the craft that these replace.
            match = Match.start(journal, scenario.model_copy(update={"craft": craft, "goal": []}))
            for name in match.state.craft:
                match = match.play(Step("order", name, {"order": "climb"}))
            match = match.play(Step("next_turn"))
            steps = [Step(o.action.do, "n1", o.action.fields) for o in match.briefing("n1").offers]
            for step in [Step("next_turn"), *steps]:
                commands.append(partial(engine.run, match.game, match.state, step))
            if scenario.rules == "steampunk":
                hits = match.state.craft["n1"].envelope_limit - 1
                match = match.play(
                    Step("adjust", "n1", {"set": {"envelope_hits": hits, "altitude": 20}})
                )
            odds.append(lambda m=match: offers.Briefing(m.game, m.state, "n1").offers)
    commands = [lambda run=run: run(Tape(None, {})) for run in commands]
    return {"command_worst_ms": slowest(commands), "odds_worst_ms": slowest(odds)}


def _throng(port, arrived, dismissed):
    with Crowd(port, 300, 200) as crowd:
        until(lambda: crowd.pages >= 300)
        arrived.set()
        dismissed.wait()


@contextmanager
def hall(port):
    """The crowd has a process of its own, or its work would be timed as the service's."""
    arrived, dismissed = multiprocessing.Event(), multiprocessing.Event()
    crowd = multiprocessing.Process(target=_throng, args=(port, arrived, dismissed), daemon=True)
    crowd.start()
    until(arrived.is_set)
    yield
    dismissed.set()
    crowd.join()


def flight(number):
    return {"do": "set_altitude", "craft": "Red", "altitude": 1 + number % 40}


def of_taps(folder):
    marks, taps = folder / "marks", []
    program = [sys.executable, "-c", WATCHED]
    with Service(
        folder / "taps", "open-sky", env={"MARKS": str(marks)}, program=program
    ) as service:
        for number in range(500):
            began = time.monotonic()
            service.post("/api/commands", **flight(number))
            taps.append(1000 * (float(marks.read_bytes()) - began))
    with (folder / "sync").open("wb", buffering=0) as file:
        sync = statistics.median(
            ms(lambda: (file.write(bytes(8192)), os.fdatasync(file.fileno()))) for _ in range(50)
        )
    return {
        "post_to_driver_p50_ms": percentile(taps, 50),
        "post_to_driver_p95_ms": percentile(taps, 95),
        "disk_sync_ms": sync,
    }


def of_stop(folder):
    """From opening a connection to the Stop byte coming off the serial line, in a crowd."""
    data, stops, plays = folder / "stop", [], []
    data.mkdir()
    with Bridge(data, "host") as bridge:
        (data / "rig.toml").write_text(rig_file(bridge.port))
        with Service(data, "open-sky") as service:
            until(lambda: service.state()["rig"]["links"][0]["connected"])
            with hall(service.port):
                for number in range(1000):
                    # The byte is repeated until the board confirms it. A repeat must not be timed.
                    time.sleep(0.06)
                    bridge.stops_heard_at.clear()
                    began = time.monotonic()
                    service.post("/api/rig/stop")
                    heard = until(lambda: list(bridge.stops_heard_at), every=0.001)
                    stops.append(1000 * (heard[0] - began))
                    time.sleep(0.06)
                    service.post("/api/rig/resume")
                    if number % 10 == 0:
                        plays.append(ms(partial(service.post, "/api/commands", **flight(number))))
    return {
        "stop_to_wire_in_crowd_p50_ms": percentile(stops, 50),
        "stop_to_wire_in_crowd_p99_ms": percentile(stops, 99),
        "command_in_crowd_p95_ms": percentile(plays, 95),
    }


def of_the_wire():
    """From a move's first byte to its first step pulse, on the simulated chip."""
    board, delays = Board(), []
    board.commission()
    for n in range(40):
        board.settle()
        board.run(n * 0.000113)
        board.clear_trace()
        began = board.now
        board.do("move", 0, 10 + 10 * (n % 2), 4000)
        board.run(0.02)
        delays.append(1000 * (board.trace(0)[0] / HZ - began))
    wire = 1000 * len(protocol.encode(0, ("move", 0, 0, 0))) * 10 / protocol.BAUD
    return {"frame_on_wire_ms": wire, "frame_to_first_step_p50_ms": percentile(delays, 50)}


def of_phones(folder):
    plain = folder / "relief-column.toml"
    plain.write_text(ready_scenario("relief-column", seed=None).text())
    began = time.perf_counter()
    with Service(folder / "phones", plain) as service:
        service.state()
        ready = time.perf_counter() - began
        with chromium() as browser:
            referee, watcher = Device(browser, service, "referee"), Device(browser, service)
            sizes = "performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)"
            first_load = referee.page.evaluate(sizes)
            # The tests' devices make Date.now() leap at each tap, so it cannot time one.
            note_time = "() => window.at = new Date().getTime()"
            referee.page.evaluate(f"addEventListener('click', {note_time}, true)")
            revision = "document.getElementById('live'), {attributeFilter: ['data-revision']}"
            watcher.page.evaluate(f"new MutationObserver({note_time}).observe({revision})")
            delays = []
            for n in range(100):
                referee.tap(("Climb", "Hold")[n % 2]).page.wait_for_timeout(150)
                delays.append(
                    watcher.catch_up().page.evaluate("at") - referee.catch_up().page.evaluate("at")
                )
            referee.open("/games")
        pages = int(Path(f"/proc/{service.process.pid}/statm").read_text().split()[1])
    return {
        "ready_s": ready,
        "resident_mb": pages * 4096 / 1e6,
        "first_load_kb": first_load / 1000,
        "tap_to_other_phone_p95_ms": percentile(delays, 95),
    }


def of_long_games(folder):
    """The two games are measured turn about, so that the machine's moods fall on both."""
    times = {}
    for commands in (100, 10_000):
        (folder / str(commands)).mkdir()
        with (
            closing(Journal(folder / str(commands) / "ballonet.sqlite3")) as journal,
            journal.transaction(),
        ):
            match = Match.start(journal, ready_scenario("eyes-of-the-army"))
            for _ in range(commands):
                match = match.play(Step("next_turn"))
    for commands in (100, 10_000) * 7:
        began = time.perf_counter()
        with Service(folder / str(commands)) as service:
            service.state()
            times.setdefault(("restart", commands), []).append(time.perf_counter() - began)
            work = {
                "turn": lambda: service.do("next_turn"),
                "page": lambda: service.request("GET", "/"),
                "undo": lambda: service.do("undo"),
            }
            for _ in range(15):
                for name, job in work.items():
                    times.setdefault((name, commands), []).append(ms(job))
    middle = {key: statistics.median(samples) for key, samples in times.items()}
    return {
        f"{name}_10000_over_100": middle[name, 10_000] / middle[name, 100]
        for name in (*work, "restart")
    }


def main():
    # Not the system's temporary folder, which is often in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(dir="build") as scratch:
        folder = Path(scratch).resolve()
        results = (
            of_the_rules()
            | of_taps(folder)
            | of_stop(folder)
            | of_the_wire()
            | of_phones(folder)
            | of_long_games(folder)
        )
    print(json.dumps({key: round(value, 2) for key, value in results.items()}))


if __name__ == "__main__":
    main()
