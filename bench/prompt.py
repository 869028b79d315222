"""How long the prompt takes to answer, from sending a line to the end of its reply."""

from measure import EXAMPLES, Prompt

TITLE = "The prompt, on Table(200, true)"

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
    with Prompt(symcsp, EXAMPLES / "philosophers.csp") as prompt:
        for action, lines in ACTIONS.items():
            times = sorted(1000 * prompt.send(line).seconds for line in lines)
            rows.append(
                [action, str(len(times)), f"{times[len(times) // 2]:.1f}", f"{times[-1]:.1f}"]
            )
    assert prompt.process.returncode == 0
    return rows
