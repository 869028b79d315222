"""Small random systems whose runs are worked out here, and the meaning of claims on those runs."""

from collections import namedtuple
from functools import cache
from itertools import product

EVENTS = "abcde"
CHANNELS = f"channel {', '.join(EVENTS)}\nchannel mark : {{0..9}}.{{0..9}}\n"
SKIP, DONE = "SKIP", "DONE"

# `parts` has (component, from, to) for each one that takes part. Terminating has the event None.
Move = namedtuple("Move", "event parts")


def spelled(events):
    return "{" + ", ".join(sorted(events)) + "}"


class System:
    """Automata under a tree of parallel operators, with some events hidden."""

    def __init__(self, rng, size):
        self.automata = [self.random_automaton(rng) for _ in range(size)]
        self.tree = self.random_tree(rng, 0, size)
        self.hidden = {event for event in EVENTS[3:] if rng.random() < 0.5}
        self.start = (0,) * size
        self.moves = {}
        pending = [self.start]
        while pending:
            state = pending.pop()
            if state not in self.moves:
                moves = self.moves_of(self.tree, state)
                self.moves[state] = [(move, self.after(state, move)) for move in moves]
                pending += [target for _, target in self.moves[state]]

    @staticmethod
    def random_automaton(rng):
        count = rng.randint(1, 3)
        targets = [*range(count)] * 5 + [SKIP]
        return [
            [*dict.fromkeys((rng.choice(EVENTS), rng.choice(targets)) for _ in range(width))]
            for width in rng.choices([0, 1, 2, 3], [1, 10, 10, 2], k=count)
        ]

    def random_tree(self, rng, first, end):
        if end - first == 1:
            return first
        middle = rng.randint(first + 1, end - 1)
        shared = {event for event in EVENTS if rng.random() < 0.3}
        return self.random_tree(rng, first, middle), shared, self.random_tree(rng, middle, end)

    def moves_of(self, tree, state):
        if isinstance(tree, int):
            at = state[tree]
            arcs = {SKIP: [(None, DONE)], DONE: []}.get(at)
            arcs = self.automata[tree][at] if arcs is None else arcs
            return [Move(event, ((tree, at, to),)) for event, to in arcs]
        left, shared, right = self.moves_of(tree[0], state), tree[1], self.moves_of(tree[2], state)
        return [move for move in left + right if move.event not in shared] + [
            Move(one.event, one.parts + other.parts)
            for one, other in product(left, right)
            if one.event == other.event and one.event in shared
        ]

    @staticmethod
    def after(state, move):
        targets = {component: to for component, _, to in move.parts}
        return tuple(targets.get(component, at) for component, at in enumerate(state))

    def definitions(self):
        """Each state offers a mark of its own, which never occurs, so that no two are alike."""
        lines = []
        for number, automaton in enumerate(self.automata):
            for at, arcs in enumerate(automaton):
                choices = [f"{e} -> {to if to == SKIP else f'C{number}({to})'}" for e, to in arcs]
                choices.append(f"mark.{number}.{at} -> STOP")
                lines.append(f"C{number}({at}) = {' [] '.join(choices)}\n")
        return CHANNELS + "".join(lines)

    def process(self, wrap="{}"):
        """`wrap` stands around each parallel composition."""

        def text(tree):
            if isinstance(tree, int):
                return f"C{tree}(0)"
            shared = f"union({{| mark |}}, {spelled(tree[1])})"
            return wrap.format(f"({text(tree[0])} [| {shared} |] {text(tree[2])})")

        return f"({text(self.tree)} \\ {spelled(self.hidden)})"

    def word(self, moves):
        return "".join(m.event for m in moves if m.event and m.event not in self.hidden)

    def paths(self, length):
        """All up to that length, each as its states and its moves."""
        pending = [((self.start,), ())]
        while pending:
            states, moves = pending.pop()
            yield states, moves
            if len(moves) < length:
                for move, to in self.moves[states[-1]]:
                    pending.append((states + (to,), moves + (move,)))

    def walk(self, rng, length):
        """One path. It favours a few moves, or else it would hardly ever neglect the others."""
        weights = {}
        states, moves = (self.start,), ()
        while len(moves) < length and (options := self.moves[states[-1]]):
            odds = [weights.setdefault(move, rng.choice([1, 50])) for move, _ in options]
            move, to = rng.choices(options, odds)[0]
            states, moves = states + (to,), moves + (move,)
        return states, moves

    def runs(self, rng):
        """Maximal runs as (stem, cycle, the cycle's states): all short ones, and some long ones."""
        width = max(map(len, self.moves.values()))
        length = max(n for n in range(1, 9) if width**n <= 1000)
        walks = [self.walk(rng, rng.randint(6, 24)) for _ in range(100)]
        for states, moves in [*self.paths(length), *walks]:
            if not self.moves[states[-1]]:
                yield moves, (), ()
            for start, state in enumerate(states[:-1]):
                if state == states[-1]:
                    yield moves[:start], moves[start:], states[start:]

    def is_fair(self, cycle, states, non_blocking):
        disturbed = {
            component
            for move in cycle
            for component, at, to in move.parts
            if move.event not in non_blocking or at != to
        }
        return all(
            move in cycle or any(part[0] in disturbed for part in move.parts)
            for state in states
            for move, _ in self.moves[state]
        )

    def reachable(self, start):
        seen, pending = set(), [start]
        while pending:
            if (state := pending.pop()) not in seen:
                seen.add(state)
                pending += [to for _, to in self.moves[state]]
        return seen

    def stuck(self, state, ignored):
        able = {
            part[0]
            for later in self.reachable(state)
            for move, _ in self.moves[later]
            if move.event not in ignored
            for part in move.parts
        }
        return {c for c, at in enumerate(state) if at != DONE and c not in able}

    def bound(self, counted, requests, responses):
        """None if there is none. A wait that counts more events than there are states repeats."""
        waiting = {
            to
            for moves in self.moves.values()
            for move, to in moves
            if self.word([move]) in requests
        }
        for count in range(len(self.moves) + 1):
            seen, later = set(), set()
            while waiting:
                seen.add(state := waiting.pop())
                for move, to in self.moves[state]:
                    if (shown := self.word([move])) not in responses:
                        (later if shown in counted else waiting).add(to)
                waiting -= seen
            if not (waiting := later):
                return count
        return None

    def follow(self, start, steps):
        """Yields each path, as its states and its moves, that fits the steps of a JSON report."""
        if not steps or steps[0]["event"] == "tick":
            if not steps or set(start) <= {SKIP, DONE}:
                yield ((DONE,) * len(start) if steps else start,), ()
            return
        step = steps[0]
        event = step.get("hidden") if step["event"] == "tau" else step["event"]
        components = sorted(component_number(part) for part in step["components"])
        for move, to in self.moves[start]:
            fits = move.event == event and [part[0] for part in move.parts] == components
            if fits and bool(self.word([move])) == (step["event"] != "tau"):
                for states, moves in self.follow(to, steps[1:]):
                    yield (start, *states), (move, *moves)


def component_number(component):
    return int(component["name"][1])


def random_formula(rng, depth):
    if depth == 0 or rng.random() < 0.1:
        return rng.choice([*"aaaabbbbccd", "ab", "true", "false"])
    operator = rng.choice(["not", "X", "F", "F", "G", "G", "&", "or", "=>", "U", "W", "R"])
    arity = 1 if operator in ("not", "X", "F", "G") else 2
    return (operator, *(random_formula(rng, depth - 1) for _ in range(arity)))


def formula_text(formula):
    if isinstance(formula, str):
        return formula if formula in ("true", "false") else f"[{', '.join(formula)}]"
    operator, *operands = formula[0], *map(formula_text, formula[1:])
    if len(operands) == 1:
        return f"{operator} {operands[0]}"
    return f"({operands[0]} {operator} {operands[1]})"


def holds(formula, stem, cycle):
    """Of the word with that cycle of events; with none, it goes on with eventless positions."""
    word = stem + (cycle or "-")

    def onward(at):
        return [*range(at, len(word)), *range(len(stem), at)]

    @cache
    def value(part, at):
        match part:
            case "true" | "false":
                return part == "true"
            case str():
                return word[at] in part
            case "not", p:
                return not value(p, at)
            case "X", p:
                return value(p, at + 1 if at + 1 < len(word) else len(stem))
            case "F" | "G" as operator, p:
                return (any if operator == "F" else all)(value(p, i) for i in onward(at))
            case "&", p, q:
                return value(p, at) and value(q, at)
            case "or", p, q:
                return value(p, at) or value(q, at)
            case "=>", p, q:
                return not value(p, at) or value(q, at)
            case "R", p, q:
                decisive = (i for i in onward(at) if value(p, i) or not value(q, i))
                return next((value(q, i) for i in decisive), True)
            case operator, p, q:
                decisive = (i for i in onward(at) if value(q, i) or not value(p, i))
                return next((value(q, i) for i in decisive), operator == "W")

    return value(formula, 0)


def random_pattern(rng, depth):
    if depth == 0:
        return rng.choice([*"aabbcd", "ab", "^a", "^bc", "."])
    operator = rng.choice("    ||**+?")
    arity = 2 if operator in " |" else 1
    return (operator, *(random_pattern(rng, rng.randrange(depth)) for _ in range(arity)))


def pattern_text(pattern):
    if isinstance(pattern, str):
        return pattern if pattern == "." else f"[{', '.join(pattern).replace('^, ', '^')}]"
    operator, *operands = pattern[0], *map(pattern_text, pattern[1:])
    return f"({operator.join(operands)})" if len(operands) == 2 else operands[0] + operator


def breaks(kind, pattern, trace):
    """Whether this very trace is one that :[never] or :[always] rules out."""
    alphabet = set(pattern_text(pattern)) & set(EVENTS)
    word = [event for event in trace if event in alphabet]
    beyond = len(word) + 1  # where any match ends that needs more events than the word has

    def ends(part, starts):
        match part:
            case str():
                letters = alphabet - set(part) if part[0] in "^." else set(part)
                fitting = (at for at in starts if letters and letters.issuperset(word[at : at + 1]))
                return {min(at + 1, beyond) for at in fitting}
            case " ", p, q:
                return ends(q, ends(p, starts))
            case "|", p, q:
                return ends(p, starts) | ends(q, starts)
            case "?", p:
                return starts | ends(p, starts)
            case "+", p:
                return ends(("*", p), ends(p, starts))
            case "*", p:
                more = starts | ends(p, starts)
                return starts if more == starts else ends(part, more)

    reached = ends(pattern, {0})
    return len(word) in reached if kind == "never" else not reached & {len(word), beyond}
