"""Building a simulated board, and what is said when that cannot be done."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from ballonet import simulator
from ballonet.rig import flashing
from tests.support import chip


@pytest.fixture
def source(tmp_path, mocker):
    """A copy of the firmware's source, which is the one that gets built."""
    copy = tmp_path / "the firmware"
    shutil.copytree(chip.FIRMWARE, copy, ignore=shutil.ignore_patterns("build"))
    mocker.patch.object(flashing, "firmware_source", return_value=copy)
    return copy


def test_the_simulated_chip_is_given_the_image_that_make_builds(tmp_path):
    chip.build()
    image = simulator.build("chip", tmp_path).image
    assert image.read_bytes() == (chip.BUILD / "ballonet.bin").read_bytes()


def test_it_builds_again_only_when_the_source_changes(tmp_path, source, mocker):
    run_tool = mocker.spy(flashing, "run_tool")
    first = simulator.build("host", tmp_path / "cache")
    assert (simulator.build("host", tmp_path / "cache"), run_tool.call_count) == (first, 1)
    with (source / "core/axis.h").open("a") as header:
        header.write("\n")
    assert simulator.build("host", tmp_path / "cache") != first
    assert run_tool.call_count == 2


def test_two_builds_at_once_give_two_separate_boards(tmp_path):
    with ThreadPoolExecutor() as pool:
        builds = list(pool.map(simulator.build, ["host"] * 2, [tmp_path] * 2))
    one, other = (simulator.Board(built.load(), built.image) for built in builds)
    one.run(1)
    assert (round(one.now), other.now, len(list(tmp_path.iterdir()))) == (1, 0, 1)


def test_a_failed_build_says_why_and_leaves_nothing_to_be_used(tmp_path, source):
    (source / "sim/chip.c").write_text("#include <simavr/absent.h>\n")
    with pytest.raises(simulator.BuildFailed, match=r"apt install .*libsimavr-dev.*absent\.h"):
        simulator.build("chip", tmp_path / "cache")
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_damaged_cache_is_named(tmp_path):
    built = simulator.build("host", tmp_path)
    built.library.write_bytes(b"")
    with pytest.raises(simulator.BuildFailed, match=f"did not load.*Delete {tmp_path}"):
        built.load()
    built.library.unlink()
    with pytest.raises(simulator.BuildFailed, match=f"is missing.*Delete {tmp_path}"):
        simulator.build("host", tmp_path)


def test_missing_compilers_are_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(simulator.BuildFailed, match=r"needs cc, avr-gcc.*apt install gcc"):
        simulator.build("chip", tmp_path)


def test_windows_is_told_to_use_wsl(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(simulator.BuildFailed, match="wsl --install"):
        simulator.build("host", tmp_path)
