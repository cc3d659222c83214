"""What `ballonet doctor` and the rig page report."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ballonet.rig import flashing
from ballonet.rig.status import RigStatus

SENSORS = Path("/sys/class/hwmon")
_LOW_DISK_MB = 100


@dataclass(frozen=True)
class Finding:
    subject: str
    level: Literal["ok", "note", "fault"]
    #: What is so, and for a fault, what to do about it.
    text: str


def _under_voltage() -> bool | None:
    """None on a computer that is not a Pi."""
    for name in SENSORS.glob("*/name"):
        if name.read_text().strip() == "rpi_volt":
            return (name.parent / "in0_lcrit_alarm").read_text().strip() == "1"
    return None


def of_computer(folder: Path) -> Iterator[Finding]:
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    free_mb = shutil.disk_usage(existing).free // 10**6
    if free_mb < _LOW_DISK_MB:
        yield Finding("Disk", "fault", f"Only {free_mb} MB is free. Take a backup, and make room.")
    else:
        yield Finding("Disk", "ok", f"{free_mb:,} MB free.")
    if low := _under_voltage():
        cure = "Give the Pi its own official supply, and run no servo from it."
        yield Finding("Pi's supply", "fault", f"Under-voltage. {cure}")
    elif low is not None:
        yield Finding("Pi's supply", "ok", "No under-voltage.")


def of_rig(rig: RigStatus) -> Iterator[Finding]:
    if rig.problem:
        yield Finding("Rig", "fault", rig.problem)
    elif rig.kind == "simulated":
        yield Finding("Rig", "note", "Simulated. To use real stands, run the set-up.")
    if rig.kind == "none":
        return
    if rig.stopped:
        yield Finding("Stop", "note", "Held, until the referee resumes.")
    for link in rig.links:
        if link.connected:
            cure = " If they keep rising, lead the USB cable away from the motors'." * bool(
                link.errors
            )
            facts = f"On {link.port}, identity {link.identity}, firmware {link.firmware}."
            yield Finding(f"Uno {link.board}", "ok", f"{facts} Link errors: {link.errors}.{cure}")
    if rig.kind == "uno" and (missing := flashing.missing_tools()):
        yield Finding("Flashing", "note", missing)
    if rig.motor_power is False:
        cure = "Release the emergency stop, press Start, and check the 12 V supply and its fuse."
        yield Finding("Motor power", "fault", f"Off. {cure}")
    elif rig.motor_power:
        yield Finding("Motor power", "ok", "On.")
    for stand in rig.stands:
        level: Literal["ok", "note"] = "note" if stand.advice else "ok"
        text = stand.advice or f"{stand.state.capitalize()}."
        yield Finding(f"Stand {stand.name}", "fault" if stand.fault else level, text)
