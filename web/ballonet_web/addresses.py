"""Where a phone should look for the table."""

import os
import socket
from urllib.parse import quote

_HOTSPOT = "10.42.0.1"
#: Inside the hotspot's own network, and otherwise reached by the default route.
_SOMEWHERE = ("10.42.0.2", 9)
_OWN_MACHINE = ("localhost", "127.0.0.1", "[::1]")


def own_address() -> str:
    """An IP address, because Android does not reliably find `.local` names. Nothing is sent."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_SOMEWHERE)
        except OSError:
            return "127.0.0.1"
        return str(probe.getsockname()[0])


def base_url(host: str, port: int) -> str:
    """The address of a server that listens on `host`."""
    name = own_address() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{name}{'' if port == 80 else f':{port}'}"


def for_phones(request_host: str) -> str:
    """A screen on the Pi's own HDMI port calls the table localhost, which no phone can."""
    for name in _OWN_MACHINE:
        if request_host == name or request_host.startswith(f"{name}:"):
            return f"http://{own_address()}{request_host.removeprefix(name)}"
    return f"http://{request_host}"


def wifi_password() -> str | None:
    """The hotspot's, while it is up. Only those already on it, or in sight of it, are shown it."""
    return os.environ.get("BALLONET_WIFI_PASSWORD") if own_address() == _HOTSPOT else None


def referee_url(base: str, key: str) -> str:
    return f"{base}/referee?key={quote(key, safe='')}"
