"""The explicit search: beside Spin, for refinement, and on the corpus's largest checks.

The sizes are small enough for a quick run. SEARCH_FULL=1 takes those of about 15 million states.
"""

import json
import os
import shutil
from collections.abc import Iterator

from measure import EXAMPLES, SHARED, Measurement, measure, measure_once

TITLE = "Explicit search"
FULL = "SEARCH_FULL" in os.environ
SPIN = SHARED / "peers" / "spin" / "run"

# The example, which is also Spin's family; the process; its quick and its full size.
FAMILIES = [
    ("pipeline", "Pipeline({})", 14, 15),
    ("scheduler", "Scheduler({})", 17, 19),
    ("philosophers", "Table({}, true)", 12, 14),
]
CORPUS_CHECKS = [
    ("allanmcinnes+CSP-Libraries/mobile_channel_example.csp", 25),
    ("arturgomes+circus2csp/exs/memory/allrefmix.csp", 205),
    ("draperlaboratory+specgen/examples/Phils3Lefty/runphils3lefty.csp", 103),
    *(("kevin-chalmers+processj-csp/claim-release/claim-release.csp", n) for n in (261, 265)),
    *(("kevin-chalmers+processj-csp/shared-channels/2-to-2.csp", n) for n in (40, 44, 53, 70, 71)),
]

Row = list[str]


def check(symcsp: str, *arguments: object) -> tuple[int, Measurement]:
    run = measure(symcsp, "check", "--engine", "explicit", "--format", "json", *arguments)
    (result,) = json.loads(run.stdout)["results"]
    if result["verdict"] != "pass":
        raise RuntimeError(f"{result['assertion']}: {result['verdict']}")
    return result["states"], run


def unreduced(symcsp: str, example: str, claim: str, threads: int) -> tuple[int, Measurement]:
    path = EXAMPLES / f"{example}.csp"
    return check(symcsp, path, "--assert", claim, "--no-reduce", "--threads", threads)


def row(name: str, states: int, run: Measurement, comparison: str = "") -> Row:
    rate = f"{states / run.seconds:,.0f}"
    return [name, f"{states:,}", f"{run.seconds:.2f}", rate, f"{run.mebibytes:.0f}", comparison]


def spin(family: str, size: int) -> dict[str, float] | None:
    if not SPIN.exists() or not shutil.which("spin"):
        return None
    fields = (field.split("=") for field in measure_once(SPIN, family, size).stdout.split())
    return {name: float(value) for name, value in fields}


def beside_spin(symcsp: str) -> Iterator[Row]:
    for family, pattern, quick, full in FAMILIES:
        size = full if FULL else quick
        process = pattern.format(size)
        peer = spin(family, size)
        for threads in (1, 2):
            states, run = unreduced(symcsp, family, f"{process} :[deadlock free [F]]", threads)
            comparison = ""
            if peer:
                if peer["states"] != states:
                    raise RuntimeError(f"Spin finds {peer['states']:.0f} states of {process}")
                speed, memory = peer["search_s"] / run.seconds, run.mebibytes / peer["peak_mib"]
                comparison = f"{speed:.1f} times Spin's speed, in {memory:.0%} of its memory"
            yield row(f"`{process}`, unreduced, `--threads {threads}`", states, run, comparison)


def refinements(symcsp: str) -> Iterator[Row]:
    for example, specification, process in (
        ("pipeline", "Buffer(14, <>)", "Pipeline(14)"),
        ("scheduler", "InTurn(17, 0)", "Starts(17)"),
    ):
        _, plain = unreduced(symcsp, example, f"{process} :[deadlock free [F]]", 1)
        claim = f"{specification} [FD= {process}"
        states, run = unreduced(symcsp, example, claim, 1)
        ratio = f"{run.seconds / plain.seconds:.1f} times the time of its deadlock search"
        yield row(f"`{claim}`, unreduced, `--threads 1`", states, run, ratio)
    pipeline = EXAMPLES / "pipeline.csp"
    claim = "Buffer(18, <>) [FD= Pipeline(18)"
    yield row(f"`{claim}`, `--engine explicit`", *check(symcsp, pipeline, "--assert", claim))
    run = measure(symcsp, "graph", pipeline, "Pipeline(18)", "--minimise", "--format", "aut")
    states = int(run.stdout.partition(")")[0].split(",")[-1])
    yield row("`graph --minimise` of `Pipeline(18)`", states, run)


def corpus(symcsp: str) -> Iterator[Row]:
    for name, line in CORPUS_CHECKS:
        path = SHARED / "corpus" / name
        if path.exists():
            yield row(f"{path.name}, line {line}", *check(symcsp, path, "--line", line))


def run(symcsp: str) -> list[Row]:
    header = ["Check", "States", "Seconds", "States a second", "MiB", "Comparison"]
    return [header, *beside_spin(symcsp), *refinements(symcsp), *corpus(symcsp)]
