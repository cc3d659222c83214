"""Large requests, on a real socket."""

import io
import json
import random
import socket
import zipfile
from contextlib import closing

import pytest

from tests.support.service import KEY, Service, until

LARGE = b" " * 20_000_000


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def service(folder):
    with Service(folder, "open-sky") as service:
        yield service


@pytest.fixture
def padded(service):
    """A backup that is many times what the server holds for a route."""
    packed = io.BytesIO(service.request("GET", "/api/backup")[1])
    with zipfile.ZipFile(packed, "a") as archive:
        archive.writestr("photo.jpg", random.Random(1).randbytes(3_000_000))
    return packed.getvalue()


def chunks(data):
    return (data[start : start + 9000] for start in range(0, len(data), 9000))


def begin(service, path, length, more=""):
    link = socket.create_connection(("127.0.0.1", service.port), timeout=60)
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {KEY}\r\n"
    link.sendall(f"{head}Content-Length: {length}\r\n{more}\r\n".encode())
    return closing(link)


def scratch(folder):
    return list(folder.glob(".ballonet-restoring-*"))


@pytest.mark.parametrize("form", [bytes, chunks])
@pytest.mark.parametrize(
    ("path", "key", "status", "cause"),
    [
        ("/api/backup", None, 401, "only watching"),
        ("/api/join", None, 413, "larger than 64 kB"),
        ("/api/scenarios/file", KEY, 413, "larger than 2,000 kB"),
        ("/api/backup", KEY, 400, "not a Ballonet backup"),
    ],
)
def test_a_sender_that_sends_it_all_still_hears_why(service, path, key, status, cause, form):
    got, reply = service.request("POST", path, form(LARGE), key, {"Connection": "close"})
    assert (got, cause in json.loads(reply)["error"]) == (status, True)


@pytest.mark.parametrize("more", ["", "Expect: 100-continue\r\n"])
@pytest.mark.parametrize("path", ["/api/commands", "/api/scenarios/file", "/api/backup"])
def test_too_much_is_refused_from_the_headers(service, path, more):
    with begin(service, path, 10**17, more) as link:
        assert link.recv(12) == b"HTTP/1.1 413"


def test_a_length_too_long_to_read_is_answered(service):
    with begin(service, "/api/commands", "9" * 5000) as link:
        assert link.recv(12).endswith(b" 400")


@pytest.mark.parametrize("form", [bytes, chunks])
def test_a_large_backup_is_restored(service, padded, form):
    turn = service.do("next_turn")["turn"]
    assert service.request("POST", "/api/backup", form(padded))[0] == 200
    assert service.state()["turn"] == turn - 1


def test_a_sender_that_asks_first_is_invited(service, padded):
    with begin(service, "/api/backup", len(padded), "Expect: 100-continue\r\n") as link:
        assert link.recv(99) == b"HTTP/1.1 100 Continue\r\n\r\n"
        link.sendall(padded)
        assert link.recv(12) == b"HTTP/1.1 200"


def test_play_and_stop_go_on_during_an_upload_and_a_dropped_one_leaves_nothing(
    service, folder, padded
):
    with begin(service, "/api/backup", len(padded)) as link:
        link.sendall(padded[:1_000_000])
        until(lambda: scratch(folder))
        turn = service.do("next_turn")["turn"]
        assert service.post("/api/rig/stop")["rig"]["stopped"]
        assert b"Another backup" in service.request("POST", "/api/backup", padded)[1]
    until(lambda: not scratch(folder))
    assert service.state()["turn"] == turn
