"""Random scripts that are full of what the reduction laws look for, and of near misses.

`script(seed)` defines SYSTEM(p), which is finite and meets no evaluation error for p in 0..2.
`python3 tempting.py SEED` prints it.
"""

import random
import sys

DECLARATIONS = """\
channel a, b, e, h, k
channel c, d, m, n : {0..2}
"""
HIDDEN = "{| h, k, m, n |}"


class Machine:
    """A few states over two small integers and a sequence of at most two."""

    def __init__(self, chance, name):
        self.chance = chance
        self.names = [f"{name}{i}" for i in range(chance.randint(2, 5))]
        self.has_data = chance.random() < 0.85
        self.bodies = []

    def pick(self, *options):
        return self.chance.choice(options)

    def value(self, names):
        u, v = self.chance.choice(names), self.chance.choice(names)
        return self.pick(u, u, u, "0", "1", f"2 - {u}", f"({u} + 1) % 3", f"({u} + {v}) % 3",
                         f"{u} * {v} % 3", f"(if {u} < {v} then {v} else 1)")  # fmt: skip

    def condition(self, names):
        u, v = self.chance.choice(names), self.chance.choice(names)
        bound = self.chance.randint(0, 2)
        return self.pick(f"{u} == {bound}", f"{u} > {bound}", f"{u} < {bound}", f"{u} != {v}",
                         f"{u} <= {v}", "null(s)", f"{u} > 0 and 2 / {u} == 1",
                         f"#s > 0 and head(s) == {bound}", f"{u} == 0 or {v} == 2")  # fmt: skip

    def call(self, names=("x", "y"), name=None, x=None, s=None):
        name = name or self.chance.choice(self.names)
        if not self.has_data:
            return name
        x = x or self.pick("x", names[-1], self.value(names))
        y = self.pick("y", "y", "x", self.value(names))
        return f"{name}({x}, {y}, {s or self.pick('s', 's', 's', '<>', f'<{names[-1]}>')})"

    def unchanged(self, name):
        return f"{name}(x, y, s)" if self.has_data else name

    def after(self, names):
        """What follows an event."""
        roll = self.chance.random()
        if roll < 0.08:
            return self.pick("SKIP", "SKIP", "STOP")
        if roll < 0.3:
            return self.pick("h -> ", "k -> ") * self.chance.randint(1, 6) + self.call(names)
        if roll < 0.4:
            return f"({self.call(names)} |~| {self.call(names)})"
        if roll < 0.5 and self.has_data:
            return f"(if {self.condition(names)} then {self.call(names)} else {self.call(names)})"
        return self.call(names)

    def move(self, hidden):
        plain, carrying = ("hk", "mn") if hidden else ("abe", "cd")
        roll = self.chance.random()
        if roll < 0.5 or not self.has_data:
            return f"{self.chance.choice(plain)} -> {self.after(('x', 'y'))}"
        channel = self.chance.choice(carrying)
        if roll < 0.75:
            return f"{channel}!({self.value(('x', 'y'))}) -> {self.after(('x', 'y'))}"
        limit = self.pick("", "", ":{0, 1}", ":{0..x}", ":{1..y}")
        return f"{channel}?z{limit} -> {self.after(('x', 'y', 'z'))}"

    def any_move(self):
        return self.move(self.chance.random() < 0.4)

    def guard(self):
        return f"({self.condition(('x', 'y'))})" if self.has_data else "true"

    def mixed(self, _):
        guards = [self.pick("", f"{self.guard()} & ") for _ in range(self.chance.randint(1, 3))]
        return [guard + self.any_move() for guard in guards]

    def exclusive(self, _):
        guard = self.guard()
        return [f"{guard} & {self.move(True)}", f"not {guard} & {self.any_move()}"]

    def overlapping(self, _):
        return [f"{self.guard()} & {self.move(True)}", f"{self.guard()} & {self.any_move()}"]

    def same_event(self, _):
        event, name = self.pick("a", "h"), self.chance.choice(self.names)
        first = self.call(name=name)
        second = self.pick(first, self.call(name=name))
        return [f"{self.guard()} & {event} -> {target}" for target in (first, second)]

    def idling(self, _):
        return [f"h -> {self.unchanged(self.chance.choice(self.names))}", self.any_move()]

    def diamond(self, _):
        first, event = self.call(), self.pick("a", "b", "k")
        second = self.pick(first, first, self.call())
        return [f"h -> {event} -> {first}", f"{event} -> h -> {second}"]

    def ending(self, _):
        return [self.pick("SKIP", f"{self.guard()} & SKIP", "h -> SKIP"), self.any_move()]

    def counting(self, name):
        leave = self.pick("x == 2", "x == 2", "x > 0")
        return [f"x < 2 & h -> {self.call(name=name, x='x + 1')}", f"{leave} & {self.any_move()}"]

    def queueing(self, name):
        take, give = self.pick("c", "m"), self.pick("d", "n")
        return [
            f"#s < 2 & {take}?z -> {self.call(s='s ^ <z>')}",
            f"#s > 0 & {give}!head(s) -> {self.call(name=name, x='head(s)', s='tail(s)')}",
        ]

    def partial(self, _):
        guard, test = self.pick(("x > 0", "2 / x == 1"), ("not null(s)", "head(s) > y"))
        choice = f"({test} & {self.move(True)} [] not ({test}) & {self.any_move()})"
        return [f"{guard} & {self.pick('a', 'h')} -> {choice}", self.any_move()]

    def body(self, name):
        if self.bodies and self.chance.random() < 0.2:
            return self.chance.choice(self.bodies)
        shapes = [self.mixed, self.mixed, self.exclusive, self.overlapping, self.same_event,
                  self.idling, self.diamond, self.ending]  # fmt: skip
        if self.has_data:
            shapes += [self.counting, self.queueing, self.partial]
        self.bodies.append("\n  [] ".join(self.chance.choice(shapes)(name)))
        return self.bodies[-1]

    def definitions(self):
        lines = []
        for name in self.names:
            parameters = self.pick("(x, y, s)", "(x, y, s)", "(y, x, s)") if self.has_data else ""
            lines.append(f"{name}{parameters} = {self.body(name)}\n")
        return "".join(lines)

    def start(self):
        if not self.has_data:
            return self.names[0]
        return f"{self.names[0]}({self.pick('p', 'p', '0')}, {self.pick('p', '0', '1')}, <>)"


def script(seed):
    chance = random.Random(seed)
    one, other = Machine(chance, "P"), Machine(chance, "Q")
    p, q = one.start(), other.start()
    alone = chance.random() < 0.5
    system = p if alone else chance.choice([
        f"{p} [| {{| k, m |}} |] {q}",
        f"{p} [| {{| a, c, k |}} |] {q}",
        f"{p} [| {{| a, b, c, d, k, m, n |}} |] {q}",
        f"{p} ||| e -> h -> SKIP",
        f"({p} [| {{k}} |] k -> a -> SKIP) ; {q}",
        f"({p} [| {{| m |}} |] m!p -> SKIP) [] b -> {q}",
        f"{p} /\\ e -> {q}",
    ])  # fmt: skip
    definitions = one.definitions() + ("" if alone else other.definitions())
    return f"{DECLARATIONS}{definitions}SYSTEM(p) = ({system}) \\ {HIDDEN}\n"


if __name__ == "__main__":
    print(script(int(sys.argv[1])), end="")
