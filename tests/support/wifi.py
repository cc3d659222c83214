"""The air around a Pi, behind the commands that the keeper runs. `make test-boot` has real ones."""

import json
import socket
from dataclasses import dataclass

import pytest

from ballonet.network import status
from ballonet.network.keeper import Keeper
from ballonet.network.radio import JOIN_S, CommandFailed, Radio
from ballonet_web import portal
from tests.support.rigs import Clock

HOTSPOT_PASSWORD = "kqmwrtzxbnhp"
_TICK_S = 4


@dataclass
class Router:
    password: str = "open sesame"
    gives: str = "192.168.8.100"
    is_on: bool = True


@dataclass
class _Profile:
    label: str
    name: str
    password: str
    by_itself: bool = True
    mode: str = "infrastructure"


class Pi:
    """NetworkManager never joins a network unasked here, as when it has given up on one."""

    def __init__(self, folder):
        self.folder, self.clock = folder, Clock()
        self.routers = {}
        self.profiles = {
            "own": _Profile("ballonet-hotspot", "Ballonet", HOTSPOT_PASSWORD, False, "ap")
        }
        self.can_scan = self.has_radio = self.hotspot_starts = self.gives_passwords = True
        self.is_joining = self.has_ssh = False
        #: The programs that fail, whatever they are asked.
        self.broken = set()
        self.scans = 0
        self.in_use = False
        self.taken_addresses = set()
        #: The name of each Wi-Fi that the radio has been told to join.
        self.tried = []
        self.requests = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.requests.bind(str(folder / status.REQUESTS))
        self.requests.setblocking(False)
        self.dnsmasq_file = folder / "dnsmasq.conf"
        self.boot()

    def boot(self):
        self._up, self.addresses = None, []
        radio, notes = Radio(self._run, self.dnsmasq_file), self.folder / "notes.json"
        self.keeper = Keeper(radio, notes, self._publish, self.clock, self._sleep)
        return self

    def knows(self, name, **router):
        self.routers[name] = Router(**router)
        self.profiles[f"old-{len(self.profiles)}"] = _Profile("preconfigured", name, "open sesame")
        return self

    def joins_by_itself(self, name):
        self._join(next(uuid for uuid, each in self.profiles.items() if each.name == name))

    def _publish(self, told):
        self.status = told
        told.publish(self.folder)

    def _sleep(self, seconds):
        self.clock.now += seconds

    def wait(self, seconds=0):
        """What the table has asked for is done first."""
        while True:
            try:
                request = self.requests.recv(4096)
            except BlockingIOError:
                break
            self.keeper.obey(status.Request(**json.loads(request)))
        end = self.clock.now + seconds
        self._tick()
        while self.clock.now < end:
            self._sleep(_TICK_S)
            self._tick()
        return self

    def _tick(self):
        try:
            self.keeper.tick()
        except CommandFailed:
            # As in the service, which logs it and goes on.
            if not self.broken:
                raise

    def ask(self, *request):
        status.Request(*request).send(self.folder)
        return self.wait()

    @property
    def on(self):
        profile = self.profiles.get(self._up)
        if profile and profile.mode != "ap" and not self.routers[profile.name].is_on:
            self._up, self.addresses = None, []
        return profile.name if self._up in self.profiles else None

    def _run(self, command):
        if command[0] in self.broken:
            raise CommandFailed(f"{command[0]}: Error.", 2)
        match list(command):
            case ["nmcli", "--escape", "no", "-s", "-g", fields, *question]:
                return "".join(f"{line}\n" for line in self._show(fields, question))
            case ["nmcli", "--wait", _, "connection", "up", "uuid", uuid, "ifname", "wlan0"]:
                self._join(uuid)
            case ["nmcli", "connection", "add", "type", "wifi", *words]:
                given = dict(zip(words[::2], words[1::2], strict=True))
                self.profiles[given["connection.uuid"]] = _Profile(
                    given["connection.id"],
                    given["wifi.ssid"],
                    given["wifi-sec.psk"],
                    given["connection.autoconnect"] == "yes",
                )
            case ["nmcli", "connection", "modify", "uuid", uuid, "connection.autoconnect", "yes"]:
                self.profiles[uuid].by_itself = True
            case ["nmcli", "connection", "delete", "uuid", uuid]:
                del self.profiles[uuid]
            case ["iw", "dev", "wlan0", "scan", *_]:
                return self._scan()
            case ["ip", "-json", "address", "show", "dev", "wlan0"]:
                return self._show_addresses()
            case ["ip", "address", "add", address, "dev", "wlan0", "scope", _]:
                local, length = address.split("/")
                self.addresses.append({"local": local, "prefixlen": int(length)})
            case ["arping", *_, address]:
                if address in self.taken_addresses:
                    raise CommandFailed("arping: ", 1)
            case ["ss", *_]:
                return self._sockets()
            case _:
                pytest.fail(f"No such command: {command}")
        return ""

    def _show_addresses(self):
        held = [{"family": "inet"} | address for address in self.addresses if self.on]
        return json.dumps([{"addr_info": [*held, {"family": "inet6", "local": "fe80::1"}]}])

    def _show(self, fields, question):
        if question == ["device", "status"]:
            state = f"connected:{self._up}" if self.on else "disconnected:"
            if self.is_joining and not self.on:
                state = "connecting (getting IP configuration):old-1"
            wifi = f"wlan0:wifi:{state if self.has_radio else 'unavailable:'}"
            return ["eth0:ethernet:unavailable:", wifi, "p2p-dev-wlan0:wifi-p2p:disconnected:"]
        if question == ["connection", "show"]:
            return ["lo:loopback:no:lo"] + [
                f"{uuid}:802-11-wireless:{'yes' if each.by_itself else 'no'}:{each.label}"
                for uuid, each in self.profiles.items()
            ]
        profile = self.profiles[question[-1]]
        if fields.endswith("psk"):
            return [profile.password if self.gives_passwords else ""]
        return [profile.mode, profile.name]

    def _join(self, uuid):
        if uuid not in self.profiles:
            raise CommandFailed(f"nmcli: Error: unknown connection '{uuid}'.", 10)
        profile = self.profiles[uuid]
        router = self.routers.get(profile.name)
        self.tried.append(profile.name)
        self._up, self.addresses = None, []
        if profile.mode == "ap" and self.hotspot_starts:
            self.addresses = [{"local": "10.42.0.1", "prefixlen": 24}]
        elif router and router.is_on and router.password == profile.password:
            self.addresses = [{"local": router.gives, "prefixlen": 24, "dynamic": True}]
        else:
            self._sleep(JOIN_S / 2)
            raise CommandFailed("nmcli: Error: Connection activation failed.")
        self._up = uuid

    def _scan(self):
        self.scans += 1
        if not self.can_scan:
            raise CommandFailed("iw: command failed: Operation not supported (-95)")
        names = (name.encode() for name, router in self.routers.items() if router.is_on)
        plain = {byte: chr(byte) for byte in range(32, 127) if chr(byte) != "\\"}
        written = ("".join(plain.get(byte, f"\\x{byte:02x}") for byte in name) for name in names)
        return "".join(f"BSS 02:00:00:00:02:00(on wlan0)\n\tSSID: {name}\n" for name in written)

    def _sockets(self):
        """The big screen's and a phone's own checks are always there, and are no use of it."""
        here = self.addresses[0]["local"] if self.addresses else "127.0.0.1"
        ends = [("127.0.0.1", "127.0.0.1"), (here, here), ("192.0.2.1", "10.42.0.7")]
        ends += [(here, "10.42.0.7")] * self.in_use
        ends += [("[fe80::1]%wlan0", "[fe80::2]")] * self.has_ssh
        return "".join(f"ESTAB 0 0 {near}:80 {far}:50000\n" for near, far in ends)


@pytest.fixture
def pi(tmp_path_factory, monkeypatch):
    """It has not yet looked at its radio. The table reads its status, and its neighbours."""
    folder = tmp_path_factory.mktemp("pi")
    monkeypatch.setattr(status, "FOLDER", folder)
    monkeypatch.setattr(portal, "NEIGHBOURS", folder / "arp")
    (folder / "arp").write_text("IP address  HW type  Flags  HW address  Mask  Device\n")
    made = Pi(folder)
    with made.requests:
        yield made


def give_address(address, hardware):
    heading, *lines = portal.NEIGHBOURS.read_text().splitlines()
    others = [line for line in lines if line.split()[0] != address]
    entry = f"{address}  0x1  0x2  {hardware}  *  wlan0"
    portal.NEIGHBOURS.write_text("\n".join([heading, *others, entry, ""]))
