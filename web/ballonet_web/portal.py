"""On the table's own hotspot, leading a phone to the table, and knowing it again.

A phone that joins a Wi-Fi fetches a page of its maker's, to see whether there is internet. If it is
sent elsewhere, it offers that page in a small sign-in browser. docs/networks.md has each maker's
part. That browser loses its cookies when it closes, so a phone's tokens are made from its hardware
address, and can be made again.
"""

import hmac
from ipaddress import ip_address
from pathlib import Path
from typing import Literal

from flask import Response, after_this_request, current_app, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import ImmutableMultiDict

from ballonet.network import hotspot
from ballonet.network.status import read_status
from ballonet.rig.driver import Clock
from ballonet_web import addresses, cookies, guard

WELCOME_PATH = "/welcome"
WELCOME_URL = f"http://{hotspot.ADDRESS}{WELCOME_PATH}"
NEIGHBOURS = Path("/proc/net/arp")
#: After this long away, a phone that joins is led to the table again.
STAY_S = 15 * 60
_APPLES_CHECK = "CaptiveNetworkSupport"
_APPLES_ANSWER = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
_NO_HARDWARE = "00:00:00:00:00:00"


class Arrivals:
    """Which of the hotspot's 253 addresses have had the table open lately."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._heard_at: dict[str, float] = {}

    def note(self, address: str) -> None:
        self._heard_at[address] = self._clock()

    def has(self, address: str) -> bool:
        return self._clock() - self._heard_at.get(address, float("-inf")) < STAY_S


def _arrivals() -> Arrivals:
    found: Arrivals = current_app.extensions["arrivals"]
    return found


def _address() -> str:
    return addresses.unmapped(request.remote_addr or "::")


def is_on_hotspot() -> bool:
    """Whether the request has come from a phone on the table's own hotspot."""
    address = _address()
    if address == hotspot.ADDRESS or ip_address(address) not in hotspot.PHONES:
        return False
    wifi = addresses.present_wifi(read_status())
    return wifi is not None and wifi.is_hotspot


def has_arrived() -> bool:
    return _arrivals().has(_address())


def greet() -> ResponseReturnValue | None:
    """At the start of every request. It answers no command, so the host check sees them all."""
    is_ours = guard.host_is_ours(request.host)
    is_apples_check = request.user_agent.string.startswith(_APPLES_CHECK)
    opens_a_page = guard.is_a_browser() and not is_apples_check
    if is_ours and not (opens_a_page or request.method == "POST"):
        return None
    if not is_on_hotspot():
        return None
    if is_ours:
        _arrivals().note(_address())
        if opens_a_page or (guard.is_from_our_script() and not guard.actor().known):
            _give_back_cookies()
        return None
    if request.method not in ("GET", "HEAD"):
        return None
    # Until an iPhone has this answer, leaving its sign-in browser leaves the Wi-Fi too. Android
    # never gets its own: it would close the one browser that does not prefer mobile data.
    if is_apples_check and has_arrived():
        return _APPLES_ANSWER
    return redirect(WELCOME_URL)


def token_of_phone(kind: Literal["seat", "visitor"]) -> str | None:
    """The same for all its browsers, and after a restart. None off the hotspot."""
    hardware = _hardware_address() if is_on_hotspot() else None
    if hardware is None:
        return None
    key = guard.session().key.encode()
    return hmac.digest(key, f"{kind} {hardware}".encode(), "sha256")[:16].hex()


def _hardware_address() -> str | None:
    """Not its IP address, which passes to another phone when this one has left."""
    for line in NEIGHBOURS.read_text().splitlines()[1:]:
        address, _, _, hardware, *_ = line.split()
        if address == _address() and hardware != _NO_HARDWARE:
            return hardware
    return None


def _give_back_cookies() -> None:
    """Never the referee's: a hardware address is no secret."""
    session, visitors = guard.session(), guard.session().owner.visitors
    seat, visitor = token_of_phone("seat"), token_of_phone("visitor")
    if seat and session.identify(seat).known:
        _give_back("seat", seat)
    if visitor and visitors and visitors.queue.find(visitor):
        _give_back("visitor", visitor)


def _give_back(kind: cookies.Kind, token: str) -> None:
    name = cookies.name_of(kind, request.host)
    request.cookies = ImmutableMultiDict({**request.cookies, name: token})

    @after_this_request
    def remember(response: Response) -> Response:
        cookies.remember(response, kind, token)
        return response
