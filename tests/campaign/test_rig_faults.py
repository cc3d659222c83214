"""The real driver, reconciler and API, on the firmware's core, in simulated time."""

import random
from contextlib import closing

import pytest

from ballonet.journal import Journal
from ballonet.rig import Rig
from ballonet.rig.driver import Fault
from ballonet.session import library
from ballonet.session.session import Session
from ballonet_web import create_app
from tests.support.rigs import Cable, UnoBench, config_for
from tests.support.scale import runs

PER_MM, TRAVEL_MM = 40, 100


class Rigged:
    app = None

    def __init__(self, kind="host", boards=1):
        config = config_for(
            "uno", stands=2, travel_mm=TRAVEL_MM, steps_per_mm=PER_MM, speed_mm_s=100, ramp_s=0.3
        )
        self.bench = UnoBench(config, kind, boards)
        self.rig = Rig(config, self.bench.driver, self.bench.clock)
        self.session = Session(Journal(), self.rig, "key", self.bench.clock)
        self.session.new_game(library.built_in()["open-sky"])
        # Making an app takes longer than most of these runs.
        Rigged.app = Rigged.app or create_app(self.session)
        Rigged.app.extensions["session"] = self.session
        self.stands = self.bench.board.stands

    def close(self):
        self.session.close()

    def post(self, path, **body):
        response = self.app.test_client().post(
            f"/api/{path}", json=body, headers={"Authorization": "Bearer key"}
        )
        assert response.status_code in (200, 422), response.text
        return response.status_code == 200

    def wait(self, seconds):
        for _ in range(max(round(seconds / 0.05), 1)):
            self.bench.wait(min(seconds, 0.05))
            if not self.bench.frozen:
                self.session.tick()

    def settle(self):
        for _ in range(400):
            self.wait(0.1)
            if self.rig.status().settled:
                return self.rig.status()
        raise AssertionError(self.rig.status())

    def fly(self, altitude, craft="Red"):
        self.post("commands", do="set_altitude", craft=craft, altitude=altitude)

    def pulses(self):
        return [stand.pulses for stand in self.stands], list(self.bench.board.world.servo_pulses)

    def recovers_from_the_phone(self):
        self.post("rig/resume")
        assert self.post("rig/home")
        self.fly(25)
        stand = self.settle().stands[0]
        assert (stand.position_mm, self.stands[0].height / PER_MM) == (
            50,
            pytest.approx(52, abs=0.15),
        )


def freeze(rigged, luck):
    rigged.bench.frozen = True
    yield
    rigged.bench.frozen = False


def cut(direction):
    def fault(rigged, luck):
        setattr(rigged.bench.cable, direction, lambda data: b"")
        yield
        setattr(rigged.bench.cable, direction, lambda data: data)

    fault.__name__ = f"cut_{direction}"
    return fault


def replug(rigged, luck):
    """It comes back under another name, and a stranger's board takes its old one."""
    bench = rigged.bench
    bench.cable.plugged = False
    bench.board.reset()
    yield
    bench.cable = Cable(bench.board)
    bench.ports.cables = {"usb0": Cable(bench.boards[1]), f"usb{luck.randrange(2, 9)}": bench.cable}


GAPS = [freeze, cut("to_board"), cut("to_host")]


@pytest.mark.parametrize("fault", GAPS, ids=lambda f: f.__name__)
def test_a_gap_at_any_moment_loses_no_height(fault):
    luck = random.Random(fault.__name__)
    for run in range(runs(200, quick=6)):
        with closing(Rigged("chip" if run % 50 == 1 else "host")) as rigged:
            altitude, toward = luck.randrange(20, 50), luck.randrange(360)
            rigged.fly(altitude)
            rigged.post("rig/home")
            rigged.post("commands", do="set_wind", toward=toward, speed=9)
            rigged.wait(luck.uniform(0, 4))
            is_long = run % 2 == 0
            steps = fault(rigged, luck)
            next(steps)
            rigged.wait(0.8)
            at_rest = rigged.pulses()
            rigged.wait(luck.uniform(1.3, 5) if is_long else luck.uniform(0.05, 0.9))
            assert rigged.pulses() == at_rest
            next(steps, None)
            rigged.wait(0.5)
            assert rigged.rig.status().stopped == is_long
            if is_long:
                assert rigged.pulses() == at_rest
                rigged.post("rig/resume")
                # Like any Stop, it abandons homing.
                if rigged.rig.status().needs_home:
                    assert [stand.fault for stand in rigged.rig.status().stands] == [None] * 2
                    rigged.post("rig/home")
            status = rigged.settle()
            assert (status.stands[0].position_mm, status.pointer.toward) == (2 * altitude, toward)
            assert rigged.stands[0].height / PER_MM == pytest.approx(2 * altitude + 2, abs=0.15)


@pytest.mark.parametrize("fault", [*GAPS, replug], ids=lambda f: f.__name__)
def test_losing_the_link(fault):
    """A gap costs the heights only on the released firmware, which has no pause."""
    luck = random.Random(fault.__name__)
    for run in range(runs(200, quick=5) if fault is replug else runs(20, quick=1)):
        present = "chip" if run % 50 == 1 else "host"
        with closing(Rigged(present if fault is replug else "released", boards=2)) as rigged:
            identity = rigged.rig.status().links[0].identity
            rigged.fly(luck.uniform(20, 50))
            rigged.post("rig/home")
            rigged.post("commands", do="set_wind", toward=luck.randrange(360), speed=9)
            rigged.wait(luck.uniform(0, 4))
            steps = fault(rigged, luck)
            next(steps)
            rigged.wait(0.8)
            at_rest = rigged.pulses()
            rigged.wait(luck.uniform(0.1, 5))
            next(steps, None)
            rigged.wait(0.2)
            rigged.bench.connect()
            rigged.fly(5)
            rigged.wait(1)
            status = rigged.rig.status()
            assert (rigged.pulses(), status.links[0].identity) == (at_rest, identity)
            assert [(s.position_mm, bool(s.advice)) for s in status.stands] == [(None, True)] * 2
            assert (rigged.bench.boards[1].stands[0].pulses, status.stopped) == (0, False)
            rigged.recovers_from_the_phone()


def test_a_reset_at_each_step_of_the_protocol():
    greeting = [b"hello", b"name", b"speak", b"config"]
    verbs = [*greeting, b"resume", b"status", b"home", b"move", b"servo", b"glide"]
    luck = random.Random(1)
    for run in range(runs(200, quick=20)):
        verb, after = verbs[run % 10], run // 10 % 2
        with closing(Rigged()) as rigged:
            bench, resets = rigged.bench, []

            def trip(data, bench=bench, verb=verb, after=after, resets=resets):
                if verb in data and not resets:
                    bench.board.write(data)
                    bench.board.run(0.004 if after else luck.uniform(0, 0.0008))
                    bench.board.reset()
                    resets.append(bench.board.read() if luck.random() < 0.5 else None)
                    return b""
                return data

            if verb == b"name":
                bench.board.world.eeprom[:4] = [0xFF] * 4
                rigged.rig.driver._link.board.identity = None
            bench.cable.to_board = trip
            if verb in greeting:
                bench.board.reset()
            rigged.wait(0.5)
            rigged.post("rig/stop"), rigged.post("rig/resume")
            rigged.fly(40)
            rigged.post("commands", do="set_wind", toward=90, speed=9)
            if not resets:
                rigged.post("rig/home")
            while not resets:
                rigged.wait(0.05)
                assert bench.clock() < 30, verb
            rigged.wait(1)
            at_rest = rigged.pulses()
            rigged.wait(1)
            assert rigged.pulses() == at_rest
            assert [stand.position_mm for stand in rigged.rig.status().stands] == [None] * 2, verb
            rigged.recovers_from_the_phone()


@pytest.mark.parametrize("state", ["unhomed", "homing", "moving", "still", "stopped"])
@pytest.mark.parametrize("fault", ["power", "unplugged", "shorted"])
def test_hardware_faults_in_every_state(state, fault):
    with closing(Rigged()) as rigged:
        rigged.fly(30)
        if state != "unhomed":
            rigged.post("rig/home")
            rigged.wait(0.1) if state == "homing" else rigged.settle()
        if state in ("moving", "stopped"):
            rigged.fly(0)
            rigged.wait(0.3)
        if state == "stopped":
            rigged.post("rig/stop")
        if fault == "power":
            rigged.bench.set_power(False)
        else:
            rigged.bench.hold_switch(fault == "unplugged")
        rigged.wait(0.3)
        # A switch that is wrong can be told only by using it.
        if fault == "shorted" or (fault, state) == ("unplugged", "unhomed"):
            rigged.post("rig/resume")
            rigged.post("rig/home", stand="1")
        rigged.settle()
        rigged.bench.set_power(True), rigged.bench.hold_switch(None)
        pulses = rigged.stands[0].pulses
        rigged.fly(10)
        rigged.wait(1)
        stand = rigged.rig.status().stands[0]
        expected = {"power": [Fault.POWER_LOST], "shorted": [Fault.SWITCH_NOT_REACHED]}
        assert stand.fault in expected.get(
            fault, [Fault.SWITCH_TRIPPED, Fault.SWITCH_MISSING, Fault.SWITCH_STUCK]
        )
        assert (rigged.stands[0].pulses, "Home" in stand.advice) == (pulses, True)
        # The simulated stand has no end stop. A real one would have stalled against it.
        rigged.stands[0].height = max(rigged.stands[0].height, -2 * PER_MM)
        rigged.recovers_from_the_phone()


def test_a_home_that_stop_overtakes_is_dropped_and_the_height_stays_true():
    with closing(Rigged()) as rigged:
        rigged.recovers_from_the_phone()
        at_rest = rigged.stands[0].pulses
        for path in ("stop", "resume", "home", "stop", "resume"):
            assert rigged.post(f"rig/{path}")
        rigged.wait(1)
        assert (rigged.stands[0].pulses, rigged.rig.status().stands[0].position_mm) == (at_rest, 50)
