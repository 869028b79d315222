"""Every command and prompt action, over the corpus and the models of sweep.csp.

It takes a sample of the corpus, and SWEEP_FULL=1 all of it, in about twenty minutes. SWEEP_LOG
names a file that gets a line for each run. A crash, an internal error or a run well past its time
limit counts as a fault.
"""

import json
import os
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from corpus import COMMENT, CORPUS, SIZE, processes_of, scripts
from measure import Measurement, Prompt, measure_once

TITLE = "Every command and prompt action, in CPU milliseconds"
SAMPLING = 1 if "SWEEP_FULL" in os.environ else 20
CAP_SECONDS = 2
LATE_SECONDS = 1.25 * CAP_SECONDS
LIMITS = ["--timeout", str(CAP_SECONDS), "--max-memory", "3G"]
MODELS = Path(__file__).with_suffix(".csp")

GRAPH = "graph --format json"
# These are tried on every process, and those that follow where its graph can be built.
SHALLOW = ["graph --depth 5", "structure"]
DERIVED = [
    "graph",
    "graph --format svg",
    "graph --format html",
    "graph --no-reduce",
    "graph --concrete --threads 1",
    "graph --minimise --threads 1",
    "graph --view traces --threads 1",
    "seq",
    "seq --beside",
    "seq --verify --threads 1",
    "check --dead",
]


@dataclass
class Run:
    subject: str
    cpu_seconds: float
    is_capped: bool
    is_fault: bool


class Sweep:
    def __init__(self, symcsp: str) -> None:
        self.symcsp = symcsp
        self.runs: dict[str, list[Run]] = defaultdict(list)

    def note(self, action: str, path: Path, operand: str, result: Measurement) -> None:
        said = result.stderr + result.stdout[-2000:]
        is_fault = (
            result.status not in range(4)
            or "internal error" in said
            or result.cpu_seconds > LATE_SECONDS
        )
        run = Run(f"{path.name} {operand}", result.cpu_seconds, "time limit" in said, is_fault)
        self.runs[action].append(run)
        if "SWEEP_LOG" not in os.environ:
            return
        size = SIZE.search(said)
        error = re.search(r"error: .*", said)
        fields = [action, f"{run.cpu_seconds:.4f}", f"{result.seconds:.4f}", result.status]
        fields += ["fault" if is_fault else "capped" if run.is_capped else "ended"]
        fields += [*(size.groups() if size else ("", "")), len(result.stdout), path, operand]
        with open(os.environ["SWEEP_LOG"], "a", encoding="utf-8") as log:
            print(*fields, error[0] if error else "", sep="\t", file=log)

    def command(self, action: str, path: Path, *operands: str | Path) -> Measurement:
        """An option at the end of `action` takes the first operand."""
        name, *options = action.split()
        result = measure_once(self.symcsp, name, *LIMITS, path, *options, *operands)
        self.note(action, path, " ".join(each for each in operands if each != path), result)
        return result

    def process(self, path: Path, process: str) -> None:
        built = self.command(GRAPH, path, process)
        if built.status == 2:
            return
        for action in SHALLOW:
            self.command(action, path, process)
        channel = None
        if built.status == 0:
            for action in DERIVED:
                self.command(action, path, process)
            self.command("compare --threads 1", path, process, path, process)
            channel = first_channel(built.stdout)
        if channel:
            events = f"{{| {channel} |}}"
            self.command("graph --focus", path, channel, process)
            self.command("bound", path, process, "--count=Events", "--from", events, "--to", events)
        self.step_through(path, process, channel)

    def at_prompt(self, path: Path, operand: str, lines: dict[str, str]) -> None:
        with Prompt(self.symcsp, *LIMITS, path) as prompt:
            for action, line in lines.items():
                if prompt.process.poll() is None:
                    self.note(action, path, operand, prompt.send(line or action))

    def step_through(self, path: Path, process: str, channel: str | None) -> None:
        lines = {":type": f":type {process}", ":explore": f":explore {process}", "a move": "1"}
        lines |= dict.fromkeys([":back", ":skip", ":walk 20", ":state", ":moves", ":trace"], "")
        self.at_prompt(path, process, lines | ({":why": f":why {channel}"} if channel else {}))

    def script(self, path: Path) -> None:
        self.command("parse", path)
        self.command("typecheck", path)
        self.command("eval", path, "empty(Events)")
        lines = dict.fromkeys([":reload", ":processes", ":assertions"], "")
        self.at_prompt(path, "", {":load": f":load {path}"} | lines)

    def assertion(self, path: Path, line: int) -> None:
        if self.command("check --threads 1", path, f"--line={line}").status != 1:
            return
        with Prompt(self.symcsp, *LIMITS, path) as prompt:
            prompt.send(f":check --line {line} --threads 1")
            self.note(":debug", path, f"--line={line}", prompt.send(":debug"))


def first_channel(graph: str) -> str | None:
    events = (transition["event"] for transition in json.loads(graph)["transitions"])
    return next((re.split(r"[.?!]", each)[0] for each in events if each not in ("tau", "tick")), None)


def assertion_lines(path: Path) -> list[int]:
    text = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), path.read_text("latin-1"))
    return [i for i, line in enumerate(text.split("\n"), 1) if re.match(r"\s*assert\b", line)]


def row(action: str, runs: list[Run]) -> list[str]:
    runs = sorted(runs, key=lambda run: run.cpu_seconds)
    times = [runs[len(runs) * percent // 100].cpu_seconds for percent in (50, 90, 99)]
    return [
        "a move" if action == "a move" else f"`{action.removesuffix(' --threads 1')}`",
        str(len(runs)),
        *(f"{1000 * seconds:.1f}" for seconds in times),
        str(sum(run.is_capped for run in runs)),
        str(sum(run.is_fault for run in runs)),
        f"`{runs[-1].subject.strip()[:60]}`",
    ]


def run(symcsp: str) -> list[list[str]]:
    sweep = Sweep(symcsp)
    for paths, step in ([MODELS], 1), (scripts() if CORPUS.exists() else [], SAMPLING):
        for path in paths[::step]:
            sweep.script(path)
        for named in [(path, each) for path in paths for each in processes_of(path)][::step]:
            sweep.process(*named)
        for place in [(path, each) for path in paths for each in assertion_lines(path)][::step]:
            sweep.assertion(*place)
    header = ["Action", "Runs", "Median", "90%", "99%", f"Over {CAP_SECONDS} s", "Faults", "Slowest"]
    return [header, *(row(action, runs) for action, runs in sweep.runs.items())]
