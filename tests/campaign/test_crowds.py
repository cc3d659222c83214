"""Crowds and long days. How quickly Stop gets through a crowd is `make bench`'s to measure."""

import sqlite3
import sys
from contextlib import ExitStack, closing
from pathlib import Path

from tests.support.crowd import Crowd
from tests.support.scale import runs
from tests.support.service import Service, until

#: The service, with its clock running a thousand times too fast, and counting the loop's turns.
HURRIED = """
import os, pathlib, time
from ballonet.session import autopilot, folder, ticker
from ballonet.cli import main
ticker._TICK_S = 0.0005
hurried = lambda: time.monotonic() * 1000
folder.DataFolder.open.__wrapped__.__defaults__ = (None, hurried)
play = autopilot.Autopilot.play_turn
count = os.open(pathlib.Path(os.environ["TURNS"]), os.O_WRONLY | os.O_APPEND | os.O_CREAT)
autopilot.Autopilot.play_turn = lambda self: (play(self), os.write(count, b"."))
main()
"""


def test_stop_and_play_get_through_a_crowd(tmp_path):
    with Service(tmp_path, "open-sky") as service, Crowd(service.port, 300, 200) as crowd:
        until(lambda: crowd.pages >= 300)
        for turn in range(2, 2 + runs(100, quick=5)):
            assert service.post("/api/rig/stop")["rig"]["stopped"]
            assert service.do("next_turn")["turn"] == turn
            assert not service.post("/api/rig/resume")["rig"]["stopped"]


def test_watchers_cannot_take_the_players_workers(tmp_path):
    hanging_screen = (
        "import threading; from ballonet.cli import main; from ballonet_web import addresses;"
        "addresses.for_phones = lambda host: threading.Event().wait(); main()"
    )
    program = [sys.executable, "-c", hanging_screen]
    with Service(tmp_path, "open-sky", program=program) as service, ExitStack() as stack:
        for _ in range(100):
            stack.enter_context(closing(service.connect())).request("GET", "/screen")
        assert (service.do("next_turn")["turn"], service.request("GET", "/")[0]) == (2, 200)


def test_a_long_display_leaks_nothing(tmp_path):
    turns, program = tmp_path / "turns", [sys.executable, "-c", HURRIED]
    with Service(
        tmp_path / "data", "three-for-the-border", env={"TURNS": str(turns)}, program=program
    ) as service:
        process = Path(f"/proc/{service.process.pid}")
        counts = lambda: [len(list((process / part).iterdir())) for part in ("task", "fd")]  # noqa: E731
        resident_mb = lambda: int((process / "statm").read_text().split()[1]) * 4096 / 1e6  # noqa: E731

        def play_until(turn):
            while turns.stat().st_size < turn:
                service.post("/api/loop/start", seconds=0.01, minutes=120)
                goal = min(turns.stat().st_size + 20, turn)
                until(
                    lambda goal=goal: (
                        turns.stat().st_size >= goal or not service.state()["display_loop"]
                    )
                )

        service.state()
        idle = until(lambda: (first := counts()) == counts() and first)
        with Crowd(service.port, 30, 5, stay_s=3) as crowd:
            # Memory grows 4 MB between turns 50 and 150, and far more slowly after that.
            play_until(runs(1000, quick=150))
            warm = resident_mb()
            play_until(runs(21_000, quick=250))
            grown = resident_mb() - warm
        until(lambda: all(now <= was for now, was in zip(counts(), idle, strict=True)))
    with closing(sqlite3.connect(tmp_path / "data/ballonet.sqlite3")) as db:
        assert db.execute("SELECT count(*) FROM entries").fetchone() == (1,)
    # The allocator and the pages in flight account for a megabyte or two.
    assert grown < runs(8, quick=4)
    print(f"display loop: memory grew {grown:.1f} MB while {crowd.pages} pages were served")
