"""Timing a command, for the benchmark's tables."""

import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = ROOT / "csp"
SHARED = ROOT.parent / "shared"

# A run shorter than this is repeated, and the fastest one counts.
REPEAT_BELOW_SECONDS = 0.5
REPEATS = 3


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
        tempfile.TemporaryFile("w+") as out,
        tempfile.TemporaryFile("w+") as err,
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
