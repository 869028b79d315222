"""Random networks of many small components, most of whose events are hidden."""

import random

LINKS = 5
HEADER = f"""channel a, b, c
channel get, put : {{0..1}}
channel signal : {{0..{LINKS - 1}}}
channel wire : {{0..{LINKS - 1}}}.{{0..1}}
"""


class Component:
    """Two definitions that call each other, over a few of the links."""

    def __init__(self, chance, name):
        self.chance, self.name = chance, name
        self.has_data = chance.random() < 0.6
        self.links = [
            f"{'wire' if link % 2 else 'signal'}.{link}"
            for link in chance.sample(range(LINKS), chance.randint(1, 3))
        ]
        self.own = chance.sample(["a", "b", "c", "get", "put"], chance.choice([0, 0, 1, 1, 2]))

    def value(self):
        return self.chance.choice(["x", "x", "(1 - x)", "0"] if self.has_data else ["0", "1"])

    def prefix(self, depth):
        event = self.chance.choice(self.links + self.own)
        if event.startswith(("wire", "get", "put")):
            event += self.chance.choice(["?x", f"!{self.value()}"])
        if depth > 0 and self.chance.random() < 0.5:
            return f"{event} -> {self.body(depth - 1)}"
        ending = self.chance.choice(["STOP", "SKIP"] + ["0", "1"] * 8)
        call = f"{self.name}{ending}({self.value()})"
        return f"{event} -> {call if ending.isdigit() else ending}"

    def body(self, depth):
        one, two = self.prefix(depth), self.prefix(0)
        forms = [one] * 4 + [f"({one} [] {two})", f"({one} |~| {two})"]
        if self.has_data:
            forms += [f"(x == 0 & {one} [] x != 0 & {two})"] * 2 + [f"(x == 1 & {one} [] {two})"]
        return self.chance.choice(forms)

    def definitions(self):
        return "".join(f"{self.name}{i}(x) = {self.body(1)}\n" for i in range(2))


def event_set(prefixes):
    return "{| " + ", ".join(sorted(prefixes)) + " |}" if prefixes else "{}"


def parallel(chance, components):
    """The process, and the links that it uses. Most that two sides have in common are shared."""
    if len(components) == 1:
        return f"{components[0].name}0({chance.choice('pp01')})", set(components[0].links)
    cut = chance.randrange(1, len(components))
    left, left_links = parallel(chance, components[:cut])
    right, right_links = parallel(chance, components[cut:])
    shared = [link for link in sorted(left_links & right_links) if chance.random() < 0.7]
    return f"({left} [| {event_set(shared)} |] {right})", left_links | right_links


def script(seed):
    """Defines SYSTEM(p), for p = 0 or 1."""
    chance = random.Random(seed)
    components = [Component(chance, name) for name in "PQRST"[: chance.randint(2, 5)]]
    network, links = parallel(chance, components)
    hidden = [link for link in sorted(links) if chance.random() < 0.85]
    system = chance.choice(
        ["Network(p)"] * 6
        + [
            "get?q -> Network(q)",
            "Network(p) ; c -> SYSTEM(1 - p)",
            "Network(p) [] c -> STOP",
            "Network(p) /\\ c -> SYSTEM(0)",
            "[] q : {0, 1} @ q <= p & Network(q)",
        ]
    )
    return (
        HEADER
        + "".join(component.definitions() for component in components)
        + f"Network(p) = {network} \\ {event_set(hidden)}\n"
        + f"SYSTEM(p) = {system}\n"
    )
