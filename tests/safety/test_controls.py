"""The buttons and the light on the table, at the pins."""

import pytest
from gpiozero.pins.mock import MockFactory

from ballonet.rig.controls import Controls

RIG = """driver = "simulated"
[[stand]]
name = "1"
travel_mm = 500
[controls]
next_turn = 24
stop = 25
light = 16
"""
NEXT_TURN, STOP, LIGHT = 24, 25, 16


class Panel:
    def __init__(self, table, pins):
        self.table, self.pins = table, pins
        self.controls = Controls(table.session.rig, table.session.button.press, table.clock)
        self.controls.poll()

    def hold(self, pin, *, low, seconds):
        """Returns the states that the light was seen in."""
        if low:
            self.pins.pin(pin).drive_low()
        else:
            self.pins.pin(pin).drive_high()
        lights = set()
        for _ in range(round(seconds * 100)):
            self.table.clock.now += 0.01
            self.controls.poll()
            lights.add(self.pins.pin(LIGHT).state)
            if self.controls._turn:
                self.controls._turn.join()
        return lights

    def ready(self):
        self.hold(STOP, low=True, seconds=0.1)
        self.table.post("/api/rig/resume")
        self.table.post("/api/rig/button", armed=True)
        return self

    def press_next_turn(self):
        self.hold(NEXT_TURN, low=False, seconds=1.1)
        self.hold(NEXT_TURN, low=True, seconds=0.1)
        return self.table.state["turn"]

    @property
    def stopped(self):
        return self.table.state["rig"]["stopped"]


@pytest.fixture
def panel(table, monkeypatch):
    pins = MockFactory()
    monkeypatch.setattr("gpiozero.Device.pin_factory", pins)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    panel = Panel(table.fit(RIG).play("open-sky"), pins)
    yield panel
    panel.controls.close()


def test_a_stop_button_that_is_down_or_unwired_holds_the_rig_against_resume(panel, table):
    assert panel.stopped
    assert "Stop button is down" in table.post("/api/rig/resume")["told"]
    assert panel.hold(STOP, low=True, seconds=1) == {False, True}
    assert panel.stopped
    table.post("/api/rig/resume")
    assert panel.hold(STOP, low=True, seconds=1) == {True}


def test_a_press_while_already_stopped_is_a_new_stop(panel, table):
    seen = panel.ready().table.post("/api/rig/stop")["rig"]["stop"]
    panel.hold(STOP, low=False, seconds=0.1)
    panel.hold(STOP, low=True, seconds=0.1)
    table.post("/api/rig/resume", 409, stop=seen)


def test_next_turn_counts_once_whether_leant_on_or_hammered_and_not_for_noise(panel, table):
    panel.ready().hold(NEXT_TURN, low=False, seconds=2)
    panel.hold(NEXT_TURN, low=True, seconds=0.01)
    panel.hold(NEXT_TURN, low=False, seconds=2)
    assert table.state["turn"] == 1
    panel.hold(NEXT_TURN, low=True, seconds=10)
    for _ in range(10):
        panel.hold(NEXT_TURN, low=False, seconds=0.2)
        panel.hold(NEXT_TURN, low=True, seconds=0.2)
    assert table.state["turn"] == 2


@pytest.mark.parametrize("state", ["disarmed", "moving", "stopped"])
def test_next_turn_does_nothing_when(panel, table, state):
    assert panel.ready().press_next_turn() == 2
    if state == "disarmed":
        table.post("/api/rig/button", armed=False)
    elif state == "moving":
        table.do("set_altitude", craft="Red", altitude=40)
    else:
        table.post("/api/rig/stop")
    assert panel.press_next_turn() == 2


@pytest.mark.parametrize("pin", [STOP, NEXT_TURN, LIGHT])
def test_a_failure_of_the_controls_stops_the_rig_and_says_so(panel, mocker, pin):
    method = "_set_state" if pin == LIGHT else "_get_state"
    mocker.patch.object(panel.ready().pins.pin(pin), method, side_effect=OSError("gone"))
    panel.controls.poll()
    assert panel.stopped
    assert "buttons do not work, Stop among them: gone" in panel.table.page()


def test_failed_controls_block_no_play_and_are_tried_again(panel, table, mocker):
    broken = mocker.patch.object(panel.ready().pins.pin(STOP), "_get_state", side_effect=OSError)
    panel.controls.poll()
    table.post("/api/rig/resume")
    for _ in range(3):
        table.clock.now += 3
        panel.controls.poll()
    assert not panel.stopped
    mocker.stop(broken)
    table.clock.now += 6
    panel.controls.poll()
    assert table.state["rig"]["problem"] is None
    panel.ready().hold(STOP, low=False, seconds=0.02)
    assert panel.stopped


def test_a_failure_of_the_buttons_turn_stops_the_rig(panel, mocker):
    mocker.patch.object(panel.ready().table.session.owner, "play", side_effect=RuntimeError)
    panel.press_next_turn()
    assert panel.stopped
