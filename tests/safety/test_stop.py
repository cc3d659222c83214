"""Stop is never lost: not to a Resume, a restart, a new driver, a full disk or a stalled one."""

import errno
import json
import random
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from ballonet.rig.drivers.uno import protocol
from tests.support.bridge import Bridge, rig_file
from tests.support.scale import runs
from tests.support.service import KEY, Service, until


def stopped(table):
    return table.state["rig"]["stopped"]


def request(path, body=b""):
    head = f"POST /api/rig/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {KEY}\r\n"
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body


class Line:
    """A bare connection, so that the test decides when each byte goes."""

    def __init__(self, service):
        self.socket = socket.create_connection(("127.0.0.1", service.port), timeout=60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.send, self._file = self.socket.sendall, self.socket.makefile("rb")

    def reply(self):
        status = int(self._file.readline().split()[1])
        headers = dict(line.split(b": ", 1) for line in iter(self._file.readline, b"\r\n"))
        return status, json.loads(self._file.read(int(headers[b"Content-Length"])))

    def ask(self, path):
        self.send(request(path))
        return self.reply()[1]["rig"]

    def close(self):
        self._file.close()
        self.socket.close()


def test_no_stop_sent_just_after_a_resume_is_lost(tmp_path):
    luck, lost, races = random.Random(11), 0, runs(10_000, quick=400)
    with Service(tmp_path, "open-sky") as service, ExitStack() as stack:
        kept = [stack.enter_context(closing(Line(service))) for _ in range(2)]
        seen = kept[0].ask("stop")["stop"]
        for _ in range(races):
            with ExitStack() as fresh:
                # Either may be the one that is read first, and either may be a new connection.
                resumer, stopper = (
                    line if luck.random() < 0.6 else fresh.enter_context(closing(Line(service)))
                    for line in luck.sample(kept, 2)
                )
                body = json.dumps({"stop": seen}).encode() if luck.random() < 0.2 else b""
                resumer.send(request("resume", body))
                if luck.random() < 0.5:
                    time.sleep(luck.random() / 1000)
                stopper.send(request("stop"))
                assert resumer.reply()[0] in ((200, 409) if body else (200,))
                assert stopper.reply()[0] == 200
            rig = service.state()["rig"]
            lost += not rig["stopped"]
            seen = kept[0].ask("stop")["stop"] if not rig["stopped"] else rig["stop"]
    print(f"racing Stops: {lost} of {races} lost")
    assert lost == 0


def test_a_resume_sent_once_stop_is_answered_always_releases_it(tmp_path):
    with Service(tmp_path, "open-sky") as service, ExitStack() as stack:
        one, other = (stack.enter_context(closing(Line(service))) for _ in range(2))
        for resumer in (one, other) * 50:
            assert one.ask("stop")["stopped"]
            assert not resumer.ask("resume")["stopped"]


def test_a_resume_that_began_before_a_stop_does_not_release_it(tmp_path):
    with Service(tmp_path, "open-sky") as service, closing(Line(service)) as slow:
        service.post("/api/rig/stop")
        slow.send(request("resume", b"{}")[:-1])
        service.post("/api/rig/stop")
        slow.send(b"}")
        status, reply = slow.reply()
        assert (status, reply["rig"]["stopped"]) == (200, True)
        assert "pressed Stop again" in reply["told"]


#: The service, reading a Resume only once a Stop has been read, and long after.
SLOW_TO_READ_RESUME = """
import socket, time
from waitress.channel import HTTPChannel
from ballonet.cli import main
first_seen, real = {}, HTTPChannel.readable
def readable(self):
    try:
        resume = b"/resume" in self.socket.recv(99, socket.MSG_PEEK)
    except OSError:
        resume = False
    waited = resume and time.monotonic() - first_seen.setdefault(self, time.monotonic())
    return real(self) and (not resume or waited > 0.5)
HTTPChannel.readable = readable
read = HTTPChannel.handle_read
HTTPChannel.handle_read = lambda self: readable(self) and read(self)
main()
"""


def test_a_resume_left_unread_while_a_stop_is_read_does_not_release_it(tmp_path):
    program = [sys.executable, "-c", SLOW_TO_READ_RESUME]
    with Service(tmp_path, "open-sky", program=program) as service, closing(Line(service)) as slow:
        slow.send(request("resume"))
        service.post("/api/rig/stop")
        assert slow.reply()[1]["rig"]["stopped"]


def test_a_resume_that_could_not_have_seen_the_answer_to_stop_does_not_release_it(tmp_path):
    long_doubt = (
        "from ballonet.cli import main; from ballonet_web import stop_order;"
        "stop_order._DOUBT_S = 600; main()"
    )
    program = [sys.executable, "-c", long_doubt]
    with Service(tmp_path, "open-sky", program=program) as service, closing(Line(service)) as line:
        line.send(request("stop"))
        until(lambda: service.state()["rig"]["stopped"])
        assert service.post("/api/rig/resume")["rig"]["stopped"]


def test_stop_is_not_answered_until_it_is_saved(tmp_path):
    slow_rename = (
        "import time; from ballonet.cli import main; from ballonet.rig import stop_file as s;"
        "s._PATIENCE_S = 60; real = s.StopFile._rename;"
        "s.StopFile._rename = lambda *given: (time.sleep(0.5), real(*given)); main()"
    )
    with Service(tmp_path, "open-sky", program=[sys.executable, "-c", slow_rename]) as service:
        service.post("/api/rig/stop")
        assert (tmp_path / "stop.1.held").exists()


def test_stop_reaches_the_board_while_every_worker_is_busy(tmp_path):
    hanging = (
        "import threading; from ballonet.cli import main; from ballonet_web.api import upkeep;"
        "upkeep.findings = threading.Event().wait; main()"
    )
    with Bridge(tmp_path, "host") as bridge, ExitStack() as stack:
        (tmp_path / "rig.toml").write_text(rig_file(bridge.port))
        program = [sys.executable, "-c", hanging]
        service = stack.enter_context(Service(tmp_path, "open-sky", program=program))
        until(lambda: service.state()["rig"]["links"][0]["connected"])
        for _ in range(60):
            stack.enter_context(closing(service.connect())).request("GET", "/api/health")
        assert service.request("GET", "/api/pulse", key=None)[0] == 200
        assert not bridge.stops_heard_at
        stack.enter_context(closing(Line(service))).send(request("stop"))
        until(lambda: bridge.stops_heard_at, seconds=8)


def test_the_pages_resume_names_the_stop_that_it_saw(table):
    seen = table.play("open-sky").post("/api/rig/stop")["rig"]["stop"]
    assert f'data-post="/api/rig/resume" data-body=\'{{"stop": {seen}}}\'' in table.page()
    table.post("/api/rig/stop")
    assert "pressed Stop again" in table.post("/api/rig/resume", 409, stop=seen)["error"]
    table.post("/api/rig/resume", 409, stop=seen + 2)
    assert stopped(table)
    table.post("/api/rig/resume", stop=seen + 1)
    assert not stopped(table)


def test_a_resume_that_waits_for_a_slow_disk_does_not_release_a_later_stop(table):
    table.play("open-sky").post("/api/loop/start")
    session = table.session
    session.stop()
    with ThreadPoolExecutor() as pool:
        with session.store.locked():
            resume = pool.submit(session.resume)
            until(lambda: session.store._places._value < 4)
            session.stop()
        resume.result()
    assert (stopped(table), table.state["mode"]) == (True, "parked")


def test_stop_holds_across_a_restart_and_so_does_its_release(table):
    seen = table.play("open-sky").post("/api/rig/stop")["rig"]["stop"]
    table.do("set_altitude", craft="Red", altitude=9)
    table.restart()
    assert (stopped(table), table.state["rig"]["stop"]) == (True, seen)
    table.post("/api/rig/home", 422)
    table.post("/api/rig/resume", stop=seen)
    table.restart()
    assert not stopped(table)


@pytest.mark.parametrize("disk", [{}, {"write_error": errno.ENOSPC}, {"stalled": True}], ids=str)
def test_an_answered_stop_outlives_a_kill_whatever_the_disk(machine, disk):
    with machine.serve("open-sky") as service:
        machine.set(**disk)
        service.post("/api/rig/stop")
    machine.set()
    with machine.serve() as service:
        assert service.state()["rig"]["stopped"]
        machine.set(**disk)
        assert not service.post("/api/rig/resume")["rig"]["stopped"]


def test_a_folder_that_could_not_have_kept_a_stop_starts_stopped(table, mocker):
    mocker.patch("pathlib.Path.replace", side_effect=OSError(errno.EROFS, "Read-only"))
    table.restart()
    assert stopped(table)
    assert "cannot be saved for a restart: Read-only" in table.page("/rig")
    assert not table.post("/api/rig/resume")["rig"]["stopped"]


def test_a_stop_that_the_disk_refused_is_saved_when_it_can_be(table, mocker):
    mocker.patch("ballonet.rig.stop_file._RETRY_S", 0.01)
    failing = mocker.patch("pathlib.Path.replace", side_effect=OSError(errno.EIO, "I/O error"))
    assert table.post("/api/rig/stop")["rig"]["stopped"]
    until(lambda: failing.called)
    mocker.stop(failing)
    until((table.folder.path / "stop.1.held").exists)


def test_no_backup_releases_stop(table):
    backup = table.play("open-sky").referee.get("/api/backup").data
    table.post("/api/rig/stop")
    assert table.referee.post("/api/backup", data=backup).status_code == 200
    table.restart()
    assert stopped(table)


def test_stop_holds_across_a_change_of_driver(wired):
    wired.flying().post("/api/rig/stop")
    wired.post("/api/rig/file", text='driver = "simulated"\n[[stand]]\nname = "1"\ntravel_mm = 99')
    assert wired.session.rig.driver.status().stopped
    wired.post("/api/rig/file", text=wired.rig_file())
    wired.wait(1)
    wired.post("/api/rig/home", 422)
    wired.stack.close()
    assert [board.status().stopped for board in wired.boards] == [True, True]


def test_a_board_that_hears_stop_by_itself_stops_them_all(wired):
    wired.flying().do("set_altitude", craft="Red", altitude=45)
    wired.far.write(protocol.STOP)
    wired.wait(0.4)
    pulses = wired.pulses
    wired.wait(1)
    assert (stopped(wired), wired.pulses, wired.true_mm("1") < 60) == (True, pulses, True)
    wired.post("/api/rig/resume")
    assert wired.settle().heights == [90, 60, 80]


def test_a_resume_does_not_release_a_stop_that_a_board_has_only_just_heard(wired):
    wired.flying().far.write(protocol.STOP)
    for _ in range(20):
        wired.step()
    wired.post("/api/rig/resume", 409, stop=0)


def test_stop_and_resume_in_quick_succession_end_released(wired):
    wired.flying()
    for steps in range(12):
        wired.post("/api/rig/stop")
        wired.wait(0.2)
        wired.post("/api/rig/resume")
        for _ in range(steps % 3):
            wired.step()
        wired.post("/api/rig/stop")
        wired.post("/api/rig/resume")
        wired.wait(0.3)
        assert not stopped(wired)


def test_a_failure_of_the_clock_stops_the_rig(table, mocker):
    mocker.patch.object(table.session.owner, "tick", side_effect=RuntimeError)
    table.session.ticker.start()
    until(lambda: stopped(table), seconds=5)


@pytest.mark.parametrize("game", [False, True])
def test_held_is_on_every_page_and_only_while_it_is_so(table, game):
    pages = ["/", "/screen", "/join", "/card", "/games", "/table", "/rig", "/banners", "/nowhere"]
    if game:
        table.play("open-sky")
        pages += ["/report/1", "/reference", "/scenario?rules=freeplay", "/designer/carwars"]
    showing = lambda: [  # noqa: E731
        path for path in pages if "Held" in table.referee.get(path, follow_redirects=True).text
    ]
    table.post("/api/rig/stop")
    assert showing() == pages
    table.post("/api/rig/resume")
    assert showing() == []
