"""Reading, checking and evaluating scripts."""

import tempfile
from pathlib import Path

from measure import EXAMPLES, measure

TITLE = "Reading and evaluating"

# Twelve lines of the kinds that scripts hold, to be repeated under other names.
BLOCK = """\
-- Station {n}
datatype Reply{n} = Busy{n} | Ready{n}.{{0..3}}
channel ask{n} : {{0..3}}.Bool
channel tell{n} : Reply{n}

total{n}(<>) = 0
total{n}(<x>^rest) = x + total{n}(rest)
Server{n}(queue) =
  #queue < 3 & ask{n}?x?urgent ->
    (if urgent then Server{n}(<x>^queue) else Server{n}(queue^<x>))
  [] not null(queue) & tell{n}!Ready{n}.(total{n}(queue) % 4) -> Server{n}(tail(queue))
System{n} = Server{n}(<>) [| {{| ask{n} |}} |] (||| i : {{0..3}} @ ask{n}.i.true -> SKIP)
"""
EXPRESSIONS = {
    "a set comprehension over a million items": "card({(x, x % 7) | x <- {1..1000000}})",
    "a recursion a million calls deep": "let f(0) = 0\n f(n) = 1 + f(n - 1) within f(1000000)",
}


def run(symcsp: str) -> list[list[str]]:
    rows = [["Work", "Seconds", "MiB", "Lines a second"]]

    def add(work: str, *arguments: object, lines: int = 0) -> None:
        result = measure(symcsp, *arguments)
        assert result.status == 0, result.stderr
        rate = f"{lines / result.seconds:,.0f}" if lines else ""
        rows.append([work, f"{result.seconds:.3f}", f"{result.mebibytes:.0f}", rate])

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.csp"
        for blocks in (2000, 20000):
            path.write_text("".join(BLOCK.format(n=n) for n in range(blocks)))
            lines = blocks * BLOCK.count("\n")
            add(f"parse and type-check {lines:,} lines", "typecheck", path, lines=lines)
    small = EXAMPLES / "calculator.csp"
    for work, expression in EXPRESSIONS.items():
        add(work, "eval", small, expression)
    add("`seq` of `Calculator(N)`, from the program's start", "seq", small, "Calculator(N)")
    add("`eval` of `1 + 1`, from the program's start", "eval", small, "1 + 1")
    return rows
