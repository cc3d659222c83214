"""The firmware's timing on the simulated chip. The last line is JSON. Method: docs/results.md."""

import json
import math
import statistics
import subprocess
from itertools import pairwise

from ballonet.rig.drivers.uno import protocol
from tests.support.chip import BUILD, HZ, Board

US = HZ / 1e6
CRUISE = (8000, 5317, 3109, 6733)
RAM_END = 0x8FF
LATE_US = 25


def flying(speeds, acceleration, distance=150_000):
    board = Board()
    board.commission(top=16_000, acceleration=acceleration)
    board.do("speak", protocol.PAUSING_VERSION)
    board.do("servo", 1500, 1234)
    board.clear_trace()
    for axis, speed in enumerate(speeds):
        board.do("move", axis, distance, speed)
    return board


def intervals_us(board, axis):
    return [(b - a) / US for a, b in pairwise(board.trace(axis))]


def cruising():
    board = flying(CRUISE, 16_000)
    board.attend(0.7)
    board.clear_trace()
    board.attend(3)
    worst = rms = 0
    for axis, speed in enumerate(CRUISE):
        gaps = intervals_us(board, axis)
        mean = statistics.fmean(gaps)
        assert abs(mean * speed / 1e6 - 1) < 1e-3, "it is not at the speed that was asked"
        worst = max(worst, *(abs(gap - mean) for gap in gaps))
        rms = max(rms, math.sqrt(statistics.fmean((gap - mean) ** 2 for gap in gaps)))
    widths = [board.trace(4), board.trace(5)]
    servo = max(max(w) - min(w) for w in widths) / US
    return {"jitter_worst_us": worst, "jitter_rms_us": rms, "servo_jitter_us": servo}


def keeps_up(total):
    """Whether a whole move, ramps and all, has no step that is late on its neighbours' pace."""
    speeds = [round(total / 4 + extra) for extra in (-170, -53, 61, 162)]
    speeds = [min(speed, 16_000) for speed in speeds]
    board = flying(speeds, 16_000, distance=24_000)
    board.settle()
    for axis, speed in enumerate(speeds):
        gaps = intervals_us(board, axis)
        # Under 2,000 steps a second, the ramp itself changes an interval by more than the limit.
        late = [
            gap - statistics.median(gaps[n - 2 : n + 3])
            for n, gap in enumerate(gaps)
            if 2 <= n < len(gaps) - 2 and min(gaps[n - 2 : n + 3]) < 500
        ]
        middle = gaps[len(gaps) // 2 - 1000 : len(gaps) // 2 + 1000]
        on_pace = abs(statistics.fmean(middle) * speed / 1e6 - 1) < 1e-3
        if max(late) >= LATE_US or not on_pace or len(gaps) != 24_000 - 1:
            return None
    return board, sum(speeds)


def brake_delay_ms(provoke, wait_s):
    worst = 0
    board = flying(CRUISE, 16_000)
    board.attend(0.7)
    board.clear_trace()
    since = provoke(board)
    board.run(wait_s)
    for axis, speed in enumerate(CRUISE):
        times = board.trace(axis)
        # Slower by more than any jitter.
        slower = next(b for a, b in pairwise(times) if (b - a) / US > 1e6 / speed + 6)
        worst = max(worst, (slower - since) / US / 1000)
    return worst


def overrun_mm(provoke):
    """How far a stand at 120 mm/s, the fastest that these limits allow, goes on."""
    board = flying([16_000], 16_000)
    board.attend(1.2)
    board.status()
    before = board.stands[0].height
    provoke(board)
    board.run(1)
    return (board.stands[0].height - before) / 133


def stop(board):
    board.run(0.002)
    board.write(protocol.STOP)
    board.run(0.0002)
    return board.world.byte_arrived


def main():
    results = cruising()
    rate = stack = 0
    for total in (50_000, 54_000, 58_000, 62_000):
        if not (kept := keeps_up(total)):
            break
        rate, stack = kept[1], RAM_END - kept[0].world.lowest_stack
    sizes = subprocess.check_output(["avr-size", BUILD / "ballonet.elf"]).split()[6:9]
    text, data, bss = map(int, sizes)
    results |= {
        "rate_4_axes": rate,
        "stop_to_brake_ms": brake_delay_ms(stop, 0.05),
        "silence_to_brake_ms": brake_delay_ms(lambda board: board.world.byte_arrived, 0.6),
        "stop_mm": overrun_mm(lambda board: board.write(protocol.STOP)),
        "silence_mm": overrun_mm(lambda board: None),
        "flash_bytes": text + data,
        "ram_bytes": data + bss,
        "stack_bytes": stack,
    }
    print(json.dumps({key: round(value, 2) for key, value in results.items()}))


if __name__ == "__main__":
    main()
