"""Runs tests against mutants, each in a scratch copy of the tree."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import pytest

from tests.mutants.witness import REPORT

ROOT = Path(__file__).parents[2]
#: With no `build` folder, the firmware that runs in a copy can only have been built there.
_NOT_COPIED = shutil.ignore_patterns(
    ".git", ".venv*", ".*_cache", ".hypothesis", "__pycache__", "build", "dist", "node_modules"
)
_LOG_LINES = 25


class Outcome(StrEnum):
    KILLED = "killed"
    SURVIVED = "SURVIVED"
    HUNG = "HUNG"
    #: The run shows nothing about the rule: the mutant or its selection needs mending.
    BROKEN = "BROKEN"


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    detail: str = ""


class Harness:
    def __init__(self, scratch, tree=ROOT):
        self._scratch = Path(scratch)
        self._unmutated = self._scratch / "unmutated"
        self._abandoned = threading.Event()
        shutil.copytree(tree, self._unmutated, ignore=_NOT_COPIED)
        # The browser tests' npm packages, which no mutant changes.
        if (tree / "build").is_dir():
            (self._unmutated / "build").symlink_to(tree / "build")

    def run_unmutated(self, mutants, timeout_s):
        """Sound tests give SURVIVED. What this run builds, the mutants' copies start from."""
        selections = {test for mutant in mutants for test in shlex.split(mutant.killed_by)}
        return self._run_tests(self._unmutated, sorted(selections), timeout_s)

    def run(self, mutant, timeout_s):
        with tempfile.TemporaryDirectory(dir=self._scratch) as folder:
            copy = Path(folder, "tree")
            shutil.copytree(self._unmutated, copy, symlinks=True)
            file = copy / mutant.file
            try:
                file.write_text(mutant.applied_to(file.read_text("utf-8")), "utf-8")
            except (OSError, ValueError) as error:
                return Result(Outcome.BROKEN, str(error))
            # Python trusts bytecode whose source has the same size, and time to the second.
            shutil.rmtree(file.parent / "__pycache__", ignore_errors=True)
            arguments = [f"--mutated={mutant.file}", *shlex.split(mutant.killed_by)]
            return self._run_tests(copy, arguments, timeout_s)

    def abandon(self):
        """Ends the runs in progress."""
        self._abandoned.set()

    def _run_tests(self, copy, arguments, timeout_s):
        command = [sys.executable, "-m", "pytest", "-x", "-q", "--tb=short"]
        command += ["-p", "tests.mutants.witness", f"--basetemp={copy.parent / 'tmp'}", *arguments]
        # The path comes before the editable install, here and in any process that a test starts.
        paths = os.pathsep.join(str(copy / part) for part in ("controller", "web", "."))
        env = os.environ | {"PYTHONPATH": paths, "PYTEST_ADDOPTS": "", "MAKEFLAGS": ""}
        report, log = copy / REPORT, copy / "pytest.log"
        report.unlink(missing_ok=True)
        with log.open("w") as output:
            process = subprocess.Popen(
                command, cwd=copy, env=env, stdout=output, stderr=output, start_new_session=True
            )
        ended = self._wait(process, timeout_s)
        if not ended:
            return Result(Outcome.HUNG, f"no result in {timeout_s:g} s")
        last_lines = "\n".join(log.read_text(errors="replace").splitlines()[-_LOG_LINES:])
        return _judge(process.returncode, report, last_lines)

    def _wait(self, process, timeout_s):
        """Whether it ended by itself. Either way, nothing that it started is left running."""
        deadline = time.monotonic() + timeout_s
        try:
            while time.monotonic() < deadline and not self._abandoned.is_set():
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.1)
                    return True
            return False
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _judge(status, report, last_lines):
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED) or not report.exists():
        return Result(Outcome.BROKEN, f"pytest ended with status {status}\n{last_lines}")
    seen = json.loads(report.read_text())
    if seen["problems"]:
        return Result(Outcome.BROKEN, f"{seen['problems'][0]}\n{last_lines}")
    if seen["failed"]:
        return Result(Outcome.KILLED, seen["failed"][0])
    if status == pytest.ExitCode.OK and seen["passed"]:
        return Result(Outcome.SURVIVED, f"{len(seen['passed'])} passed")
    return Result(Outcome.BROKEN, f"no test ran\n{last_lines}")
