"""The graphs of large networks, and of processes with one very wide state."""

import re
import tempfile
from pathlib import Path

from measure import EXAMPLES, measure

TITLE = "Reduction"

# The model, the process and further options.
FAMILIES = [
    ("pipeline", "Pipeline(100)"),
    ("pipeline", "Pipeline(200)"),
    ("pipeline", "Pipeline(1000)"),
    ("stages", "Stages(50)"),
    ("scheduler", "Starts(800)"),
    ("philosophers", "Table(500, true)", "--focus", "eat.0"),
    ("tree", "Tree(4095)"),
    ("ring", "Ring(1000)"),
    ("retransmit", "Hops(100)"),
    ("server", "Served(1000)"),
    ("lanes", "Lanes(50)"),
]
BRANCHES = 100_000


def row(symcsp: str, title: str, path: Path, *request: str) -> list[str]:
    run = measure(symcsp, "graph", "--timeout", "60", "--max-memory", "3G", path, *request)
    size = re.search(r": (\d+) states?, (\d+) transitions?", run.stderr)
    states, transitions = size.groups() if size else ("no answer", "")
    return [title, states, transitions, f"{run.seconds:.2f}", f"{run.mebibytes:.0f}"]


def wide_row(symcsp: str, operator: str) -> list[str]:
    branches = f"\n  {operator} ".join(f"c.{i} -> P" for i in range(BRANCHES))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "wide.csp"
        path.write_text(f"channel c : {{0..{BRANCHES}}}\nP = {branches}\n", encoding="utf-8")
        kind = "external" if operator == "[]" else "internal"
        return row(symcsp, f"an {kind} choice of {BRANCHES:,} branches", path, "P")


def run(symcsp: str) -> list[list[str]]:
    families = [
        row(symcsp, f"`{' '.join(request)}`", EXAMPLES / f"{model}.csp", *request)
        for model, *request in FAMILIES
    ]
    header = ["Process", "States", "Transitions", "Seconds", "MiB"]
    return [header, *families, wide_row(symcsp, "[]"), wide_row(symcsp, "|~|")]
