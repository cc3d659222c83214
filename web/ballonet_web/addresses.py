"""Where a phone should look for the table."""

import ipaddress
import os
import socket
from dataclasses import dataclass
from urllib.parse import quote

from flask import current_app, request

from ballonet.network import hotspot
from ballonet.network.status import Network, Status, read_status
from ballonet_web import hosts

#: The name, in the app's config, of the address that the server listens on.
LISTENING_ON = "BALLONET_LISTENING_ON"
EVERY_ADDRESS = ("0.0.0.0", "::")
#: Inside the hotspot's own network, and otherwise reached by the default route.
_SOMEWHERE = ("10.42.0.2", 9)
#: The Pi's own, which only some phones can look up.
NAMES = ("ballonet.local", "ballonet.lan", "ballonet")


def present_wifi(kept: Status | None) -> Network | None:
    if kept:
        return kept.present
    # A hotspot that something else has started.
    password = os.environ.get("BALLONET_WIFI_PASSWORD")
    if password and own_address(None) == hotspot.ADDRESS:
        return Network(hotspot.NAME, password, hotspot.ADDRESS, is_hotspot=True)
    return None


def own_address(kept: Status | None) -> str:
    """An IP address, because Android does not reliably find `.local` names. Nothing is sent."""
    if kept and kept.present and kept.present.address:
        return kept.present.address
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_SOMEWHERE)
        except OSError:
            return "127.0.0.1"
        return str(probe.getsockname()[0])


@dataclass(frozen=True)
class Whereabouts:
    """All that a way to join is made from. It changes with the network."""

    address: str
    wifi: Network | None
    status: Status | None

    @property
    def is_between_networks(self) -> bool:
        """A Pi with no Wi-Fi just now, and no cable."""
        return self.status is not None and self.wifi is None and is_own_machine(self.address)

    @classmethod
    def now(cls) -> "Whereabouts":
        # Read once, so that a change meanwhile cannot pair one network with another's address.
        kept = read_status()
        return cls(own_address(kept), present_wifi(kept), kept)


def base_url(host: str, port: int) -> str:
    """The address of a server that listens on `host`."""
    if host in EVERY_ADDRESS:
        name = own_address(read_status())
    else:
        name = f"[{host}]" if ":" in host else host
    return f"http://{name}{'' if port == 80 else f':{port}'}"


def unmapped(address: str) -> str:
    """A server on "::" sees an IPv4 address with this before it."""
    return address.removeprefix("::ffff:")


def is_own_machine(name: str) -> bool:
    """To each computer, this name or address means that computer itself."""
    try:
        address = ipaddress.ip_address(unmapped(name))
    except ValueError:
        return name.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def is_beyond_phones(base: str) -> bool:
    return is_own_machine(hosts.split(base.partition("://")[2])[0])


def forwarded() -> tuple[str, str]:
    """The scheme that the browser used, and the host if a proxy names one. Anyone can send these
    headers, so they may shape only the sender's own page.
    """
    secure = hosts.first_of(request.headers.get("X-Forwarded-Proto")) == "https"
    host = hosts.first_of(request.headers.get("X-Forwarded-Host"))
    return "https" if secure else "http", host if hosts.split(host)[0] else ""


def for_phones(request_host: str) -> str:
    """A screen on the Pi's own HDMI port calls the table localhost, which no phone can."""
    scheme, proxy = forwarded()
    host = proxy or request_host
    name, _ = hosts.split(host)
    is_a_name_of_the_pi = name in NAMES and scheme == "http" and read_status() is not None
    if (is_own_machine(name) or is_a_name_of_the_pi) and not proxy:
        return base_url(current_app.config[LISTENING_ON], port_asked_on())
    return f"{scheme}://{host}"


def port_asked_on() -> int:
    return int(hosts.split(request.host)[1] or 80)


def referee_url(base: str, key: str) -> str:
    return f"{base}/referee?key={quote(key, safe='')}"
