"""Networks whose states no search could count."""

import json

from measure import EXAMPLES, measure

TITLE = "Flow equations and slices"

SHARED_FORK = 'Table(1000, true) :[never]: ".* [take.1.1] [^drop.1.1]* [take.2.0]"'

# The model, an assertion or None for its own, and the engines.
CASES = [
    ("philosophers", "Table(1000, true) :[deadlock free]", ["auto", "flow"]),
    ("philosophers", "Table(1000, false) :[deadlock free]", ["auto", "flow"]),
    ("philosophers", SHARED_FORK, ["auto", "flow", "slice"]),
    ("scheduler", "Scheduler(200) :[deadlock free]", ["auto", "flow"]),
    ("prepaid-station", "Station(false, 2) :[deadlock free]", ["auto", "flow"]),
    ("prepaid-station", "Station(true, 2) :[deadlock free]", ["auto", "flow"]),
    ("prepaid-station", "Station(true, 3) :[deadlock free]", ["auto", "flow"]),
    ("station-architecture", None, ["auto", "flow", "slice"]),
]


def row(symcsp: str, model: str, assertion: str | None, engine: str) -> list[str]:
    chosen = ["--assert", assertion] if assertion else []
    options = ["--engine", engine, "--format", "json", "--timeout", "60"]
    run = measure(symcsp, "check", EXAMPLES / f"{model}.csp", *chosen, *options)
    results = json.loads(run.stdout)["results"]
    verdicts = [result["verdict"] for result in results]
    summary = ", ".join(f"{verdicts.count(kind)} {kind}" for kind in sorted(set(verdicts)))
    return [
        f"`{assertion}`" if assertion else f"all of {model}.csp",
        engine,
        verdicts[0] if assertion else summary,
        ", ".join(sorted({result["engine"] for result in results})),
        f"{run.seconds:.2f}",
        f"{run.cpu_seconds:.2f}",
    ]


def run(symcsp: str) -> list[list[str]]:
    header = ["Assertion", "--engine", "Verdict", "Decided by", "Seconds", "CPU seconds"]
    return [header] + [
        row(symcsp, model, assertion, engine)
        for model, assertion, engines in CASES
        for engine in engines
    ]
