"""Building the Uno's firmware from its source, and loading it."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from ballonet.errors import Refused, require
from ballonet.rig.drivers.uno.ports import likely_ports
from ballonet.rig.drivers.uno.protocol import BAUD

_TOOLS = ("avr-gcc", "avr-objcopy", "avrdude")
_INSTALL = (
    "On Raspberry Pi OS, Debian or Ubuntu: sudo apt install gcc-avr avr-libc avrdude. On macOS: "
    "brew install osx-cross/avr/avr-gcc avrdude. On Windows: put Microchip's AVR toolchain and "
    "avrdude on the PATH."
)
_PATIENCE_S = 120


def firmware_source() -> Path:
    """The wheel carries it inside the package. A checkout has it at the top."""
    package = Path(__file__).parents[1]
    if (package / "firmware").is_dir():
        return package / "firmware"
    return package.parents[1] / "firmware"


def missing_tools() -> str | None:
    missing = [tool for tool in _TOOLS if not shutil.which(tool)]
    return f"Flashing needs {', '.join(missing)}. {_INSTALL}" if missing else None


def run_tool(failure: str, folder: Path, *command: str | Path) -> None:
    """Refuses with `failure`, and the tool's own words, unless it succeeds."""
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=_PATIENCE_S)
    except subprocess.TimeoutExpired:
        raise Refused(f"{failure} {command[0]} did not finish.") from None
    said = " ".join(done.stderr.decode(errors="replace").split())[:300]
    require(done.returncode == 0, f"{failure} {command[0]} said: {said}")


def build_image(image: Path, form: Literal["ihex", "binary"]) -> None:
    source = firmware_source()
    files = sorted([*source.glob("core/*.c"), *source.glob("avr/*.[cS]")])
    folder, failure = image.parent, f"The firmware did not build. {_INSTALL}"
    # A newer compiler's new warning should not stop a referee.
    flags = f"@{source / 'avr/flags'}", "-Wno-error"
    run_tool(failure, folder, "avr-gcc", *flags, "-o", "uno.elf", *files)
    sections = "-j.text", "-j.data"
    run_tool(failure, folder, "avr-objcopy", f"-O{form}", *sections, "uno.elf", image.name)


def choose_port(port: str | None) -> str:
    """Flashing wipes a board, so it never guesses between two."""
    if port:
        return port
    found = likely_ports()
    require(found, "No Uno is plugged in. Check its USB cable: some carry only power.")
    require(len(found) == 1, f"Say which port to flash: {', '.join(found)}.")
    return found[0]


@contextmanager
def built_image() -> Iterator[Path]:
    if missing := missing_tools():
        raise Refused(missing)
    with tempfile.TemporaryDirectory() as scratch:
        image = Path(scratch, "uno.hex")
        build_image(image, "ihex")
        yield image


def load(image: Path, port: str) -> None:
    """The bootloader leaves the EEPROM alone, so the board keeps its identity."""
    options = "-qq", "-carduino", "-patmega328p", f"-P{port}", f"-b{BAUD}", "-D"
    failure = f"The Uno on {port} did not take the firmware."
    run_tool(failure, image.parent, "avrdude", *options, f"-Uflash:w:{image.name}:i")


def flash(port: str) -> None:
    with built_image() as image:
        load(image, port)
