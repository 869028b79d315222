"""Claims about random systems, against their direct evaluation in runs.py."""

import json
import os
import random
from collections import Counter

import runs
from runs import System, spelled
from support import SANITIZED, ProgramTest, symcsp

FIRST_SEED = int(os.environ.get("SYMCSP_FIRST_SEED", 0))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("SYMCSP_SEEDS", 6 if SANITIZED else 30)))

# The search reduces nothing until it has seen some hundreds of states, so this comes first.
DETOUR = """
channel wait
Wait(n) = if n == 0 then SKIP else wait -> Wait(n - 1)
Detour = (Wait(15) ||| Wait(15)) \\ {wait}
"""


def some_events(rng):
    return set(rng.sample(runs.EVENTS, rng.randint(1, 3)))


def random_liveness(rng):
    p, q = (runs.random_formula(rng, rng.randint(0, 1)) for _ in range(2))
    responses = [("F", q), ("X", ("U", p, q))]
    usual = [("G", ("F", p)), ("F", p), *(("G", ("=>", p, response)) for response in responses)]
    return rng.choice(usual) if rng.random() < 0.5 else runs.random_formula(rng, 3)


def random_counter(rng, name):
    """Its variable stays within 0..n."""
    changes = [("x < n", "x + 1"), *[("x > 0", "x - 1")] * 2, ("x == 0", "n"), ("x != 2", "x")]
    lines = []
    for at in range(2):
        choices = [
            f"{guard} & {rng.choice(runs.EVENTS)} -> {name}{rng.randrange(2)}(n, {value})"
            for guard, value in rng.sample(changes, rng.randint(1, 3))
        ]
        lines.append(f"{name}{at}(n, x) = {' [] '.join(choices)}")
    return "\n".join(lines)


def ltl_claim(formula, non_blocking):
    """`non_blocking` is None for a claim about all runs."""
    text = f'|= LTL: "{runs.formula_text(formula)}"'
    text += "" if non_blocking is None else " :[fair]"
    return text + (f" :[non blocking]: {spelled(non_blocking)}" if non_blocking else "")


def random_patterns(rng, count):
    patterns = (runs.random_pattern(rng, 4) for _ in range(count))
    named = [p for p in patterns if set(runs.pattern_text(p)) & set(runs.EVENTS)]
    return [
        *(("never", (" ", ("*", "."), p) if rng.random() < 0.5 else p) for p in named),
        *(("always", ("*", p) if rng.random() < 0.7 else p) for p in named),
    ]


def pattern_claim(kind, pattern):
    return f':[{kind}]: "{runs.pattern_text(pattern)}"'


class Laws(ProgramTest):
    def setUp(self):
        super().setUp()
        self.tally = Counter()

    def systems(self, seeds=SEEDS):
        for seed in seeds:
            rng = random.Random(seed)
            yield rng, System(rng, rng.randint(2, 3)), f"seed {seed}"

    def results(self, system, claims, *options, process=None, engine="explicit"):
        pragmas = "".join(f"{{-# assert P {claim} #-}}\n" for claim in claims)
        text = f"{system.definitions()}{DETOUR}P = {process or system.process()}\n{pragmas}"
        result = symcsp("check", self.script(text), "--format=json", f"--engine={engine}", *options)
        self.assertIn(result.returncode, (0, 1, 3), text + result.stdout + result.stderr)
        results = json.loads(result.stdout)["results"]
        self.tally.update(result["verdict"] for result in results)
        if engine == "explicit":
            self.assertEqual([r["reason"] for r in results if "reason" in r], [], text)
        return results

    def assert_both_verdicts_are_common(self):
        self.assertGreater(min(self.tally["pass"], self.tally["fail"]), self.tally.total() / 20)

    def shown_runs(self, system, example):
        """The maximal runs of the system that fit a counterexample."""
        for states, stem in system.follow(system.start, example["steps"]):
            for loop, cycle in system.follow(states[-1], example.get("cycle_steps", [])):
                if loop[0] == loop[-1] and (cycle or not system.moves[loop[0]]):
                    yield stem, cycle, loop

    def test_formulas(self):
        for rng, system, seed in self.systems():
            all_runs = list(system.runs(rng))
            formulas = [random_liveness(rng) for _ in range(12)]
            for free in None, set(), some_events(rng):

                def words(candidates):
                    return {
                        (system.word(stem), system.word(cycle))
                        for stem, cycle, states in candidates
                        if free is None or system.is_fair(cycle, states, free)
                    }

                known = sorted(words(all_runs))
                results = self.results(system, [ltl_claim(f, free) for f in formulas])
                for formula, result in zip(formulas, results, strict=True):
                    with self.subTest(seed, claim=result["assertion"]):
                        if result["verdict"] == "pass":
                            self.assertEqual([w for w in known if not runs.holds(formula, *w)], [])
                            continue
                        example = result["counterexample"]
                        self.assertEqual(example["kind"], "run")
                        (word,) = words(self.shown_runs(system, example))
                        self.assertFalse(runs.holds(formula, *word))
        self.assert_both_verdicts_are_common()

    def test_formulas_on_single_runs_with_reduction(self):
        for rng, system, seed in self.systems(SEEDS[::3]):
            stem, cycle = ("".join(rng.choices("aabbcee", k=rng.randint(0, 4))) for _ in range(2))
            ending = rng.choice(["STOP", "SKIP", "DIV"])
            loop = " -> ".join([*cycle, "Loop" if cycle else ending])
            process = f"let Loop = {loop} within Detour ; {' -> '.join([*stem, 'Loop'])}"
            formulas = [runs.random_formula(rng, rng.randint(2, 5)) for _ in range(30)]
            results = self.results(system, [ltl_claim(f, None) for f in formulas], process=process)
            for formula, result in zip(formulas, results, strict=True):
                with self.subTest(seed, process=process, claim=result["assertion"]):
                    self.assertEqual(result["verdict"] == "pass", runs.holds(formula, stem, cycle))
        self.assert_both_verdicts_are_common()

    def test_patterns(self):
        for rng, system, seed in self.systems():
            walks = [system.walk(rng, 12) for _ in range(20)]
            words = {system.word(moves) for _, moves in [*system.paths(4), *walks]}
            traces = {word[:end] for word in words for end in range(len(word) + 1)}
            claims = random_patterns(rng, 6)
            results = self.results(system, [pattern_claim(*claim) for claim in claims])
            for claim, result in zip(claims, results, strict=True):
                with self.subTest(seed, claim=result["assertion"]):
                    shortest = float("inf")
                    if example := result.get("counterexample"):
                        self.assertTrue(any(system.follow(system.start, example["steps"])))
                        self.assertTrue(runs.breaks(*claim, example["trace"]))
                        shortest = len(example["trace"])
                    shorter = (trace for trace in traces if len(trace) < shortest)
                    self.assertEqual([t for t in shorter if runs.breaks(*claim, t)], [])
        self.assert_both_verdicts_are_common()

    def test_stuck_components(self):
        for rng, system, seed in self.systems():
            ignored = [set(), some_events(rng)]
            results = self.results(system, [f":[never stuck]: {spelled(s)}" for s in ignored])
            for events, result in zip(ignored, results, strict=True):
                with self.subTest(seed, claim=result["assertion"]):
                    is_stuck = any(system.stuck(state, events) for state in system.moves)
                    self.assertEqual(result["verdict"], "fail" if is_stuck else "pass")
                    if example := result.get("counterexample"):
                        paths = system.follow(system.start, example["steps"])
                        self.assertIn(
                            set(map(runs.component_number, example["starved"])),
                            [system.stuck(states[-1], events) for states, _ in paths],
                        )

    def test_bounds(self):
        for rng, system, seed in self.systems():
            counted, requests, responses = sets = [some_events(rng) for _ in range(3)]
            options = [f"--{o}={spelled(s)}" for o, s in zip(("count", "from", "to"), sets)]
            path = self.script(system.definitions())
            with self.subTest(seed, options=options):
                words = ["bound", path, system.process(), "--format=json", *options]
                found = json.loads(self.run_program(*words).stdout)
                self.assertEqual(found["bound"], system.bound(*sets))
                steps = found["request_steps"] + found["wait_steps"] + found["cycle_steps"]
                self.assertTrue(any(system.follow(system.start, steps)))
                wait = found["wait"][: -1 if found["answered"] else None]
                self.assertLessEqual(set(found["request"][-1:]), requests)
                self.assertFalse(responses & {*wait, *found["cycle"]})
                if found["bound"] is None:
                    self.assertTrue(counted & set(found["cycle"]))
                else:
                    self.assertEqual(sum(event in counted for event in wait), found["bound"])

    def test_the_symbolic_engine_agrees(self):
        for rng, system, seed in self.systems(SEEDS[::3]):
            claims = [ltl_claim(random_liveness(rng), None) for _ in range(6)]
            claims += [pattern_claim(*claim) for claim in random_patterns(rng, 2)]
            searched = self.results(system, claims)
            for known, result in zip(searched, self.results(system, claims, engine="symbolic")):
                with self.subTest(seed, claim=result["assertion"]):
                    self.assertIn(result["verdict"], (known["verdict"], "unknown"))
        self.assertLess(self.tally["unknown"], self.tally.total() / 10)

    def test_what_is_proved_for_all_values_holds_of_each(self):
        for rng, system, seed in self.systems(SEEDS[::6]):
            counters = f"{random_counter(rng, 'A')}\n{random_counter(rng, 'B')}"
            network = f"(A0(n, n) [| {{{rng.choice(runs.EVENTS)}}} |] B0(n, 0)) \\ {{e}}"
            definitions = f"STOP\n{counters}\nQ(n) = {network}"
            claims = [ltl_claim(random_liveness(rng), None) for _ in range(3)]
            claims += [pattern_claim(*claim) for claim in random_patterns(rng, 1)]

            def verdicts(size, where, engine):
                given = [f"--assert=Q({size}) {claim}{where}" for claim in claims]
                results = self.results(system, [], *given, process=definitions, engine=engine)
                return [result["verdict"] for result in results]

            proved = verdicts("N", " :[where]: N >= 0", "symbolic")
            for size in range(4):
                for claim, general, verdict in zip(claims, proved, verdicts(size, "", "explicit")):
                    with self.subTest(seed, claim=claim, size=size):
                        self.assertNotEqual((general, verdict), ("pass", "fail"))
            self.tally["proved"] += proved.count("pass")
        self.assertGreater(self.tally["proved"], 0)

    def test_reduction_threads_and_nesting_change_no_verdict(self):
        for rng, system, seed in self.systems(SEEDS[::3]):
            fairness = [None, None, set(), some_events(rng)] * 3
            claims = [ltl_claim(random_liveness(rng), free) for free in fairness]
            claims += [pattern_claim(*claim) for claim in random_patterns(rng, 2)]
            claims += [":[never stuck]"]

            def verdicts(process, *options):
                results = self.results(system, claims, *options, process=process)
                return {result["assertion"]: result["verdict"] for result in results}

            expected = verdicts(system.process(), "--no-reduce", "--threads=1")
            for process, threads in (
                (f"Detour ; {system.process()}", 1),
                (system.process("(SKIP ; {})"), 3),
                (system.process("({} ; SKIP)"), 2),
            ):
                with self.subTest(seed, process=process):
                    self.assertEqual(verdicts(process, f"--threads={threads}"), expected)
        self.assert_both_verdicts_are_common()
