"""Generated scripts at one size and at ten times that size."""

import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from measure import Measurement, measure_once

TITLE = "Ten times the size"

SCRIPT = "model.csp"
HEADER = "channel a, b\nchannel c, d : {0..$n}\n"
LIMITS = ["--timeout", "20", "--max-memory", "3G"]
NO_ANSWER = 3
# A child's peak size is at least that of this program, which must not read large outputs.
SILENCED = ["sh", "-c", 'exec "$@" >/dev/null', "sh"]

# The command line, and what is typed at the prompt. `expand` fills both in.
COMMANDS = {
    "typecheck": (["typecheck", SCRIPT], ""),
    "graph": (["graph", SCRIPT, "P"], ""),
    "graph as JSON": (["graph", SCRIPT, "P", "--format", "json"], ""),
    "graph --after": (["graph", SCRIPT, "P", "--after", "«c.$i¦,»"], ""),
    "seq": (["seq", SCRIPT, "P"], ""),
    "seq --concrete": (["seq", SCRIPT, "P", "--concrete"], ""),
    "structure": (["structure", SCRIPT, "P"], ""),
    "check": (["check", SCRIPT], ""),
    "check as JSON": (["check", SCRIPT, "--format", "json"], ""),
    "deadlock": (["check", SCRIPT, "--assert", "P :[deadlock free]"], ""),
    "refinement": (["check", SCRIPT, "--assert", "P [FD= P"], ""),
    "determinism": (["check", SCRIPT, "--assert", "P :[deterministic]"], ""),
    ":explore": ([SCRIPT], ":explore P\n1\n"),
    ":walk": ([SCRIPT], ":explore P\n:walk $n\n:trace\n"),
    ":after": ([SCRIPT], ":explore P\n:after <«c.$i¦,»>\n"),
    ":debug": ([SCRIPT], ":debug 1\n:trace\n"),
    "moves typed": ([SCRIPT], ":explore P\n«1¦\n»\n"),
}
USUAL = ("seq", "deadlock", "refinement")
DECLARED = ("typecheck", *USUAL)
ALL = (*DECLARED, "determinism", "graph", "graph as JSON", ":explore")


@dataclass
class Family:
    name: str
    size: int  # the smaller one
    script: str  # `expand` fills it in
    commands: tuple[str, ...] = USUAL
    include: str = ""  # the text of a file I.csp for each I


COUNTER = "P = Q(0)\nQ(x) = x < $n & c.x -> Q(x + 1)\n"
CHAIN = "«if x == $i then d.$j -> P else¦\n» a -> P"

FAMILIES = [
    Family("prefixes", 10000, "P = «c.$i¦ -> » -> P", ALL),
    Family("branches of []", 10000, "P = «c.$i -> P¦\n [] »", ALL),
    Family("branches of |~|", 10000, "P = «c.$i -> P¦\n |~| »", ALL),
    Family("values of a replicated |~|", 5000, "P = |~| i : {0..$n} @ c.i -> P"),
    Family("steps of ;", 3000, "P = «(c.$i -> SKIP)¦ ;\n »"),
    Family("steps of a replicated ;", 3000, "P = ; i : <0..$n> @ c.i -> SKIP"),
    Family("hidden steps", 3000, "P = Q \\ {| c |}\nQ = «c.$i¦ -> » -> a -> Q"),
    Family("definitions", 3000, "P = P0\n«P$i = c.$i -> P$j [] a -> P0¦\n»", DECLARED),
    Family(
        "let definitions",
        2000,
        "P = Q(1)\nQ(x) = let\n«  P$i = c.$i -> d.x -> P$j¦\n»\nwithin P0",
        DECLARED,
    ),
    Family("conditionals on an input", 1000, f"P = c?x ->\n{CHAIN}"),
    Family("conditionals in a choice", 1000, f"P = c?x -> (b -> P []\n{CHAIN})"),
    Family(
        "conditionals on a counter",
        1000,
        "P = Q(0)\nQ(x) =\n«if x == $i then c.$i -> Q($j) else¦\n» P",
    ),
    Family("guards on an input", 1000, "P = c?x -> (a -> P\n« [] x == $i & d.$j -> P¦\n»)"),
    Family("guards on a counter", 1000, "P = Q(0)\nQ(x) = «x == $i & c.$i -> Q($j)¦\n [] »"),
    Family("clauses of a process", 2000, "P = Q(0)\n«Q($i) = c.$i -> Q($j)¦\n»"),
    Family("clauses of a function", 500, "P = c?x -> d!f(x) -> P\n«f($i) = $j¦\n»\nf(_) = 0"),
    Family(
        "clauses for constructors",
        50,
        "datatype T = «K$i.Bool¦ | »\nchannel e : T\nP = e?x -> Q(x)\n«Q(K$i.y) = c.$i -> P¦\n»",
    ),
    Family("channels", 2000, "«channel e$i : Bool¦\n»\nP = «e$i?x -> P¦\n [] »", DECLARED),
    Family(
        "constructors",
        5000,
        "datatype T = «K$i¦ | »\nchannel e : T\nP = e?x -> e!x -> P",
        DECLARED,
    ),
    Family(
        "datatypes",
        2000,
        "«datatype T$i = A$i | B$i.Bool\nchannel e$i : T$i¦\n»\nP = «e$i.B$i?x -> P¦\n [] »",
        DECLARED,
    ),
    Family("assertions", 500, "«P$i = c.$i -> P$i\nassert P$i :[deadlock free]¦\n»", ("check",)),
    Family(
        "includes",
        900,
        'P = P0\n«include "$i.csp"¦\n»',
        ("typecheck", "seq"),
        include="P$i = c.$i -> P$j\n",
    ),
    Family("items of a set", 3000, "channel e : Int\nP = e?x:{«2 * $i¦, »} -> e!x -> P"),
    Family("items of a sequence", 2000, "P = Q(<«$j¦, »>)\nQ(<>) = P\nQ(<x>^s) = c.x -> Q(s)"),
    Family(
        "events in two alphabets",
        3000,
        "P = Q [{«c.$i¦, »} || {«c.$i, d.$i¦, »}] R\nQ = c?x -> Q\nR = c?x -> d!x -> R",
    ),
    Family("events hidden", 2000, "P = Q \\ {«d.($i - $i % 2)¦, »}\nQ = c?x -> d!x -> Q"),
    Family("pairs of a renaming", 2000, "P = Q [[«c.$i <- d.$j¦, »]]\nQ = c?x -> a -> Q"),
    Family(
        "branches that synchronise",
        1000,
        "P = (Q [| {| c |} |] R) \\ {| c |}\n"
        "Q = «c.$i -> d.$i -> Q¦\n [] »\nR = «c.$j -> R¦\n [] »",
    ),
    Family(
        "components in a chain of [| |]",
        500,
        "Q(i) = a -> b -> Q(i)\nP = «Q($i)¦ [| {a, b} |]\n »",
        ("structure", *USUAL),
    ),
    Family("components in a chain of |||", 300, "Q(i) = c.i -> Q(i)\nP = «Q($i)¦ |||\n »"),
    Family(
        "components of a ring",
        200,
        "P = || i : {0..$n - 1} @ [{c.i, d.i, c.((i + 1) % $n)}] (if i == 0 then R(i) else Q(i))\n"
        "Q(i) = c.i -> R(i)\nR(i) = d.i -> c.((i + 1) % $n) -> Q(i)",
        ("structure", ":explore", *USUAL),
    ),
    Family(
        "components of a recursive pipeline",
        100,
        "P = Row(0)\nQ(i) = c.i -> c.(i + 1) -> STOP\n"
        "Row(i) = if i == $n - 1 then Q(i) else Q(i) [| {c.(i + 1)} |] Row(i + 1)",
    ),
    Family(
        "events of a counterexample",
        5000,
        COUNTER + "assert P :[deadlock free]",
        ("check", "check as JSON", ":debug"),
    ),
    Family(
        "events of :[has trace]", 5000, COUNTER + "assert P :[has trace]: <«c.$i¦, »>", ("check",)
    ),
    Family("events of a trace", 1000, COUNTER, ("graph --after", ":after", ":walk", "moves typed")),
    Family("concrete states", 10000, COUNTER, ("seq --concrete",)),
]


def numbered(item: str, i: int, n: int) -> str:
    """$j is the number after $i, round a ring of n."""
    return item.replace("$i", str(i)).replace("$j", str((i + 1) % n))


def expand(template: str, n: int) -> str:
    """$n is the size, and «ITEM¦SEPARATOR» is the item for each $i below it."""
    return re.sub(
        r"«([^¦]*)¦([^»]*)»",
        lambda part: part[2].join(numbered(part[1], i, n) for i in range(n)),
        template.replace("$n", str(n)),
    )


def write(family: Family, n: int, folder: Path) -> None:
    (folder / SCRIPT).write_text(expand(HEADER + family.script + "\n", n))
    for i in range(n if family.include else 0):
        (folder / f"{i}.csp").write_text(numbered(family.include, i, n))


def invocation(command: str, n: int) -> tuple[list[str], str]:
    words, typed = COMMANDS[command]
    return [expand(word, n) for word in words], expand(typed, n)


def measurements(symcsp: str, family: Family, n: int) -> Iterator[Measurement]:
    with tempfile.TemporaryDirectory() as name:
        write(family, n, Path(name))
        for command in family.commands:
            words, typed = invocation(command, n)
            result = measure_once(*SILENCED, symcsp, *words, *LIMITS, stdin=typed, cwd=Path(name))
            assert result.status in (0, 1, NO_ANSWER), f"{family.name}, {command}: {result.stderr}"
            yield result


def growth(small: float, large: float, digits: int) -> list[str]:
    return [f"{small:.{digits}f}", f"{large:.{digits}f}", f"{large / small:.1f}"]


def row(symcsp: str, family: Family) -> list[str]:
    """Of the command whose time grows most."""
    smaller, larger = (measurements(symcsp, family, n) for n in (family.size, 10 * family.size))
    runs = list(zip(family.commands, smaller, larger, strict=True))
    command, small, large = max(runs, key=lambda run: run[2].cpu_seconds / run[1].cpu_seconds)
    unanswered = [name for name, *pair in runs if any(run.status == NO_ANSWER for run in pair)]
    note = f" (no answer: {', '.join(unanswered)})" if unanswered else ""
    return [
        family.name,
        f"{family.size:,}",
        command + note,
        *growth(small.cpu_seconds, large.cpu_seconds, 3),
        *growth(small.mebibytes, large.mebibytes, 0),
    ]


def run(symcsp: str) -> list[list[str]]:
    header = ["What grows", "n", "Worst command", "CPU seconds", "at 10n", "Ratio"]
    return [[*header, "MiB", "at 10n", "Ratio"], *(row(symcsp, family) for family in FAMILIES)]
