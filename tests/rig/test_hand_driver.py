"""The hand driver, held to as much of `Driver` as needs no motor; and its rig files."""

import inspect

import pytest

from ballonet.errors import Malformed
from ballonet.rig.config import config_text, parse_config
from ballonet.rig.driver import Driver, Readings, StandReading, StandState
from ballonet.rig.drivers import Drivers
from tests.support.rigs import config_for

STAND = '[[stand]]\nname = "1"\naxis = "X"\ntravel_mm = 600\n'
AT_REST = {"1": StandReading(StandState.UNHOMED)}


@pytest.fixture
def driver():
    driver = Drivers().open(config_for("hand"), {})
    driver.start()
    return driver


def read(text):
    return parse_config(text.encode(), "rig.toml")


def test_it_takes_every_call_of_a_driver(driver):
    for name, promised in inspect.getmembers(Driver, inspect.isfunction):
        if not name.startswith("_"):
            assert inspect.signature(getattr(type(driver), name)) == inspect.signature(promised)


def test_no_request_moves_it_or_gives_it_a_height_or_a_fault(driver):
    for name, *arguments in [
        ("home", "1"),
        ("move_to", "1", 100, 30),
        ("nudge", "1", 5),
        ("point", 90, 1),
        ("halt", "1"),
        ("let_go", "1"),
        ("retune", config_for("hand", floor_mm=5)),
        ("close",),
        ("close",),
    ]:
        getattr(driver, name)(*arguments)
        assert driver.status() == Readings(AT_REST), name


def test_stop_latches_until_resume(driver):
    driver.stop()
    driver.home("1")
    assert driver.status() == Readings(AT_REST, stopped=True)
    driver.resume()
    assert driver.status() == Readings(AT_REST)


@pytest.mark.parametrize(
    ("text", "motors", "listed"),
    [
        ('driver = "hand"', [], set()),
        ('Driver = " HAND "\n[pointer]\n' + STAND, [], {"1"}),
        ('driver = "uno"\n[[board]]\nDriver = "Hand"\n' + STAND, ["1"], set()),
        (
            'driver = "uno"\n[[board]]\ndriver = "hand"\n[[board]]\nname = "box"\n' + STAND,
            ["1"],
            set(),
        ),
        (
            'driver = "hand"\n[[board]]\nname = "box"\ndriver = "uno"\n'
            f'{STAND}board = "box"\n[[stand]]\nname = "rod"\ntravel_mm = 300\n',
            ["1"],
            {"rod"},
        ),
    ],
)
def test_a_rig_file_says_little_and_no_motor_is_taken_for_a_hand_stand(text, motors, listed):
    for config in (read(text), read(config_text(read(text)))):
        assert config.has_hand_stands
        assert [stand.name for stand in config.motor_stands] == motors
        assert config.hand_stand_names == listed


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('driver = "uno"', r"no \[\[stand\]\] has a motor"),
        ('driver = "uno"\n[[board]]\ndriver = "hand"\n', r"no \[\[stand\]\] has a motor"),
        (f'driver = "uno"\n[[board]]\nname = "main"\ndriver = "hand"\n{STAND}', "two boards"),
        (
            f'driver = "uno"\n[[board]]\ndriver = "hand"\n[pointer]\nboard = "hand"\n{STAND}',
            "a board that has motors",
        ),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(Malformed, match=cause):
        read(text)
