from contextlib import ExitStack, closing

import pytest

from ballonet.session.folder import DataFolder
from ballonet_web import create_app
from tests.support import rigs
from tests.support.games import ready_scenario
from tests.support.service import KEY


class Table:
    """A session on a simulated rig and a clock that the test turns, with its Flask app."""

    def __init__(self, folder):
        self.folder, self.clock = DataFolder(folder), rigs.Clock()
        self.stack = ExitStack()
        self.restart()

    def restart(self):
        self.stack.close()
        self.session = self.stack.enter_context(self.folder.open(clock=self.clock))
        self.app = create_app(self.session)
        self.referee = self.app.test_client()
        self.referee.get(f"/referee?key={KEY}")

    def play(self, name, **changes):
        self.session.new_game(ready_scenario(name, **changes))
        return self

    def post(self, path, status=200, who=None, **body):
        response = (who or self.referee).post(path, json=body)
        assert response.status_code == status, response.text
        return response.json

    def do(self, do, status=200, who=None, **fields):
        return self.post("/api/commands", status, who, do=do, **fields)

    def seat(self, craft):
        player = self.app.test_client()
        self.post("/api/join", who=player, code=self.session.view.code, craft=craft)
        return player

    @property
    def state(self):
        return self.referee.get("/api/state").json

    @property
    def stands(self):
        return self.session.rig.status().stands

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.clock.now += 0.1
            self.session.tick()


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setenv("BALLONET_REFEREE_KEY", KEY)
    table = Table(tmp_path / "data")
    with table.stack:
        yield table


@pytest.fixture
def make_bench(tmp_path, mocker):
    """Builds a driver of any kind on its fake hardware."""

    def make(kind, **stand):
        if kind == "simulated":
            bench = rigs.SimulatedBench(rigs.config_for(kind, **stand))
        elif kind == "gpio":
            bench = rigs.GpioBench(rigs.config_for(kind, **stand), rigs.fake_pwm(tmp_path, mocker))
        else:
            bench = rigs.UnoBench(rigs.config_for("uno", **stand), kind)
        stack.enter_context(closing(bench.driver))
        return bench

    with ExitStack() as stack:
        yield make
