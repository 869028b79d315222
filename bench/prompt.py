"""How long the prompt takes to answer, from sending a line to the end of its reply."""

import subprocess
import time

from measure import EXAMPLES

TITLE = "The prompt, on Table(200, true)"

# Each line is timed, and the reply to `:version` marks the end of its own.
ACTIONS = {
    ":explore": [":explore Table(200, true)"] * 5,
    "a move by its number": [str(7 * i % 50 + 1) for i in range(300)],
    ":back": [":back"] * 300,
    "an event": [f"take.{i}.0" for i in range(1, 100)],
    ":why": [f":why take.{i}.1" for i in range(1, 20)],
    ":state": [":state"] * 5,
    ":moves": [":moves"] * 5,
    ":walk 100": [":walk 100"] * 5,
    ":reload": [":reload"] * 100,
}


def run(symcsp: str) -> list[list[str]]:
    rows = [["Action", "Times", "Median ms", "Slowest ms"]]
    words = [symcsp, str(EXAMPLES / "philosophers.csp")]
    with subprocess.Popen(
        words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as prompt:
        assert prompt.stdin and prompt.stdout
        for action, lines in ACTIONS.items():
            times = []
            for line in lines:
                start = time.perf_counter()
                print(line, ":version", sep="\n", file=prompt.stdin, flush=True)
                next(reply for reply in prompt.stdout if reply.startswith("symcsp "))
                times.append(1000 * (time.perf_counter() - start))
            times.sort()
            rows.append(
                [action, str(len(times)), f"{times[len(times) // 2]:.1f}", f"{times[-1]:.1f}"]
            )
    assert prompt.returncode == 0
    return rows
