"""The graph of every process that the corpus's assertions name.

The benchmark takes a sample. `python3 bench/corpus.py PROGRAM --table` gives its table for them all,
in about twenty minutes, and `python3 bench/corpus.py PROGRAM [OPTIONS]` prints a line for each.
"""

import csv
import re
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

from measure import SHARED, Measurement, measure_once
from run import print_table

TITLE = "Graphs of every tenth process of the corpus"
SAMPLING = 10
CORPUS = SHARED / "corpus"
TIMEOUT, SHORT_TIMEOUT = "10", "2"

COMMENT = re.compile(r"\{-.*?-\}|--[^\n]*", re.S)
MODULE = re.compile(r"^\s*module\b.*?^\s*endmodule\b", re.S | re.M)
ASSERTION = re.compile(r"^[ \t]*assert\s+(?:not\b)?((?:.|\n[ \t]+(?!assert\b|print\b))*)", re.M)
CLAIM = re.compile(r":\s*\[|\|=\s*(?:LTL|CTL)")
REFINES = re.compile(r"\[(?:T|F|FD|R|RD|V|VD)=")
SIZE = re.compile(r": (\d+) states?, (\d+) transitions?")


@dataclass
class Outcome:
    path: Path
    process: str
    run: Measurement

    @property
    def states(self) -> int:
        size = SIZE.search(self.run.stderr)
        return int(size[1]) if size else 0


def scripts() -> list[Path]:
    """Those that load, without copies."""
    with open(CORPUS / "MANIFEST.tsv", encoding="utf-8", newline="") as manifest:
        rows = list(csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE))
    by_text: dict[bytes, Path] = {}
    for path in (CORPUS / row["path"] for row in rows if row["expect"] == "loads"):
        by_text.setdefault(path.read_bytes(), path)
    return list(by_text.values())


def processes_of(path: Path) -> list[str]:
    text = MODULE.sub("", COMMENT.sub("", path.read_text(encoding="latin-1")))
    sides = (
        " ".join(side.split())
        for assertion in ASSERTION.findall(text)
        for side in REFINES.split(CLAIM.split(assertion)[0])
    )
    return list(dict.fromkeys(sides))


def processes() -> list[tuple[Path, str]]:
    return [(path, process) for path in scripts() for process in processes_of(path)]


def graph(symcsp: str, path: Path, process: str, *options: str) -> Outcome:
    command = [symcsp, "graph", "--timeout", TIMEOUT, "--format", "json", *options]
    run = measure_once(*command, "--", path, process)
    run.stdout = ""
    return Outcome(path, process, run)


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({100 * part / whole:.1f}%)"


def spread(values: list[float]) -> str:
    deciles = statistics.quantiles(values, n=10, method="inclusive")
    return f"median {deciles[4]:.4g}, 90th percentile {deciles[8]:.4g}, largest {max(values):.4g}"


def table(symcsp: str, sample: list[tuple[Path, str]]) -> list[list[str]]:
    def briefly(each: Outcome, *options: str) -> Outcome:
        return graph(symcsp, each.path, each.process, "--timeout", SHORT_TIMEOUT, *options)

    reduced = [graph(symcsp, *each) for each in sample]
    built = [each for each in reduced if each.run.status == 0]
    sound = [each for each in reduced if each.run.status != 2]
    shallow = [briefly(each, "--depth", "5").run for each in sound]
    quick = [each for each in shallow if each.status == 0]
    pairs = [(each, briefly(each, "--no-reduce")) for each in built]
    pairs = [(small, large) for small, large in pairs if large.run.status == 0]
    return [
        ["Measure", "Result"],
        [f"`graph` succeeds within {TIMEOUT} s", share(len(built), len(reduced))],
        ["ends with an error of the script's own", share(len(reduced) - len(sound), len(reduced))],
        [f"`--depth 5` succeeds within {SHORT_TIMEOUT} s, of the others", share(len(quick), len(sound))],
        ["states", spread([each.states for each in built])],
        [f"`--no-reduce` succeeds too, within {SHORT_TIMEOUT} s", share(len(pairs), len(built))],
        ["states, reduced to unreduced", spread([a.states / b.states for a, b in pairs])],
        ["time, reduced to unreduced", spread([a.run.seconds / b.run.seconds for a, b in pairs])],
    ]


def run(symcsp: str) -> list[list[str]]:
    if not CORPUS.exists():
        return [["Skipped"], ["needs ../shared"]]
    return table(symcsp, processes()[::SAMPLING])


def print_lines(symcsp: str, *options: str) -> None:
    for named in processes():
        result = graph(symcsp, *named, *options)
        reason = re.search(r"error: .*", result.run.stderr)
        print(
            result.run.status,
            f"{result.run.cpu_seconds:.2f}",
            result.states,
            result.path.relative_to(CORPUS),
            result.process,
            reason[0] if reason else "",
            sep="\t",
            flush=True,
        )


if __name__ == "__main__":
    if sys.argv[2:] == ["--table"]:
        print_table(table(sys.argv[1], processes()))
    else:
        print_lines(*sys.argv[1:])
