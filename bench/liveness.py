"""Formulas that hold, so that every state must be searched, against Spin's search for cycles."""

import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from measure import EXAMPLES, Measurement, measure, measure_once

TITLE: str = "Liveness against Spin, in CPU seconds on one thread, without Spin's compiling"

# Beside a clock, which can take every turn, the formulas hold only of the fair runs.
CSP_CLOCK = "channel high, low\nClock = high -> low -> Clock\n"


@dataclass
class Promela:
    """One step is one transition of the CSP system. Spin is fastest with the fewest processes, so
    only the clock, to which weak fairness must apply, has one of its own."""

    variables: list[str]
    processes: list[list[str]]
    progress: str  # true in a state that the formula's event leads to

    def text(self) -> str:
        lines = [f"unsigned {variable};" for variable in self.variables]
        for number, steps in enumerate(self.processes):
            options = "".join(f"\n:: d_step {{ {step} }}" for step in steps)
            lines.append(f"active proctype p{number}() {{ do {options}\nod }}")
        return "\n".join([*lines, f"ltl progress {{ []<> ({self.progress}) }}\n"])


def scheduler(n: int) -> Promela:
    """A task is 0 waiting, 1 ready, 2 running, 3 finished, or 4 running with the token passed."""

    def steps(own: str, after: str) -> list[str]:
        return [
            f"{own} != 0 && {own} != 3 -> {own} = ({own} + 1) % 5",
            f"({own} == 2 || {own} == 3) && {after} == 0 -> {own} = 4 * (3 - {own}); {after} = 1",
        ]

    variables = [f"t{i} : 3 = {int(i == 0)}" for i in range(n)]
    every_step = [step for i in range(n) for step in steps(f"t{i}", f"t{(i + 1) % n}")]
    return Promela(variables, [every_step], "t0 == 2")


def table(n: int) -> Promela:
    """A diner is 0 thinking, 1 with one fork, 2 with both, 3 fed, or 4 with only the second."""

    def holds(i: int, is_left: bool) -> str:
        return f"(d{i} >= 1 && d{i} <= 3)" if is_left == (i != 0) else f"d{i} >= 2"

    def step(i: int) -> str:
        left = f"d{i} == {int(i == 0)} && !({holds((i - 1) % n, False)})"
        right = f"d{i} == {int(i != 0)} && !({holds((i + 1) % n, True)})"
        return f"d{i} >= 2 || {left} || {right} -> d{i} = (d{i} + 1) % 5"

    fed = " || ".join(f"d{i} == 3" for i in range(n))
    return Promela([f"d{i} : 3" for i in range(n)], [[step(i) for i in range(n)]], fed)


@dataclass
class Case:
    file: str
    process: str
    event: str
    model: Callable[[int], Promela]
    size: int
    is_fair: bool


CASES = [
    Case("scheduler.csp", "Scheduler({})", "start.0", scheduler, 16, False),
    Case("philosophers.csp", "Table({}, true)", "eat", table, 12, False),
    Case("philosophers.csp", "Table({}, true) ||| Clock", "eat", table, 11, True),
]


def run_spin(case: Case, folder: Path) -> Measurement:
    model = case.model(case.size)
    if case.is_fair:
        model.variables.append("clock : 1")
        model.processes.append(["clock = 1 - clock"])
    (folder / "model.pml").write_text(model.text())
    fairness = "-DNFAIR=2" if case.is_fair else "-DNOFAIR"
    compiler = ["gcc", "-std=gnu17", "-O2", "-w", "-DNOREDUCE", "-DNOBOUNDCHECK", fairness]
    for command in ["spin", "-a", "model.pml"], [*compiler, "pan.c", "-o", "pan"]:
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    options = ["-f", "-w24"] if case.is_fair else ["-w23"]
    result = measure_once("./pan", "-a", "-n", "-m8000000", *options, cwd=folder)
    if "errors: 0" not in result.stdout or re.search("too small|not completed", result.stdout):
        raise RuntimeError(result.stdout)
    return result


def run_symcsp(symcsp: str, case: Case, folder: Path, *options: str) -> tuple[float, int]:
    """Its time and its number of states."""
    script = folder / case.file
    script.write_text((EXAMPLES / case.file).read_text() + CSP_CLOCK)
    claim = f'{case.process.format(case.size)} |= LTL: "G F [{case.event}]"'
    claim += " :[fair]" if case.is_fair else ""
    command = [symcsp, "check", script, "--assert", claim, "--threads=1", "--format=json"]
    result = measure(*command, *options)
    if result.status != 0:
        raise RuntimeError(result.stdout + result.stderr)
    return result.cpu_seconds, json.loads(result.stdout)["results"][0]["states"]


def row(symcsp: str, case: Case, folder: Path) -> list[str]:
    reduced, _ = run_symcsp(symcsp, case, folder)
    whole, states = run_symcsp(symcsp, case, folder, "--no-reduce")
    cells = [f"`{case.process.format(case.size)}`"]
    cells += ["yes" if case.is_fair else "no", f"{states:,}", f"{reduced:.2f}", f"{whole:.2f}"]
    if not shutil.which("spin"):
        return [*cells, "not installed", "", ""]
    spin = run_spin(case, folder).cpu_seconds
    return [*cells, f"{spin:.2f}", f"{spin / reduced:.1f}", f"{spin / whole:.1f}"]


def run(symcsp: str) -> list[list[str]]:
    header = ["System", "Fair", "States", "symcsp", "`--no-reduce`", "Spin"]
    header += ["Times faster", "With `--no-reduce`"]
    with tempfile.TemporaryDirectory() as folder:
        return [header, *(row(symcsp, case, Path(folder)) for case in CASES)]
