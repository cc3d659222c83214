"""The table as its owner reaches it, and a phone and a travel router on the simulated radios.

The phone and the router are network namespaces inside the emulated machine. The air is their only
way to the Pi.
"""

import json
import re
from dataclasses import dataclass
from shlex import quote

from ballonet.network.status import FOLDER, STATUS
from tests.boot.machine import wait_until

_LEASE_SCRIPT = """#!/bin/sh
[ "$1" = bound ] || exit 0
ip address flush dev wlan1
ip address add "$ip/$mask" dev wlan1
ip route add default via "$router"
echo "nameserver $dns" >/etc/netns/phone/resolv.conf
env >/run/phone.lease
"""
#: A question for ballonet.local, from a port other than 5353, which is answered directly.
_MDNS = r"""
import socket
line = socket.socket(type=socket.SOCK_DGRAM)
line.settimeout(5)
line.sendto(b"\0\1\0\0\0\1" + bytes(6) + b"\10ballonet\5local\0\0\1\0\1", ("224.0.0.251", 5353))
print(socket.inet_ntoa(line.recv(512)[-4:]))
"""


def hotspots_password(machine):
    """From NetworkManager's own file, so that it does not rest on what the table says."""
    profile = "/etc/NetworkManager/system-connections/ballonet-hotspot.*"
    return machine.run(f"grep ^psk= {profile}").removeprefix("psk=")


class Table:
    def __init__(self, machine):
        self._machine = machine

    @property
    def key(self):
        return self._machine.run("cat /var/lib/ballonet/referee.key")

    def _curl(self, path, more=""):
        key = '"Authorization: Bearer $(cat /var/lib/ballonet/referee.key)"'
        return self._machine.run(f"curl -sS --fail-with-body -H {key} {more} localhost{path}")

    def get(self, path):
        return json.loads(self._curl(path))

    def post(self, path, **body):
        return json.loads(self._curl(path, f"-d {quote(json.dumps(body))}"))

    def answers(self):
        return self._machine.attempt("curl -fs localhost/screen")[0] == 0

    @property
    def wifi(self):
        return self.get("/api/network")

    def wait_until_on(self, name, seconds=240):
        def is_there():
            # Just after a boot, the table may be up before the keeper has first spoken.
            if self._machine.attempt(f"test -e {FOLDER / STATUS}")[0] != 0:
                return False
            wifi = self.wifi
            is_moving = wifi["doing"] and not wifi["on_trial"]
            return (wifi["present"] or {}).get("name") == name and not is_moving and wifi

        return wait_until(f"the table is on {name}", is_there, seconds)


def _with_a_radio(machine, name, device):
    radio = f"$(</sys/class/net/{device}/phy80211/name)"
    machine.run(f"ip netns add {name}; iw phy {radio} set netns name {name}")


def _start(machine, name, unit, command):
    place = f"--property NetworkNamespacePath=/run/netns/{name}"
    machine.run(f"systemd-run --collect --unit {unit} {place} {command}")


def _start_supplicant(machine, name, device, wifi, password, *settings):
    lines = (f"ssid={wifi.encode().hex()}", f'psk="{password}"', *settings)
    network = "\n".join(("network={", *lines, "}"))
    machine.ask(f"systemctl stop {name}")
    machine.run(f"echo {quote(network)} >/run/{name}.conf")
    _start(machine, name, name, f"wpa_supplicant -i {device} -c /run/{name}.conf")


@dataclass
class Answer:
    status: int
    url: str
    leads_to: str
    server: str
    text: str


class Phone:
    def __init__(self, machine):
        self._machine = machine
        _with_a_radio(machine, "phone", "wlan1")
        machine.run(
            "mkdir -p /etc/netns/phone; touch /etc/netns/phone/resolv.conf; "
            f"echo {quote(_LEASE_SCRIPT)} >/etc/lease; chmod +x /etc/lease"
        )

    def _run(self, command):
        return self._machine.run(f"ip netns exec phone {command}")

    def scan(self, wifi_code):
        """Join the Wi-Fi in a QR code. Returns what its DHCP server said."""
        name, password = re.fullmatch(r"WIFI:T:WPA;S:(.*);P:(.*);;", wifi_code).groups()
        _start_supplicant(self._machine, "phone", "wlan1", name, password)
        self._run("busybox udhcpc -i wlan1 -q -n -t 60 -T 2 -O 114 -s /etc/lease")
        lease = self._machine.run("cat /run/phone.lease").splitlines()
        return dict(line.split("=", 1) for line in lease)

    def watch(self, table, seconds):
        """As an open page does."""
        self._run(f"curl -s --max-time {seconds} -o /dev/null {table}/stream/ || [ $? = 28 ]")

    def look_up_ballonet_local(self):
        return self._run(f"python3 -c {quote(_MDNS)}")

    def fetch(self, url, *more):
        facts = r"\n%{response_code}|%{url_effective}|%{redirect_url}|%{remote_ip}"
        words = map(quote, ("-sS", "--max-time", "30", "--write-out", facts, *more, url))
        text, _, last = self._run(f"curl {' '.join(words)}").rpartition("\n")
        status, *rest = last.split("|")
        return Answer(int(status), *rest, text)

    def browse(self, url, *more, jar="/run/jar"):
        return self.fetch(url, "-L", "-H", "Accept: text/html", "-b", jar, "-c", jar, *more)

    def close_the_browser(self):
        self._machine.run("rm -f /run/jar")


class Router:
    NAME, PASSWORD = "Zoë's router", "open sesame 42"
    CODE = f"WIFI:T:WPA;S:{NAME};P:{PASSWORD};;"

    def __init__(self, machine):
        self._machine = machine
        _with_a_radio(machine, "router", "wlan2")
        machine.run("ip -n router address add 192.168.8.1/24 dev wlan2")

    def switch_on(self, first_address=100):
        """It remembers no lease from before."""
        access_point = ("mode=2", "frequency=2437", "key_mgmt=WPA-PSK", "proto=RSN", "group=CCMP")
        _start_supplicant(self._machine, "router", "wlan2", self.NAME, self.PASSWORD, *access_point)
        addresses = f"192.168.8.{first_address},192.168.8.{first_address + 20}"
        dhcp = f"--dhcp-range {addresses} --dhcp-authoritative --leasefile-ro"
        _start(self._machine, "router", "leases", f"dnsmasq --no-daemon --no-resolv {dhcp}")
        about = "ip netns exec router iw dev wlan2 info"
        wait_until("the router is on the air", lambda: "ssid" in self._machine.run(about))

    def switch_off(self):
        self._machine.run("systemctl stop router leases")
