"""Building the Uno's firmware from its source, and loading it."""

import shutil
import subprocess
import tempfile
from pathlib import Path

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


def _source() -> Path:
    """The wheel carries it inside the package. A checkout has it at the top."""
    package = Path(__file__).parents[1]
    return (
        package / "firmware" if (package / "firmware").is_dir() else package.parents[1] / "firmware"
    )


def missing_tools() -> str | None:
    missing = [tool for tool in _TOOLS if not shutil.which(tool)]
    return f"Flashing needs {', '.join(missing)}. {_INSTALL}" if missing else None


def _run(failure: str, folder: Path, *command: str | Path) -> None:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=_PATIENCE_S)
    except subprocess.TimeoutExpired:
        raise Refused(f"{failure} {command[0]} did not finish.") from None
    said = " ".join(done.stderr.decode(errors="replace").split())[:300]
    require(done.returncode == 0, f"{failure} {command[0]} said: {said}")


def choose_port(port: str | None) -> str:
    """Flashing wipes a board, so it never guesses between two."""
    if port:
        return port
    found = likely_ports()
    require(found, "No Uno is plugged in. Check its USB cable: some carry only power.")
    require(len(found) == 1, f"Say which port to flash: {', '.join(found)}.")
    return found[0]


def flash(port: str) -> None:
    """The bootloader leaves the EEPROM alone, so the board keeps its identity."""
    if missing := missing_tools():
        raise Refused(missing)
    source = _source()
    files = sorted([*source.glob("core/*.c"), *source.glob("avr/*.[cS]")])
    with tempfile.TemporaryDirectory() as scratch:
        folder, failure = Path(scratch), f"The firmware did not build. {_INSTALL}"
        # A newer compiler's new warning should not stop a referee.
        flags = f"@{source / 'avr/flags'}", "-Wno-error"
        _run(failure, folder, "avr-gcc", *flags, "-o", "uno.elf", *files)
        _run(failure, folder, "avr-objcopy", "-Oihex", "-j.text", "-j.data", "uno.elf", "uno.hex")
        load = (
            "-qq",
            "-carduino",
            "-patmega328p",
            f"-P{port}",
            f"-b{BAUD}",
            "-D",
            "-Uflash:w:uno.hex:i",
        )
        _run(f"The Uno on {port} did not take the firmware.", folder, "avrdude", *load)
