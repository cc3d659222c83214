"""What the keeper tells the table, and what the table may ask of it."""

import json
import socket
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from ballonet.disk import write_atomically
from ballonet.errors import Refused

#: It is there only while the keeper runs, and only the table's user can open it.
FOLDER = Path("/run/ballonet-network")
STATUS, REQUESTS = "status.json", "requests"

#: "any" is any known network, and the hotspot if there is none.
Choice = Literal["any", "hotspot", "network"]


@dataclass(frozen=True)
class Network:
    name: str
    #: None unless it is to be shown to everyone.
    password: str | None = None
    #: The table's, there. None until it has been there.
    address: str | None = None
    is_hotspot: bool = False


@dataclass(frozen=True)
class Status:
    hotspot: Network | None = None
    known: tuple[Network, ...] = ()
    present: Network | None = None
    choice: Choice = "any"
    #: The name of the network, if that is the choice.
    chosen: str | None = None
    #: A change that is under way.
    doing: str = ""
    #: It has joined a network, and will come back unless someone opens the table there.
    on_trial: bool = False
    #: What the referee should know, until he next chooses.
    news: str = ""

    @property
    def is_standing_in(self) -> bool:
        """The table is on something other than what was chosen."""
        if self.present is None or self.doing or self.choice == "any":
            return False
        return not (self.is_on_hotspot if self.choice == "hotspot" else self.is_on(self.chosen))

    @property
    def is_on_hotspot(self) -> bool:
        return self.present is not None and self.present.is_hotspot

    def is_on(self, known: str | None) -> bool:
        """A router may have the hotspot's name."""
        return self.present is not None and not self.is_on_hotspot and self.present.name == known

    def publish(self, folder: Path) -> None:
        write_atomically(folder / STATUS, json.dumps(asdict(self)).encode(), mode=0o640)

    @classmethod
    def parse(cls, data: bytes) -> "Status":
        fields = json.loads(data)
        for name in ("hotspot", "present"):
            fields[name] = fields[name] and Network(**fields[name])
        return cls(**fields | {"known": tuple(Network(**each) for each in fields["known"])})


_parsed = lru_cache(maxsize=1)(Status.parse)


def read_status() -> Status | None:
    """None unless this is a Pi whose Wi-Fi Ballonet keeps."""
    try:
        return _parsed((FOLDER / STATUS).read_bytes())
    except OSError:
        return None


@dataclass(frozen=True)
class Request:
    do: Literal["any", "hotspot", "network", "forget"]
    name: str = ""
    #: With it, the network is added, or its password is replaced.
    password: str | None = None
    show_password: bool = False

    def send(self, folder: Path) -> None:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            try:
                line.sendto(json.dumps(asdict(self)).encode(), str(folder / REQUESTS))
            except OSError:
                raise Refused("The Pi's Wi-Fi service does not answer. Restart the Pi.") from None
