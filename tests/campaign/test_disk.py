"""Kills, power cuts, a bad disk and a bad clock."""

import errno
import http.client
import json
import random
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from ballonet.session.folder import DataFolder
from tests.support.bridge import Bridge, rig_file
from tests.support.scale import runs
from tests.support.service import Service, until


def rig_text(travel_mm):
    return f'driver = "simulated"\n[[stand]]\nname = "1"\ntravel_mm = {travel_mm}\n'


def test_killed_at_random_moments(tmp_path):
    """Two craft climb a step each turn, so half a turn would show as a difference between them."""
    luck, acknowledged = random.Random(8), 1
    with Bridge(tmp_path, "host") as bridge:
        (tmp_path / "rig.toml").write_text(rig_file(bridge.port, travel_mm=100))
        for run in range(runs(1000, quick=6)):
            with Service(tmp_path, "open-sky") as service:
                if run == 0:
                    service.do("set_house", set={"rate": 0.125, "ceiling": 100_000})
                    for craft in ("Red", "Gold"):
                        service.do("order", craft=craft, order="climb")
                state = until(lambda: (s := service.state())["rig"]["links"][0]["connected"] and s)
                pulses = [stand.pulses for stand in bridge.board.stands]
                assert state["turn"] in (acknowledged, acknowledged + 1)
                assert [state["craft"][c]["altitude"] for c in ("Red", "Gold")] == [
                    (state["turn"] - 1) / 8
                ] * 2
                assert [stand["position_mm"] for stand in state["rig"]["stands"]] == [None] * 4
                acknowledged = service.do("next_turn")["turn"]
                assert pulses == [stand.pulses for stand in bridge.board.stands]
                if run % 10 == 0:
                    service.post("/api/rig/home")
                killer = threading.Timer(luck.random() * 0.1, service.process.kill)
                killer.start()
                with suppress(OSError, http.client.HTTPException, json.JSONDecodeError):
                    while True:
                        acknowledged = service.do("next_turn")["turn"]
                killer.join()


def events(log):
    with log.open("rb") as file:
        while line := file.readline():
            act, name, at, size = line.decode().split()
            yield act, Path(name).name, int(at), file.read(int(size))


def after_a_cut(before, history, fate):
    """The folder's files if power went now. `fate` decides each write that was not synced."""
    files = {name: bytearray(data) for name, data in before.items()}
    for number, (act, name, at, data) in enumerate(history):
        synced = {later[1] for later in history[number:] if later[0] == "sync"}
        if act == "write":
            kept = data if name in synced else fate(data)
            file = files.setdefault(name, bytearray())
            if kept:
                file.extend(bytes(max(at - len(file), 0)))
                file[at : at + len(kept)] = kept
        elif act == "rename" and ("data" in synced or fate(b"whole") == b"whole"):
            files[Path(data.decode()).name] = files.pop(name)
    return files


def test_a_power_cut_at_each_write(machine, tmp_path):
    def seen(state, north):
        return state["turn"], north, state["rig"]["mm_per_inch"]

    machine.data.mkdir()
    (machine.data / "rig.toml").write_text(rig_text(500))
    with machine.serve("first-ascent") as service:
        service.post("/api/settings", rest="park")
        before = {
            path.name: path.read_bytes()
            for path in machine.data.iterdir()
            if "shm" not in path.name
        }
        machine.log.write_bytes(b"")
        marks = []
        for path, body in [
            ("commands", {"do": "next_turn"}),
            ("settings", {"north": 90}),
            ("rig/file", {"text": rig_text(1000)}),
        ]:
            service.post(f"/api/{path}", **body)
            marks.append(len(list(events(machine.log))))
        assert seen(service.state(), 90) == (2, 90, 20)
    history, luck = list(events(machine.log)), random.Random(2)
    states = [(1, 0, 10), (2, 0, 10), (2, 90, 10), (2, 90, 20)]
    torn = lambda data: luck.choice([b"", data, data[: len(data) // 2], luck.randbytes(len(data))])  # noqa: E731
    fates = [lambda data: b"", lambda data: data, *[torn] * runs(20, quick=2)]
    assert len(history) > 12
    for cut in range(len(history) + 1):
        done = sum(mark <= cut for mark in marks)
        for fate in fates:
            (folder := tmp_path / "cut").mkdir()
            for name, data in after_a_cut(before, history[:cut], fate).items():
                (folder / name).write_bytes(data)
            with DataFolder(folder).open() as session:
                session.journal.check()
                found = (
                    session.view.match.state.turn,
                    session.view.settings.north,
                    session.rig.status().mm_per_inch,
                )
                assert (session.notice, session.rig.file_problem) == (None, None)
                assert found in states[done : done + 2]
            shutil.rmtree(folder)
    print(f"power cuts: {len(history) + 1} moments, {len(fates)} fates each")


@pytest.mark.parametrize(
    ("error", "message"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "disk failed")]
)
def test_a_disk_that_takes_no_writes(machine, error, message):
    with machine.serve("open-sky") as service:
        machine.set(write_error=error)
        status, reply = service.request(
            "POST", "/api/commands", {"do": "set_altitude", "craft": "Red", "altitude": 9}
        )
        assert (status, message in reply.decode()) == (503, True)
        assert service.request("POST", "/api/rig/file", {"text": rig_text(500)})[0] == 422
        state = service.post("/api/rig/stop")
        assert (state["rig"]["stopped"], state["rig"]["stands"][0]["target_mm"]) == (True, 0)
        assert message in service.request("GET", "/api/pulse")[1].decode()
        machine.set()
        assert (service.do("next_turn")["turn"], service.state()["problem"]) == (2, None)
    machine.set(write_error=error)
    with machine.serve("open-sky") as service:
        assert service.post("/api/rig/stop")["problem"]
    machine.set()
    with machine.serve() as service:
        assert service.state()["turn"] == 2


def test_a_stalled_disk_never_holds_stop_up(machine):
    with machine.serve("open-sky") as service, ThreadPoolExecutor(80) as pool:
        machine.set(stalled=True)
        taps = [
            pool.submit(service.request, "POST", "/api/commands", {"do": "next_turn"})
            for _ in range(80)
        ]
        until(lambda: "slow" in (service.state()["problem"] or ""))
        state = service.post("/api/rig/stop")
        assert (state["rig"]["stopped"], state["turn"]) == (True, 1)
        assert service.request("GET", "/")[0] == 200
        time.sleep(runs(5, quick=0))
        machine.set()
        statuses = [tap.result()[0] for tap in taps]
        assert (set(statuses), service.state()["turn"]) == ({200, 503}, 1 + statuses.count(200))


def test_a_damaged_database_is_set_aside_and_never_overwritten(table):
    table.play("first-ascent")
    for _ in range(30):
        table.do("next_turn")
    table.stack.close()
    sound, luck, spoiled = table.folder.journal.read_bytes(), random.Random(4), 0
    for page in range(0, len(sound), 4096 * runs(1, quick=3)):
        table.stack.close()
        for path in table.folder.path.glob("ballonet.*"):
            path.unlink()
        damaged = sound[:page] + luck.randbytes(4096) + sound[page + 4096 :]
        table.folder.journal.write_bytes(damaged)
        table.restart()
        assert table.referee.get("/report/1").status_code != 500
        assert table.post("/api/rig/stop")["rig"]["stopped"]
        if table.state["problem"]:
            assert "damaged" in table.state["problem"]
            table.restart()
            assert (table.folder.path / "ballonet.damaged-1.sqlite3").read_bytes() == damaged
            assert table.play("open-sky").do("next_turn")["turn"] == 2
            spoiled += 1
        else:
            assert table.state["turn"] == 31
    assert spoiled >= 3


@pytest.mark.parametrize("days", [1, -1, 365, -365])
def test_the_wall_clock_jumps(machine, days):
    with machine.serve("open-sky") as service:
        code = service.request("GET", "/card")[1].decode().split('class="code">')[1][:4]
        link = service.connect()
        link.request("POST", "/api/join", json.dumps({"code": code, "craft": "Red"}))
        with link.getresponse() as response:
            seat = {"Cookie": response.getheader("Set-Cookie").partition(";")[0]}
            date = response.getheader("Date")
        link.close()
        service.post("/api/loop/start", seconds=0.1, minutes=5)
        machine.set(clock_offset_s=days * 86_400)
        turn = lambda: service.request("GET", "/screen")[1].decode().split("<h2>Turn ")[1][:2]  # noqa: E731
        first = turn()
        until(lambda: turn() != first)
        assert "parks in 5 min" in service.request("GET", "/")[1].decode()
        service.post("/api/loop/end")
        link = service.connect()
        link.request(
            "POST",
            "/api/commands",
            json.dumps({"do": "order", "craft": "Red", "order": "climb"}),
            seat,
        )
        with link.getresponse() as response:
            assert (response.status, response.getheader("Date")[:16] != date[:16]) == (200, True)
        link.close()
