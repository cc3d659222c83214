"""The real service, as a process, is frozen in mid-move. The board is the simulated chip."""

import signal
import time

import pytest

from tests.support.bridge import Bridge, rig_file
from tests.support.service import Service, until

PER_MM, TARGET_MM = 40, 150


@pytest.fixture
def rising(tmp_path):
    """Stand 1 has left home for its target, which is five seconds away."""
    with Bridge(tmp_path) as bridge:
        text = rig_file(bridge.port, 250, stands=1, steps_per_mm=PER_MM, speed_mm_s=30)
        (tmp_path / "rig.toml").write_text(text)
        with Service(tmp_path, "open-sky") as service:
            until(lambda: service.state()["rig"]["links"][0]["connected"])
            service.post("/api/rig/home")
            service.settle()
            stand = bridge.board.stands[0]
            home = stand.height
            service.do("set_altitude", craft="Red", altitude=TARGET_MM / 5)
            until(lambda: stand.height > home + 15 * PER_MM)
            yield service, bridge.board, lambda: stand.height - home


def freeze(service, board, seconds):
    """Returns the most that the gap can have been. A busy computer stretches it, and slows the
    board, so the freeze also lasts until the board has had the time to brake.
    """
    began, board_began = time.monotonic(), board.now
    service.process.send_signal(signal.SIGSTOP)
    time.sleep(seconds)
    until(lambda: board.now > board_began + 0.7)
    pulses = board.stands[0].pulses
    service.process.send_signal(signal.SIGCONT)
    service.state()
    return pulses, time.monotonic() - began + 0.2


def test_a_freeze_of_a_second_and_a_half_ends_at_the_target_to_the_step(rising):
    service, board, steps = rising
    _, gap_s = freeze(service, board, 1.5)
    assert steps() < TARGET_MM * PER_MM
    rig = service.settle()["rig"]
    if gap_s >= 2 and rig["stopped_by_pause"]:
        # This computer was too busy to keep the freeze short, so the Stop was right.
        service.post("/api/rig/resume")
        rig = service.settle()["rig"]
    assert (rig["stopped"], rig["needs_home"]) == (False, False)
    assert (steps(), rig["stands"][0]["position_mm"]) == (TARGET_MM * PER_MM, TARGET_MM)
    assert (board.world.violations, board.world.overruns) == (0, 0)


def test_a_freeze_of_three_seconds_is_a_stop_with_the_height_known(rising):
    service, board, steps = rising
    pulses, _ = freeze(service, board, 3)
    rig = service.settle()["rig"]
    assert (rig["stopped"], rig["stopped_by_pause"], rig["needs_home"]) == (True, True, False)
    assert rig["stands"][0]["position_mm"] == pytest.approx(steps() / PER_MM, abs=0.006)
    assert board.stands[0].pulses == pulses
    service.post("/api/rig/resume")
    service.settle()
    assert steps() == TARGET_MM * PER_MM
