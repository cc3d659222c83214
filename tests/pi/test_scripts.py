"""The Pi's small scripts, against fakes of what they call. `make test-boot` runs the rest."""

import re
import subprocess
from pathlib import Path

import pytest

from ballonet.rig.drivers.uno import ports
from tests.support.rigs import fake_pwm

FILES = Path(__file__).parents[2] / "hardware/pi/files"


def test_servo_pulses_end_and_the_fan_is_left_alone(tmp_path, mocker):
    fake_pwm(tmp_path, mocker)
    switches = sorted(tmp_path.glob("pwmchip*/pwm*/enable"))
    for switch in switches:
        switch.write_text("1\n")
    subprocess.run([FILES / "rest-servos"], env={"PWM_CHIPS": tmp_path}, check=True)
    assert [switch.read_text() for switch in switches] == ["1\n", "1\n", "0\n", "0\n"]


@pytest.mark.parametrize(("open_at_look", "ends_after_s"), [(20, 100 + 120), (0, 240)])
def test_a_screen_that_is_out_of_touch_is_ended(tmp_path, open_at_look, ends_after_s):
    looks = tmp_path / "looks"
    fakes = {
        "chromium": "exec /bin/sleep 60",
        "sleep": ":",
        "ss": f'echo >>{looks}; [ "$(wc -l <{looks})" != {open_at_look} ] || echo open',
    }
    for name, script in fakes.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    # It waits for the browser too, which has the same output.
    options = {"env": {"PATH": f"{tmp_path}:/usr/bin:/bin"}, "capture_output": True, "timeout": 30}
    assert subprocess.run([FILES / "show-screen"], **options).returncode == 1
    assert len(looks.read_text()) * 5 == ends_after_s


def test_udev_guards_every_board_that_the_driver_looks_for():
    vendors = re.search(r'idVendor}=="(.*?)"', (FILES / "99-ballonet.rules").read_text())[1]
    assert {int(vendor, 16) for vendor in vendors.split("|")} == set(ports._LIKELY_VENDORS)
