import random
import subprocess
from contextlib import closing
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from serial import SerialTimeoutException

from ballonet.cli import main
from ballonet.rig.driver import Fault
from ballonet.rig.drivers.uno import UnoDriver, ports, protocol
from tests.support import chip
from tests.support.bridge import Bridge, rig_file
from tests.support.rigs import UnoBench, config_for
from tests.support.service import Service, until


def named(board, identity):
    board.world.eeprom[:4] = list(identity.to_bytes(4, "little"))


def test_a_new_board_is_given_an_identity_that_it_keeps(make_bench):
    bench = make_bench("chip")
    [link] = bench.driver.status().links
    assert bytes(bench.board.world.eeprom[:4])[::-1].hex().upper() == link.identity != "FFFFFFFF"


def test_another_board_or_protocol_is_refused_by_name(mocker):
    bench = UnoBench(config_for("uno", boards=[{"identity": "000000BB"}]), connect=False)
    named(bench.board, 0xAA)
    bench.wait(1)
    assert "it is board 000000AA, and this rig's is 000000BB" in bench.driver.status().problem
    mocker.patch.object(protocol, "VERSION", 2)
    bench.wait(6)
    assert "another version of the protocol" in bench.driver.status().problem
    assert len(bench.ports.opened) == 2


def test_only_likely_ports_are_probed(mocker):
    found = [("modem", 0x1199), ("uno", 0x2341), ("clone", 0x1A86), ("console", None)]
    listed = [SimpleNamespace(device=device, vid=vid) for device, vid in found]
    mocker.patch("serial.tools.list_ports.comports", return_value=listed)
    assert ports.likely_ports() == ["clone", "uno"]


def test_takes_a_pyserial_url_and_is_not_fooled_by_an_echo():
    driver = UnoDriver(config_for("uno", boards=[{"port": "loop://"}]))
    for _ in range(5):
        driver.pump()
    [link] = driver.status().links
    driver.close()
    assert (link.port, link.connected) == ("loop://", False)


def noisy(luck, rate):
    def garble(data):
        faults = [lambda b: [], lambda b: [b, b], lambda b: [b ^ 1 << luck.randrange(8)]]
        return bytes(
            b
            for byte in data
            for b in (luck.choice(faults)(byte) if luck.random() < rate else [byte])
        )

    return garble


@pytest.mark.parametrize("kind", ["host", "chip"])
def test_on_a_noisy_line_no_nudge_is_lost_or_made_twice(make_bench, kind):
    bench, luck = make_bench(kind), random.Random(3)
    bench.cable.to_host = noisy(luck, 0.004)
    # A flipped bit can turn a space into Stop, which is safe, and is tested apart.
    bench.cable.to_board = lambda data: noisy(luck, 0.01)(data).replace(protocol.STOP, b"?")
    for _ in range(40):
        bench.driver.nudge("1", 0.2)
        bench.settle()
    assert bench.board.stands[0].pulses == 40 * 6
    assert bench.driver.status().links[0].errors > 10


def test_a_write_that_is_slow_to_return_is_not_a_lost_link(make_bench, mocker):
    bench = make_bench("host")
    bench.home()

    def slow(data):
        bench.board.write(data)
        raise SerialTimeoutException

    mocker.patch.object(bench.cable, "write", slow)
    bench.driver.move_to("1", 9, 36)
    assert bench.settle().position_mm == pytest.approx(9, abs=0.1)


def test_stop_is_repeated_until_it_is_heard(make_bench):
    bench = make_bench("host")
    bench.home()
    bench.driver.move_to("1", 200, 36)
    bench.wait(1.2)
    bench.cable.to_board = lambda data: data.replace(protocol.STOP, b"")
    bench.driver.stop()
    bench.driver.resume()
    bench.wait(0.1)
    bench.cable.to_board = lambda data: data
    assert bench.settle().position_mm < 50
    bench.driver.move_to("1", 5, 36)
    assert bench.settle().position_mm == pytest.approx(5, abs=0.1)


def test_a_hung_chip_is_reset_by_its_watchdog(make_bench):
    bench = make_bench("chip")
    bench.home()
    bench.driver.move_to("1", 200, 36)
    bench.wait(1.2)
    at_hang = bench.height_mm
    bench.board.sim.sim_hang()
    bench.wait(0.6)
    assert bench.height_mm - at_hang < 0.2
    assert (bench.reading().fault, bench.board.world.enabled) == (Fault.RESET, False)


def test_a_device_that_vanishes_is_a_lost_link(tmp_path):
    driver = UnoDriver(config_for("uno", boards=[{"port": str(tmp_path / "uno0")}]))
    with closing(driver):
        with Bridge(tmp_path, "host"):
            driver.start()
            until(lambda: driver.status().links[0].connected)
        until(lambda: "cannot be opened" in (driver.status().problem or ""))
        assert driver.status().stands["1"].fault == Fault.LINK_LOST


def test_serve_plays_a_turn_on_the_real_firmware(tmp_path):
    with Bridge(tmp_path) as bridge:
        (tmp_path / "rig.toml").write_text(rig_file(bridge.port, travel_mm=250))
        with Service(tmp_path, "open-sky") as service:
            until(lambda: service.state()["rig"]["links"][0]["connected"])
            world = bridge.board.world
            assert ([s.pulses for s in world.stands], list(world.servo_pulses)) == ([0] * 4, [0, 0])
            service.post("/api/rig/home")
            service.settle()
            with bridge.lock:
                bridge.board.clear_trace()
            service.do("set_house", set={"rate": 20})
            for craft, to in zip(("Red", "Blue", "Green", "Gold"), (6, 12, 15, 18), strict=True):
                service.do("order", craft=craft, order="climb", to=to)
            service.do("next_turn")
            service.do("set_wind", toward=270, speed=35)
            stands = service.settle()["rig"]["stands"]
            until(lambda: world.servo_width[0] / 16 == pytest.approx(1500 - 405, abs=5))
    edges = [bridge.board.trace(axis) for axis in range(4)]
    assert [len(times) for times in edges] == [round(mm * 133.33) for mm in (30, 60, 75, 90)]
    assert [stand["position_mm"] for stand in stands] == [30, 60, 75, 90]
    assert max(times[0] for times in edges) < min(times[-1] for times in edges)
    assert (world.violations, world.overruns) == (0, 0)


def test_flash_builds_the_source_and_loads_it_with_avrdude(tmp_path):
    with Bridge(tmp_path, blank=True) as bridge:
        result = CliRunner().invoke(main, ["flash", "--port", bridge.port])
        assert result.exit_code == 0, result.output
    image = (chip.BUILD / "ballonet.bin").read_bytes()
    assert (tmp_path / "flashed.bin").read_bytes().rstrip(b"\xff") == image
    # The bridge may have closed before the new firmware had time to start its serial port.
    bridge.board.boot()
    assert bridge.board.ask("hello").fields[0] == protocol.VERSION


def test_flash_says_what_to_install_or_plug_in(mocker, monkeypatch):
    run = mocker.spy(subprocess, "run")
    mocker.patch("serial.tools.list_ports.comports", return_value=[])
    assert "No Uno is plugged in" in CliRunner().invoke(main, ["flash"]).output
    monkeypatch.setenv("PATH", "")
    assert "apt install gcc-avr avr-libc avrdude" in CliRunner().invoke(main, ["flash"]).output
    run.assert_not_called()
