"""A Debian system in qemu, in software emulation, with no network card.

Commands go in through qemu's guest agent, and the project's source through a read-only share.
"""

import base64
import json
import socket
import subprocess
import time
from itertools import count

import pytest

from tests.support.camera import codes_in

SHARE = "/mnt"
_SYNC_IDS = count(1)


def wait_until(what, is_so, seconds=180):
    """Returns the first true answer."""
    deadline = time.monotonic() + seconds
    while not (answer := is_so()):
        if time.monotonic() > deadline:
            pytest.fail(f"After {seconds} s, still waiting until {what}.")
        time.sleep(2)
    return answer


class _Line:
    """To qemu's monitor, or to the agent. Each speaks in lines of JSON."""

    def __init__(self, path):
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.connect(str(path))
        self._unread = b""

    def close(self):
        self._socket.close()

    def send(self, command, **arguments):
        self._socket.sendall(json.dumps({"execute": command, "arguments": arguments}).encode())

    def answer(self, seconds=120):
        self._socket.settimeout(seconds)
        while True:
            while b"\n" not in self._unread:
                data = self._socket.recv(65536)
                assert data, "The machine is off."
                self._unread += data
            line, _, self._unread = self._unread.partition(b"\n")
            reply = json.loads(line)
            assert "error" not in reply, reply
            if "return" in reply:
                return reply["return"]

    def ask(self, command, **arguments):
        self.send(command, **arguments)
        return self.answer()


class Machine:
    def __init__(self, image, folder, shared):
        self._image, self.folder, self._shared = image, folder, shared
        self._disk, self._process = folder / "disk.qcow2", None
        if not self._disk.exists():
            overlay = ("-f", "qcow2", "-F", "raw", "-b", image.disk, self._disk)
            subprocess.run(("qemu-img", "create", "-q", *overlay), check=True)

    def power_on(self):
        folder = self.folder
        options = [
            ("-accel", "tcg"),
            ("-cpu", "Nehalem"),
            # With two, qemu 7.2 can run code that the other has just patched, and Linux panics.
            ("-smp", "1"),
            ("-m", "2048"),
            ("-nic", "none"),
            ("-display", "none"),
            ("-vga", "none"),
            ("-device", f"{self._image.display},xres=1280,yres=720"),
            ("-device", "qemu-xhci"),
            ("-kernel", self._image.kernel),
            ("-initrd", self._image.initrd),
            ("-append", "root=/dev/vda console=ttyS0 net.ifnames=0 mitigations=off"),
            ("-drive", f"file={self._disk},if=virtio"),
            (
                "-virtfs",
                f"local,path={self._shared},mount_tag=source,security_model=none,readonly=on",
            ),
            ("-serial", f"file:{folder}/console.log"),
            ("-qmp", f"unix:{folder}/monitor,server=on,wait=off"),
            ("-chardev", f"socket,id=agent,path={folder}/agent,server=on,wait=off"),
            ("-device", "virtio-serial"),
            ("-device", "virtserialport,chardev=agent,name=org.qemu.guest_agent.0"),
        ]
        for name in ("monitor", "agent"):
            (folder / name).unlink(missing_ok=True)
        words = [word for option in options for word in option]
        self._process = subprocess.Popen(["qemu-system-x86_64", *words], stdin=subprocess.DEVNULL)
        wait_until("qemu starts", lambda: (folder / "monitor").exists(), 30)
        self.attach()
        self.run(f"mount -t 9p -o ro,trans=virtio,cache=loose source {SHARE}")
        self.ask("systemctl is-system-running --wait")

    def attach(self):
        self.monitor, self._agent = _Line(self.folder / "monitor"), _Line(self.folder / "agent")
        self.monitor.ask("qmp_capabilities")
        # It is read once the agent has started.
        self._agent.send("guest-sync", id=next(_SYNC_IDS))
        self._agent.answer(300)

    def cut_the_power(self):
        """Whatever the system has not yet written to its disk is lost."""
        if self._process:
            self._process.kill()
            self.wait_until_off()

    def wait_until_off(self):
        self._process.wait(180)
        self._process = None
        self.monitor.close()
        self._agent.close()

    def restart(self):
        self.start("systemctl poweroff")
        self.wait_until_off()
        self.power_on()

    def start(self, script):
        arguments = ["-ec", f"set -o pipefail; export LANG=C.UTF-8; exec 2>&1; {script}"]
        capturing = {"capture-output": True}
        return self._agent.ask("guest-exec", path="/bin/bash", arg=arguments, **capturing)["pid"]

    def attempt(self, script, seconds=1500):
        """Its exit status, and all that it printed."""
        pid, deadline = self.start(script), time.monotonic() + seconds
        while not (ended := self._agent.ask("guest-exec-status", pid=pid))["exited"]:
            assert time.monotonic() < deadline, f"This did not end: {script}"
            time.sleep(0.2)
        printed = base64.b64decode(ended.get("out-data", "")).decode(errors="replace")
        return ended.get("exitcode", -1), printed.strip()

    def run(self, script):
        status, printed = self.attempt(script)
        assert status == 0, f"{script}\n{printed}"
        return printed

    def ask(self, script):
        """What it printed, whether or not it succeeded."""
        return self.attempt(script)[1]

    def plug_in(self, port):
        """A serial port of this computer's, as a USB serial chip."""
        line = {"type": "serial", "data": {"device": str(port)}}
        self.monitor.ask("chardev-add", id="uno-line", backend=line)
        self.monitor.ask("device_add", driver="usb-serial", chardev="uno-line", id="uno")

    def unplug(self):
        self.monitor.ask("device_del", id="uno")

    def codes_on_the_screen(self):
        picture = self.folder / "screen.png"
        self.monitor.ask("screendump", filename=str(picture), format="png")
        return codes_in(picture)

    def wait_until_the_screen_has(self, codes, seconds=180):
        def has_them():
            seen = self.codes_on_the_screen()
            # pytest shows this if the wait fails.
            print("The screen has", seen)
            return seen == codes

        wait_until(f"the screen has just {codes}", has_them, seconds)
