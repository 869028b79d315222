"""Random threads over shared variables, some of whose accesses a lock keeps apart."""

import random

HEADER = """channel a, b, c
channel show : {0..1}
channel get, set : {0..2}.{0..1}.{0..1}
channel claim, release : {0..2}

Cell(v, x) = get?_!v!x -> Cell(v, x) [] set?_!v?y -> Cell(v, y)
Lock = claim?i -> release.i -> Lock
Access = {| get, set, claim, release |}
"""


def access(chance, me, then):
    """One statement of a thread that holds `x`, followed by the process `then`."""
    cell = chance.randint(0, 1)
    read, write = f"get.{me}.{cell}", f"set.{me}.{cell}"
    other = chance.choice(["a", f"{write}!1"])
    return chance.choice([
        f"{read}?x -> {then}",
        f"{read}?x -> show!x -> {then}",
        f"{read}?x -> (if x == 0 then {then} else {other} -> {then})",
        f"{read}.{chance.randint(0, 1)} -> {then}",
        f"{write}!{chance.choice(['0', '1', 'x', '(1 - x)'])} -> {then}",
        f"{write}!(1 - x) -> {then}",
        f"{chance.choice('abc')} -> {then}",
        f"({read}.1 -> {then} [] {other} -> {then})",
    ])  # fmt: skip


def thread(chance, me):
    count = chance.randint(1, 3)
    lines = []
    for step in range(count):
        body = f"T{me}{(step + 1) % count}(x)"
        if step == count - 1 and chance.random() < 0.3:
            body = chance.choice(["STOP", "SKIP"])
        is_locked = chance.random() < 0.6
        if is_locked:
            body = f"release.{me} -> {body}"
        for _ in range(chance.randint(1, 2)):
            body = access(chance, me, body)
        if is_locked:
            body = f"claim.{me} -> {body}"
        if step == 0 and chance.random() < 0.8:
            body = f"{'abc'[me]} -> {body}"
        lines.append(f"T{me}{step}(x) = {body}\n")
    return "".join(lines)


def script(seed):
    """Defines SYSTEM(p), for p = 0 or 1."""
    chance = random.Random(seed)
    threads = range(chance.choice([2, 2, 3]))
    starts = " ||| ".join(f"T{me}0({chance.choice('p01')})" for me in threads)
    return (
        HEADER
        + "".join(thread(chance, me) for me in threads)
        + f"SYSTEM(p) = (({starts}) [| Access |] (Cell(0, p) ||| Cell(1, 0) ||| Lock)) \\ Access\n"
    )
