"""What only a proof can decide, and what it costs to leave the choice of engine to `auto`."""

import json
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measure import EXAMPLES, SHARED, measure, measure_once

TITLE = "Proofs, and `auto` against the best single engine"

ENGINES = ["explicit", "symbolic", "flow", "slice"]
# An engine that takes this much longer than `auto` is not the best one.
PATIENCE, LEAST_SECONDS = 1.3, 0.1
RANDOM_SCRIPTS = 40


@dataclass
class Case:
    model: str
    assertion: str | None = None  # or else all of its own
    options: tuple[str, ...] = ()


CASES = [
    Case("invariants"),
    Case("transfer"),
    Case("calculator", r"Calculator(N) \ {| show |} :[divergence free]"),
    Case("invariants", "Multiply(M, N) :[deadlock free]"),
    Case("pipeline", "Buffer(100, <>) [FD= Pipeline(100)"),
    Case("pipeline", "Buffer(100, <>) [FD= Pipeline(100)", ("--set", "Data=Int")),
    Case("pipeline", "Buffer(99, <>) [T= Pipeline(100)"),
    Case("pipeline", "Buffer(N, <>) :[deadlock free] :[where]: N > 0"),
    Case("retransmit", "Hops(3) :[deadlock free]"),
    Case("tree", "Tree(63) :[deadlock free]"),
    Case("philosophers"),
    Case("philosophers", "Table(9, true) :[deadlock free]"),
    Case("philosophers", "Table(9, true) :[deterministic]"),
    Case("philosophers", "Table(300, true) :[deadlock free]"),
    Case("philosophers", "Table(300, false) :[deadlock free]"),
    Case("scheduler"),
    Case("scheduler", "InTurn(40, 0) [FD= Starts(40)"),
    Case("scheduler", "Scheduler(200) :[deadlock free]"),
    Case("prepaid-station"),
    Case("station-architecture"),
]


@dataclass
class Outcome:
    results: list[dict]
    seconds: float

    def is_decided(self) -> bool:
        return all(result["verdict"] in ("pass", "fail") for result in self.results)


def check(symcsp: str, case: Case, engine: str, timeout: float) -> Outcome:
    chosen = ["--assert", case.assertion] if case.assertion else []
    options = ["--engine", engine, "--format", "json", "--timeout", f"{timeout:.2f}"]
    run = measure(symcsp, "check", EXAMPLES / f"{case.model}.csp", *chosen, *options, *case.options)
    return Outcome(json.loads(run.stdout)["results"], run.seconds)


def row(symcsp: str, case: Case, ratios: list[float]) -> list[str]:
    auto = check(symcsp, case, "auto", 30)
    timeout = PATIENCE * auto.seconds + LEAST_SECONDS
    singles = {engine: check(symcsp, case, engine, timeout) for engine in ENGINES}
    deciders = {engine: one.seconds for engine, one in singles.items() if one.is_decided()}
    verdicts = [result["verdict"] for result in auto.results]
    name = f"`{case.assertion}`" if case.assertion else f"all of {case.model}.csp"
    cells = [
        " ".join([name, *case.options]),
        ", ".join(f"{verdicts.count(kind)} {kind}" for kind in sorted(set(verdicts))),
        ", ".join(sorted({result["engine"] for result in auto.results})),
        f"{auto.seconds:.3f}",
    ]
    if not deciders:
        return cells + ["none", "", ""]
    best = min(deciders, key=deciders.__getitem__)
    ratios.append(auto.seconds / deciders[best])
    return cells + [best, f"{deciders[best]:.3f}", f"{ratios[-1]:.1f}"]


def share_rows(symcsp: str) -> list[list[str]]:
    """How many assertions of the reference checker's random scripts each engine decides."""
    if not (SHARED / "refcheck").exists():
        return []
    sys.path.insert(0, str(SHARED / "refcheck"))
    import generate

    rows = []
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{seed}.csp") for seed in range(RANDOM_SCRIPTS)]
        for seed, path in enumerate(paths):
            path.write_text(generate.script(seed))
        for engine in ["auto", *ENGINES]:
            options = ["--engine", engine, "--format", "json", "--timeout", "1"]
            runs = [measure_once(symcsp, "check", path, *options) for path in paths]
            verdicts = [one["verdict"] for run in runs for one in json.loads(run.stdout)["results"]]
            share = 1 - verdicts.count("unknown") / len(verdicts)
            seconds = f"{sum(run.seconds for run in runs):.3f}"
            name = f"{len(verdicts)} random assertions"
            rows.append([name, f"{share:.0%} decided", engine, seconds, "", "", ""])
    return rows


def run(symcsp: str) -> list[list[str]]:
    header = ["Assertion", "Verdict", "Decided by", "Seconds", "Best engine", "Its time", "Ratio"]
    ratios: list[float] = []
    rows = [row(symcsp, case, ratios) for case in CASES]
    median = ["Median", "", "", "", "", "", f"{statistics.median(ratios):.1f}"]
    return [header, *rows, median, *share_rows(symcsp)]
