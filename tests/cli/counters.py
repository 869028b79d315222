"""Seeded random scripts whose processes compute on parameters, counters and queues."""

import random
import re

HEADER = """channel a, b, t, u
channel c, d : {0..3}
channel o : Int
"""
WHERE = ":[where]: -1 <= M and M <= 3 and 0 <= N and N <= 2"


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.is_risky = self.random.random() < 0.4

    def pick(self, *choices):
        return self.random.choice(choices)

    def number(self, names):
        x, y = self.random.choice(names), self.random.choice(names)
        if self.is_risky and self.random.random() < 0.08:
            return self.pick(f"{x} / {y}", f"{x} % ({y} + 1)", "head(s)")
        return self.pick(x, x, f"{x} - 1", f"({x} + 1) % 4", f"({x} + {y}) % 3", "0", "2", "#s")

    def test(self, names):
        x, y = self.random.choice(names), self.random.choice(names)
        plain = self.pick(
            f"{x} > 0", f"{x} <= 0", f"{x} != {y}", f"{x} < {y}", f"{x} % 2 == 0", f"{x} >= 0",
            "null(s)", f"{self.number(names)} < 3",
        )  # fmt: skip
        return plain if self.random.random() < 0.8 else f"({plain} or {self.test(names)})"

    def branch(self, calls, events):
        names, guards, queue = ["x", "y"], [], "s"
        if self.random.random() < 0.6:
            guards.append(self.test(names))
        event = self.random.choice(events)
        if event == "c?z":
            names = names + ["z"]
        elif event == "d!":
            event += f"({self.number(names)})" if self.is_risky else f"({self.pick(*names)} % 4)"
        elif event == "o!":
            event += f"({self.number(names)})"
        if self.random.random() < 0.2:
            guards.append("#s < 2")
            queue = f"s ^ <{self.pick(*names)}>"
        elif self.random.random() < 0.25:
            guards += [] if self.is_risky and self.random.random() < 0.2 else ["not null(s)"]
            event, queue = self.pick(event, "o!head(s)") if "?" not in event else event, "tail(s)"
        values = [self.pick(name, self.number(names)) for name in "xy"]
        guards += [f"{value[0]} > -2" for value in values if value in ("x - 1", "y - 1")]
        target = f"{self.random.choice(calls)}({values[0]}, {values[1]}, {queue})"
        if self.random.random() < 0.2:
            other = self.pick("STOP", "SKIP", f"{self.random.choice(calls)}(y, x, s)")
            target = self.pick(
                f"({target} |~| {other})", f"(if {self.test(names)} then {target} else {other})"
            )
        return "".join(f"{guard} & " for guard in guards) + f"{event} -> {target}"

    def family(self, letter, events):
        calls = [f"{letter}{i}" for i in range(self.pick(1, 2, 2, 3))]
        return {
            call: [self.branch(calls, events) for _ in range(self.pick(1, 2, 3))] for call in calls
        }

    def near_copy(self, family):
        copy = {
            name.replace("P", "R"): [re.sub(r"P(?=\d)", "R", branch) for branch in branches]
            for name, branches in family.items()
        }
        branches = copy[self.random.choice(sorted(copy))]
        extra = self.branch(sorted(copy), ["a", "b", "t", "c?z", "o!"])
        self.pick(
            lambda: branches.append(extra),
            lambda: branches.append(f"({extra}) |~| STOP"),
            lambda: branches.__setitem__(0, f"({branches[0]}) |~| ({extra})"),
            lambda: branches.__setitem__(0, branches[0].replace("> 0", ">= 0")),
        )()
        return copy

    def script(self):
        first = self.family("P", ["a", "b", "t", "t", "c?z", "d!", "o!"])
        second = self.family("Q", ["a", "u", "t", "c?z", "d?z"])
        lines = [
            f"{name}(x, y, s) = " + " [] ".join(f"({branch})" for branch in branches)
            for name, branches in (first | second | self.near_copy(first)).items()
        ]
        shape = self.pick(
            "%s",
            "%s \\ {t}",
            "%s \\ {| t, c, b |}",
            "(%s [| {| t, d |} |] Q0(N, 1, <>)) \\ {| t, d |}",
            "(%s [| {| a |} |] Q0(0, M, <>)) \\ {u}",
        )
        one, other = (f"({shape % f'{letter}0(M, N, <>)'})" for letter in "PR")
        claims = [
            f"{one} :[deadlock free [F]]",
            f"{one} :[deadlock free]",
            f"{one} :[divergence free]",
            f"{one} :[invariant]: P0(x, y, s) => {self.test(['x', 'y'])} or x <= 3",
            f"{one} :[invariant]: count({{b}}) <= count({{| a, c |}}) + {self.pick(1, 2, 'M + 1')}",
            *(f"{other} [{model}= {one}" for model in ("T", "F", "FD")),
            f"{one} [{self.pick('T', 'F', 'FD')}= {other}",
        ]
        lines += [f"{{-# assert {claim} {WHERE} #-}}" for claim in claims]
        return HEADER + "\n".join(lines) + "\n"


def script(seed):
    return Writer(seed).script()
