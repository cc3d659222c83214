"""Slowing one process to a ninth of a core, which is our estimate of a Pi Zero 2 W.

Stopping and continuing it would need no privilege. But each signal wakes every one of its threads,
which uses up much of the ninth, and leaves some of them unserved for a second.
"""

import multiprocessing
import os
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

FACTOR = 9
#: Shorter turns would be spent refilling the processor's caches, and longer ones would add more
#: waiting than a slow core does.
_LEFT_S = 0.003
METHOD = (
    f"The server alone is slowed to 1/{FACTOR} of a core. It is pinned to one, where a real-time "
    f"loop takes {1000 * (FACTOR - 1) * _LEFT_S:g} ms in every {1000 * FACTOR * _LEFT_S:g}."
)
_PROCESSES = multiprocessing.get_context("spawn")


def require_the_means():
    if len(os.sched_getaffinity(0)) < 2:
        sys.exit("This benchmark needs two cores.")
    try:
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(1))
    except PermissionError:
        sys.exit("This benchmark needs real-time priority. Run it as root, or with `ulimit -r 1`.")
    os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))


def _take_the_rest():
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(1))
    while _PROCESSES.parent_process().is_alive():
        began, had = time.monotonic(), time.process_time()
        time.sleep(_LEFT_S)
        # A sleep can overrun, so the loop is measured against what was really left.
        left_s = time.monotonic() - began - (time.process_time() - had)
        while time.monotonic() < began + FACTOR * min(left_s, 2 * _LEFT_S):
            pass


def _keep_awake():
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    while _PROCESSES.parent_process().is_alive():
        sum(range(100_000))


def _pin(pid, cores):
    for thread in Path(f"/proc/{pid}/task").iterdir():
        os.sched_setaffinity(int(thread.name), cores)


@contextmanager
def _running(job, cores):
    process = _PROCESSES.Process(target=job)
    process.start()
    try:
        _pin(process.pid, cores)
        yield
    finally:
        process.kill()
        process.join()


@contextmanager
def cores_awake():
    """A virtual machine can take milliseconds to wake an idle core, which would be timed as the
    server's. These loops run only when nothing else wants to.
    """
    with ExitStack() as stack:
        for core in os.sched_getaffinity(0):
            stack.enter_context(_running(_keep_awake, {core}))
        yield


@contextmanager
def slowed(pid):
    cores = os.sched_getaffinity(0)
    theirs = {max(cores)}
    _pin(pid, theirs)
    _pin(os.getpid(), cores - theirs)
    try:
        with _running(_take_the_rest, theirs):
            # The loop is a new interpreter, which takes a moment to start.
            time.sleep(1.5)
            yield
    finally:
        _pin(os.getpid(), cores)
