"""The Wi-Fi radio, through NetworkManager's, the kernel's and the network's own commands."""

import json
import logging
import re
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from ipaddress import IPv4Interface
from pathlib import Path
from typing import Any, Literal
from uuid import uuid4

from ballonet.disk import write_atomically
from ballonet.network import hotspot

_log = logging.getLogger(__name__)
#: NetworkManager's dnsmasq reads this folder as it starts, for any connection that is shared.
DNSMASQ_FILE = Path("/etc/NetworkManager/dnsmasq-shared.d/ballonet.conf")
JOIN_S = 40
_OURS = "ballonet-network"
_ENVIRONMENT = {"PATH": "/usr/sbin:/usr/bin", "LC_ALL": "C.UTF-8"}
#: The table's pages, and SSH.
_WAYS_IN = "( sport = :80 or sport = :22 )"
#: arping's status if another device has the address.
_ANSWERED = 1

Runner = Callable[[Sequence[str]], str]


class CommandFailed(Exception):
    def __init__(self, words: str, status: int | None = None) -> None:
        super().__init__(words)
        self.status = status


def run(command: Sequence[str]) -> str:
    try:
        done = subprocess.run(
            command, capture_output=True, env=_ENVIRONMENT, errors="replace", timeout=2 * JOIN_S
        )
    except subprocess.TimeoutExpired:
        # Not the error's own words, which quote the command, password and all.
        raise CommandFailed(f"{command[0]} did not finish.") from None
    if done.returncode:
        raise CommandFailed(f"{command[0]}: {done.stderr.strip()}", done.returncode)
    return done.stdout


@dataclass(frozen=True)
class Profile:
    """A network that NetworkManager knows."""

    uuid: str
    name: str
    #: It was added from the page.
    is_ours: bool = False
    joins_by_itself: bool = False
    #: Read only for the hotspot.
    password: str | None = None
    is_hotspot: bool = False


@dataclass(frozen=True)
class Link:
    state: Literal["unusable", "idle", "joining", "up"]
    uuid: str = ""


_STATES: dict[str, Literal["unusable", "up", "joining"]] = {
    "unavailable": "unusable",
    "connected": "up",
    "connecting": "joining",
}


class Radio:
    """Call `link` first, which finds the device."""

    def __init__(self, runner: Runner = run, dnsmasq_file: Path = DNSMASQ_FILE) -> None:
        self._runner, self._dnsmasq_file = runner, dnsmasq_file
        self._device = ""

    def _run(self, *command: str) -> str:
        return self._runner(command)

    def _ask(self, fields: str, *question: str) -> list[str]:
        return self._run("nmcli", "--escape", "no", "-s", "-g", fields, *question).split("\n")[:-1]

    def link(self) -> Link:
        for line in sorted(self._ask("DEVICE,TYPE,STATE,CON-UUID", "device", "status")):
            device, kind, state, uuid = line.rsplit(":", 3)
            if kind == "wifi" and state != "unmanaged":
                self._device = device
                return Link(_STATES.get(state.split()[0], "idle"), uuid)
        return Link("unusable")

    def profiles(self) -> list[Profile]:
        """Those that are approved come first, since a power cut can leave a mistyped one."""
        found = []
        for line in self._ask("UUID,TYPE,AUTOCONNECT,NAME", "connection", "show"):
            uuid, kind, by_itself, label = line.split(":", 3)
            if kind != "802-11-wireless":
                continue
            about = ("connection", "show", "uuid", uuid)
            mode, name = self._ask("802-11-wireless.mode,802-11-wireless.ssid", *about)[:2]
            if mode != "ap":
                found.append(Profile(uuid, name, label == _OURS, by_itself == "yes"))
            elif label == hotspot.PROFILE:
                password = "".join(self._ask("802-11-wireless-security.psk", *about))
                found.append(Profile(uuid, name, password=password, is_hotspot=True))
        return sorted(found, key=lambda profile: (not profile.joins_by_itself, not profile.is_ours))

    def add(self, name: str, password: str) -> Profile:
        """It is not joined unasked until it has been approved."""
        uuid = str(uuid4())
        settings = {
            "connection.uuid": uuid,
            "connection.id": _OURS,
            "connection.autoconnect": "no",
            "wifi.ssid": name,
            "wifi.powersave": "disable",
            "wifi-sec.key-mgmt": "wpa-psk",
            "wifi-sec.psk": password,
            # Many routers then answer to ballonet.lan.
            "ipv4.dhcp-hostname": "ballonet",
            "ipv4.may-fail": "no",
        }
        words = [word for setting in settings.items() for word in setting]
        self._run("nmcli", "connection", "add", "type", "wifi", *words)
        return Profile(uuid, name, is_ours=True)

    def approve(self, profile: Profile) -> None:
        self._run(
            "nmcli", "connection", "modify", "uuid", profile.uuid, "connection.autoconnect", "yes"
        )

    def delete(self, profile: Profile) -> None:
        self._run("nmcli", "connection", "delete", "uuid", profile.uuid)

    def join(self, profile: Profile) -> bool:
        """Or, for the hotspot, start it. Says whether that worked."""
        self.lead_phones_here(profile.is_hotspot)
        which = ("uuid", profile.uuid, "ifname", self._device)
        try:
            self._run("nmcli", "--wait", str(JOIN_S), "connection", "up", *which)
        except CommandFailed:
            return False
        return True

    def lead_phones_here(self, on: bool) -> None:
        try:
            if on:
                write_atomically(self._dnsmasq_file, hotspot.DNSMASQ_SETTINGS.encode(), 0o644)
            elif self._dnsmasq_file.exists():
                self._dnsmasq_file.unlink()
        except OSError as error:
            # A hotspot that needs the second code is better than none.
            _log.warning("%s cannot be changed: %s", self._dnsmasq_file, error)

    def in_range(self, *sought: str) -> set[str] | None:
        """The names that can be heard, or None if the radio will not say.

        NetworkManager does not scan while the hotspot is up. A hidden network answers if sought.
        """
        by_name = ("ssid", "", *sought)
        try:
            heard = self._run("iw", "dev", self._device, "scan", "flush", "ap-force", *by_name)
        except CommandFailed:
            return None
        return {_unescaped(name) for name in re.findall(r"^\tSSID: (.+)$", heard, re.MULTILINE)}

    def _every_address(self) -> list[dict[str, Any]]:
        links = json.loads(self._run("ip", "-json", "address", "show", "dev", self._device))
        return [address for link in links for address in link["addr_info"]]

    def addresses(self) -> list[IPv4Interface]:
        """The one that the network gave comes first."""
        found = [address for address in self._every_address() if address["family"] == "inet"]
        found.sort(key=lambda address: not address.get("dynamic"))
        return [IPv4Interface((address["local"], address["prefixlen"])) for address in found]

    def is_free(self, address: str) -> bool:
        try:
            self._run("arping", "-D", "-c", "3", "-I", self._device, address)
        except CommandFailed as failure:
            if failure.status != _ANSWERED:
                raise
            return False
        return True

    def hold(self, address: IPv4Interface, scope: Literal["global", "link"] = "global") -> None:
        """Answer to this address too, until the radio leaves its network.

        One whose scope is "link" is not given out as ballonet.local's.
        """
        self._run("ip", "address", "add", str(address), "dev", self._device, "scope", scope)

    def is_in_use(self) -> bool:
        """Someone has the table open by Wi-Fi. A phone in a pocket has not."""
        sockets = self._run("ss", "-Htn", "state", "connected", _WAYS_IN).splitlines()
        ours = {address["local"] for address in self._every_address()} - {hotspot.OUTSIDE}
        ends = ([_address_in(end) for end in line.split()[3:5]] for line in sockets)
        return any(here in ours and there not in ours for here, there in ends)


def _address_in(end: str) -> str:
    """ss writes 10.42.0.1:80, or [fe80::1]%wlan0:22."""
    return end.rpartition(":")[0].partition("%")[0].strip("[]")


def _unescaped(name: str) -> str:
    """iw writes each byte that is not plain ASCII, and each backslash, as \\xNN."""
    return name.encode().decode("unicode_escape").encode("latin-1").decode(errors="replace")
