"""Slowing one process to a ninth of a core, which is our estimate of a Pi Zero 2 W."""

import multiprocessing
import os
import signal
import time
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

FACTOR = 9
_CYCLE_S = 0.009
_TRIALS = 6
_PROCESSES = multiprocessing.get_context("spawn")


def _stop_and_go(pid, share, begun, ending):
    began, ran = time.monotonic(), 0.0
    try:
        while not ending.is_set():
            released = time.monotonic()
            os.kill(pid, signal.SIGCONT)
            time.sleep(share * _CYCLE_S)
            os.kill(pid, signal.SIGSTOP)
            ran += time.monotonic() - released
            begun.set()
            # A sleep can overrun, so each pause is measured against all the running so far.
            time.sleep(max(began + ran / share - time.monotonic(), 0))
    finally:
        os.kill(pid, signal.SIGCONT)


def _threads(pid):
    return [int(thread.name) for thread in Path(f"/proc/{pid}/task").iterdir()]


def _pin(pid, cores):
    for thread in _threads(pid):
        os.sched_setaffinity(thread, cores)


@contextmanager
def _let_run(pid, share):
    cores = os.sched_getaffinity(0)
    theirs = {max(cores)}
    begun, ending = _PROCESSES.Event(), _PROCESSES.Event()
    governor = _PROCESSES.Process(target=_stop_and_go, args=(pid, share, begun, ending))
    governor.start()
    try:
        begun.wait()
        _pin(pid, theirs)
        _pin(governor.pid, theirs)
        _pin(os.getpid(), cores - theirs or cores)
        yield
    finally:
        ending.set()
        governor.join()
        _pin(os.getpid(), cores)


def _do_sums(threads, pipe):
    for _ in range(threads):
        Thread(target=Event().wait, daemon=True).start()
    while pipe.recv():
        began = time.monotonic()
        sum(range(2_000_000))
        pipe.send(time.monotonic() - began)


def _calibrated(threads):
    """The share of the time that slows a fixed sum ninefold or a little more, and by how much.

    It is over a ninth, since each signal wakes every thread, and that uses up part of the share.
    """
    ours, theirs = _PROCESSES.Pipe()
    stand_in = _PROCESSES.Process(target=_do_sums, args=(threads, theirs), daemon=True)
    stand_in.start()

    def seconds():
        for _ in range(3):
            ours.send(True)
        return sorted(ours.recv() for _ in range(3))[1]

    share, trials = 1.5 / FACTOR, []
    for _ in range(_TRIALS):
        unslowed = seconds()
        with _let_run(stand_in.pid, share):
            factor = seconds() / unslowed
        if factor >= FACTOR:
            trials.append((factor, share))
        if FACTOR <= factor <= FACTOR + 0.7:
            break
        share *= (factor / (FACTOR + 0.35)) ** 0.6
    ours.send(False)
    assert trials, "no trial slowed the sum enough"
    return min(trials)


@contextmanager
def slowed(pid):
    threads = len(_threads(pid))
    factor, share = _calibrated(threads)
    print(
        f"The server alone is pinned to one core, and let run by SIGSTOP and SIGCONT for "
        f"{1000 * share * _CYCLE_S:.1f} ms in every {1000 * _CYCLE_S:g}. That made a fixed sum "
        f"{factor:.1f} times slower, in a process with as many threads ({threads}).",
        flush=True,
    )
    with _let_run(pid, share):
        yield
