"""A real `ballonet serve` on a large journal: time, memory and disk. The last line is JSON.

It needs Linux, and twice the journal's size free in build/. A fresh service does each job, so that
each peak of memory is that job's own. Meanwhile a craft is moved and Stop is sent, ten times a
second each, and timed to their answers.
"""

import argparse
import json
import os
import shutil
import sqlite3
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ballonet.errors import Rejected
from ballonet.journal import Journal
from ballonet.rules.step import Step
from ballonet.session import library
from ballonet.session.match import Match
from ballonet.session.scenario import Scenario
from tests.support.games import ready_scenario
from tests.support.service import KEY, Service, until

Figures = dict[str, object]
GAMES, SCENARIOS, TURNS = 50_000, 15, 20
AS_REFEREE = {"Authorization": f"Bearer {KEY}"}


def play(journal: Journal, scenario: Scenario, count: int) -> None:
    """A game of that many craft, in which one of them is given an order each turn."""
    craft = [scenario.craft[n % len(scenario.craft)] | {"name": f"n{n}"} for n in range(count)]
    with journal.transaction():
        match = Match.start(
            journal,
            scenario.model_copy(update={"craft": craft, "seed": 1, "goal": [], "turns": None}),
        )
        for turn in range(TURNS):
            with suppress(Rejected):
                match = match.play(Step("order", f"n{turn % count}", {"order": "climb"}))
            match = match.play(Step("next_turn"))


def stored_kb(count: int) -> Figures:
    """What a command adds to the file, on average, in each rule set's dearest scenario."""
    found: dict[str, float] = {}
    for scenario in map(ready_scenario, library.built_in()):
        with closing(Journal()) as journal:
            empty = journal.size()
            play(journal, scenario, count)
            kb = (journal.size() - empty) / journal.recent(1, 1)[0].id / 1000
        found[scenario.rules] = max(found.get(scenario.rules, 0), round(kb, 1))
    return dict(found)


def grow(path: Path, size: float) -> None:
    """Game 1 is a real game's rows, repeated up to that size. The other games are short."""
    with closing(Journal(path)) as journal:
        play(journal, ready_scenario("eyes-of-the-army"), 8)
        played = journal.recent(1, 1)[0].id
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("PRAGMA synchronous = OFF")
        last = played
        while path.stat().st_size < size:
            db.execute(
                "INSERT INTO entries SELECT id + ?1, 1, number + ?1, id + ?1 - 1, id + ?1, NULL, "
                "event, state FROM entries WHERE id BETWEEN 2 AND ?2",
                (last - 1, played),
            )
            db.commit()
            last += played - 1
    with closing(Journal(path)) as journal, journal.transaction():
        match = Match.start(journal, library.built_in()["open-sky"])
        scenario, state = journal.scenario(2), journal.state(match.last.id)
        for _ in range(GAMES - 2):
            journal.begin("Open sky", scenario, match.last.event, state)


def peak_mb(service: Service) -> int:
    status = Path(f"/proc/{service.process.pid}/status").read_text()
    return round(int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6)


def folder_mb(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):
                total += Path(parent, name).stat().st_size
    return round(total / 1e6)


def timed(service: Service, method: str, path: str, body: object = None) -> tuple[int, float]:
    began = time.perf_counter()
    status, _ = service.request(method, path, body)
    return status, 1000 * (time.perf_counter() - began)


def median_ms(service: Service, path: str) -> float:
    statuses, times = zip(*(timed(service, "GET", path) for _ in range(11)), strict=True)
    assert set(statuses) == {200}
    return round(statistics.median(times), 1)


@contextmanager
def repeating(work: Callable[[], None]) -> Iterator[None]:
    done = threading.Event()

    def repeat() -> None:
        while not done.wait(0.1):
            work()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def during_play(data: Path, job: Callable[[Service], None]) -> Figures:
    taps: list[tuple[int, float]] = []
    stops: list[tuple[int, float]] = []
    with Service(data) as service:
        disk = [folder_mb(data)]

        def tap() -> None:
            step = {"do": "set_altitude", "craft": "Red", "altitude": len(taps) % 20}
            taps.append(timed(service, "POST", "/api/commands", step))

        tap()
        taps.clear()
        began = time.perf_counter()
        with (
            repeating(tap),
            repeating(lambda: stops.append(timed(service, "POST", "/api/rig/stop"))),
            repeating(lambda: disk.append(folder_mb(data))),
        ):
            job(service)
            seconds = time.perf_counter() - began
        assert {status for status, _ in taps + stops} <= {200}
        return {
            "seconds": round(seconds, 1),
            "peak_mb": peak_mb(service),
            "most_extra_disk_mb": max(disk) - disk[0],
            "extra_disk_after_mb": folder_mb(data) - disk[0],
            "tap_median_ms": round(statistics.median(ms for _, ms in taps)),
            "tap_worst_ms": round(max(ms for _, ms in taps)),
            "stop_worst_ms": round(max(ms for _, ms in stops)),
        }


def save_scenarios(service: Service) -> None:
    step = '{ do = "next_turn", dice = { Red.climb = [3, 4] }, expect = { turn = 2 } },\n'
    for number in range(SCENARIOS):
        text = f'title = "Long {number}"\nrules = "freeplay"\nstep = [\n'
        text += step * (1_999_000 // len(step)) + "]"
        assert service.request("POST", "/api/scenarios/file", text)[0] == 200


def listing(data: Path) -> Figures:
    with Service(data) as service:
        return {
            "scenarios_ms": median_ms(service, "/api/scenarios"),
            "page_ms": median_ms(service, "/games"),
            "newest_games_ms": median_ms(service, "/api/games"),
            "oldest_games_ms": median_ms(service, "/api/games?start=100"),
            "peak_mb": peak_mb(service),
        }


def measure(scratch: Path, size: float) -> Iterator[tuple[str, object]]:
    data, saved = scratch / "data", scratch / "backup.zip"

    def back_up(service: Service) -> None:
        with closing(service.connect()) as link, saved.open("wb") as file:
            link.request("GET", "/api/backup", headers=AS_REFEREE)
            shutil.copyfileobj(link.getresponse(), file)

    def restore(service: Service) -> None:
        headers = AS_REFEREE | {"Content-Length": str(saved.stat().st_size)}
        with closing(service.connect()) as link, saved.open("rb") as file:
            link.timeout = 3600
            link.request("POST", "/api/backup", file, headers)
            reply = link.getresponse()
            assert reply.status == 200, reply.read()

    def is_swept() -> bool:
        with closing(sqlite3.connect(data / "ballonet.sqlite3")) as db:
            return db.execute("SELECT swept FROM deleted").fetchall() == [(1,)]

    def delete(service: Service) -> None:
        service.post("/api/games/delete", game=1)
        until(is_swept, seconds=3600, every=0.5)

    yield "command_kb_8_craft", stored_kb(8)
    yield "command_kb_24_craft", stored_kb(24)
    data.mkdir()
    grow(data / "ballonet.sqlite3", size)
    yield "save_scenarios", during_play(data, save_scenarios)
    yield "journal_mb", folder_mb(data)
    yield "listing", listing(data)
    yield "backup", during_play(data, back_up)
    yield "backup_mb", round(saved.stat().st_size / 1e6)
    yield "restore", during_play(data, restore)
    yield "delete", during_play(data, delete)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gb", type=float, default=1, help="The size of the long game.")
    size = parser.parse_args().gb * 1e9
    (build := Path(__file__).parents[1] / "build").mkdir(exist_ok=True)
    figures: Figures = {}
    with tempfile.TemporaryDirectory(dir=build) as scratch:
        for name, value in measure(Path(scratch), size):
            figures[name] = value
            print(f"{name}: {value}", flush=True)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
