"""The simulated chip against the ATmega328P datasheet, with firmware/sim/probe.S."""

from itertools import pairwise

import pytest

from tests.support.chip import HZ, Board


@pytest.fixture(scope="module")
def probed():
    board = Board(slot=3, image="probe.bin")
    board.boot()
    return board


def test_interrupt_entry(probed):
    before, inside = probed.trace(0)
    # sbi 2, cbi 2, sei 1, one more instruction 1, the response 4, and the vector's jmp 3.
    assert inside - before == 13


def test_a_uart_frame_is_ten_bits_and_the_rate_matters(probed):
    gaps = [b - a for a, b in pairwise(probed.trace(1))]
    assert gaps[0] < 30
    assert sum(gaps[2:]) / len(gaps[2:]) == pytest.approx(10 * 8 * 17, abs=1)
    assert probed.read() == b"U" * 12 + b"\xff"


def test_an_eeprom_write_takes_time(probed):
    began, ended = probed.trace(2)
    assert (ended - began) / HZ == pytest.approx(0.0034, rel=0.01)


def test_unread_bytes_are_lost(probed):
    probed.write(b"12345")
    probed.run(0.001)
    assert probed.world.overruns == 3


def test_a_short_step_pulse_is_noticed(probed):
    assert probed.world.violations >= 16
