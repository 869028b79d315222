"""Compares random scripts with their sequential scripts, by an explicit search with no reduction.

`python3 sweep.py FAMILY FROM TO [LAW]` names each seed that fails, with that law weakened, and
`python3 sweep.py FAMILY SEED` prints a script.
"""

import os
import sys
import tempfile
from pathlib import Path

import networks
import sharing
import tempting
import urgent
from support import symcsp

# Each makes a script that defines SYSTEM(p), and has the greatest value of p.
FAMILIES = {
    "tempting": (tempting.script, 2),
    "networks": (networks.script, 1),
    "sharing": (sharing.script, 1),
    "prioritised": (urgent.prioritised, 1),
    "timed": (urgent.timed, 1),
}
MOST_STATES = 20000
EQUAL, DIFFERENT, TOO_LARGE = 0, 1, 3


def sequentialise(source, process, seed, weaken):
    """Some seeds allow the concrete graph. Others start with so few states that Compose must help."""
    way = [] if seed % 8 == 7 else ["--symbolic"]
    environment = {**os.environ, "SYMCSP_WEAKEN": weaken}
    for states in [12, 40, MOST_STATES] if seed % 3 == 2 else [MOST_STATES]:
        made = symcsp("seq", *way, "--max-states", states, source, process, env=environment)
        if made.returncode != TOO_LARGE:
            break
    return made


def compare(folder, family, seed, weaken=""):
    """The last command that ran. Odd seeds give p a value, and even ones leave it symbolic."""
    generate, greatest = FAMILIES[family]
    starter = f"channel begin : {{0..{greatest}}}\n"
    source, sequential = Path(folder) / "source.csp", Path(folder) / "sequential.csp"
    source.write_text(generate(seed) + starter, encoding="utf-8")
    if seed % 2:
        process, sides = "SYSTEM(1)", ("SYSTEM(1)", "SEQ")
    else:
        process, sides = "SYSTEM(p)", ("begin?p -> SYSTEM(p)", "begin?p -> SEQ(p)")
    made = sequentialise(source, process, seed, weaken)
    if made.returncode:
        return made
    sequential.write_text(made.stdout + starter, encoding="utf-8")
    search = ["--engine", "explicit", "--no-reduce", "--threads", "1", "--max-states", MOST_STATES]
    return symcsp("compare", *search, source, sides[0], sequential, sides[1])


def main(family, first, last=None, weaken=""):
    if last is None:
        print(FAMILIES[family][0](int(first)), end="")
        return 0
    statuses = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(int(first), int(last)):
            result = compare(folder, family, seed, weaken)
            statuses.append(result.returncode)
            if result.returncode not in (EQUAL, TOO_LARGE):
                print(f"{seed}: {(result.stderr + result.stdout).splitlines()[0]}", flush=True)
    equal, too_large = statuses.count(EQUAL), statuses.count(TOO_LARGE)
    failed = len(statuses) - equal - too_large
    print(f"{equal} passed, {failed} failed, {too_large} too large")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
