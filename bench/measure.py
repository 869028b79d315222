"""Timing a command, for the benchmark's tables."""

import ctypes
import os
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Self

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = ROOT / "csp"
SHARED = ROOT.parent / "shared"

# A run shorter than this is repeated, and the fastest one counts.
REPEAT_BELOW_SECONDS = 0.5
REPEATS = 3

VERSION = re.compile(r"symcsp \d")


@dataclass
class Measurement:
    status: int
    stdout: str
    stderr: str
    seconds: float  # by the clock
    cpu_seconds: float
    mebibytes: float  # the peak resident size


def measure_once(*command: object, stdin: str = "", cwd: Path | None = None) -> Measurement:
    with (
        tempfile.TemporaryFile("w+") as given,
        tempfile.TemporaryFile("w+", errors="replace") as out,
        tempfile.TemporaryFile("w+", errors="replace") as err,
    ):
        given.write(stdin)
        given.seek(0)
        start = time.perf_counter()
        words = [str(word) for word in command]
        process = subprocess.Popen(words, stdin=given, stdout=out, stderr=err, cwd=cwd)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        cpu_seconds = usage.ru_utime + usage.ru_stime
        return Measurement(
            process.returncode, out.read(), err.read(), seconds, cpu_seconds, usage.ru_maxrss / 1024
        )


def measure(*command: object, stdin: str = "", cwd: Path | None = None) -> Measurement:
    runs = [measure_once(*command, stdin=stdin, cwd=cwd)]
    while runs[0].seconds < REPEAT_BELOW_SECONDS and len(runs) < REPEATS:
        runs.append(measure_once(*command, stdin=stdin, cwd=cwd))
    return min(runs, key=lambda run: run.seconds)


class Prompt:
    """A session at the prompt, whose lines are timed one by one."""

    def __init__(self, *command: object) -> None:
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        self.clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(self.process.pid, ctypes.byref(self.clock))
        self.send("")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()

    def send(self, line: str) -> Measurement:
        """The reply, messages included, is in `stdout`. That to `:version` marks its end."""
        assert self.process.stdin and self.process.stdout
        start, cpu_start = time.perf_counter(), time.clock_gettime(self.clock.value)
        print(line, ":version", sep="\n", file=self.process.stdin, flush=True)
        lines = []
        while (reply := self.process.stdout.readline()) and not VERSION.match(reply):
            lines.append(reply)
        seconds = time.perf_counter() - start
        cpu_seconds = time.clock_gettime(self.clock.value) - cpu_start
        status = 0 if reply else self.process.wait()
        return Measurement(status, "".join(lines), "", seconds, cpu_seconds, 0)
