"""Slowing one process to a ninth of a core, which is our estimate of a Pi Zero 2 W."""

import multiprocessing
import os
import signal
import time
from contextlib import contextmanager
from pathlib import Path

FACTOR = 9
_RUN_S = 0.001
METHOD = (
    f"The server alone is slowed to 1/{FACTOR} of a core: it is pinned to one core, and by SIGSTOP "
    f"and SIGCONT it may run for {_RUN_S * 1000:g} ms in every {FACTOR * _RUN_S * 1000:g}."
)


def _stop_and_go(pid, ending, share):
    began, ran = time.monotonic(), 0.0
    try:
        while not ending.is_set():
            released = time.monotonic()
            os.kill(pid, signal.SIGCONT)
            time.sleep(_RUN_S)
            os.kill(pid, signal.SIGSTOP)
            ran += time.monotonic() - released
            # A sleep can overrun, so each pause is measured against all the running so far.
            time.sleep(max(began + FACTOR * ran - time.monotonic(), 0))
    finally:
        os.kill(pid, signal.SIGCONT)
    share.value = ran / (time.monotonic() - began)


@contextmanager
def slowed(pid):
    """Yields a value that ends up as the share of the time in which the process was let run."""
    cores = os.sched_getaffinity(0)
    theirs = {max(cores)}
    _pin(pid, theirs)
    _pin(os.getpid(), cores - theirs or cores)
    processes = multiprocessing.get_context("spawn")
    ending, share = processes.Event(), processes.Value("d")
    governor = processes.Process(target=_stop_and_go, args=(pid, ending, share))
    governor.start()
    _pin(governor.pid, theirs)
    try:
        yield share
    finally:
        ending.set()
        governor.join()
        _pin(os.getpid(), cores)


def _pin(pid, cores):
    for thread in Path(f"/proc/{pid}/task").iterdir():
        os.sched_setaffinity(int(thread.name), cores)
