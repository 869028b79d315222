"""The explicit engine: its verdicts, its counts and its limits."""

import csv
import json
import re
import unittest
from collections import defaultdict

import networks
import sharing
import tempting
import twins
import urgent
from support import CORPUS, MODELS, ROOT, SANITIZED, ProgramTest, needs_shared, symcsp

EXAMPLES = ROOT / "csp"


def search(path, *options, claims=()):
    given = [word for claim in claims for word in ("--assert", claim)]
    run = symcsp("check", "--engine", "explicit", "--format", "json", path, *options, *given)
    assert run.stdout, run.stderr
    return json.loads(run.stdout)["results"]


def outcome(result):
    """What no reduction and no thread may change: the verdict, and the length of its trace."""
    return result["verdict"], len(result.get("counterexample", {}).get("trace", []))


class Counts(ProgramTest):
    def size(self, path, process, *options):
        (result,) = search(path, *options, claims=[f"{process} :[deadlock free [F]]"])
        self.assertEqual(result["verdict"], "pass", result)
        return result["states"], result["transitions"]

    def test_the_calculator_has_the_sizes_that_other_tools_find(self):
        for options, size in (
            (["--concrete", "--no-reduce"], (105, 160)),
            (["--minimise"], (43, 68)),
        ):
            run = self.run_program(
                "graph", EXAMPLES / "calculator.csp", "OnBits(3)", "--format", "json", *options
            )
            graph = json.loads(run.stdout)
            self.assertEqual((len(graph["states"]), len(graph["transitions"])), size)

    def test_no_behaviour_is_counted_twice(self):
        for n in (2, 3, 7, 10):
            for threads in ("1", "2"):
                options = ("--no-reduce", "--threads", threads)
                states, _ = self.size(EXAMPLES / "pipeline.csp", f"Pipeline({n})", *options)
                self.assertEqual(states, 3**n)
                states, _ = self.size(EXAMPLES / "scheduler.csp", f"Scheduler({n})", *options)
                self.assertEqual(states, 3 * n * 2 ** (n - 1))

    def test_a_shared_cell_with_too_many_steps_to_be_flat(self):
        path = self.script(
            "channel get, put : {0..23}\nchannel wipe\n"
            "Cell(v) = get!v -> Cell(v) [] put?w -> Cell(w) [] wipe -> Cell(0) [] wipe -> Cell(1)\n"
            "User = get?v -> put!(v + 1) % 24 -> User [] wipe -> User\n"
            "System = (User [| {wipe} |] User) [| Events |] Cell(0)\n"
        )
        seen, todo, transitions = {(0, None, None)}, [(0, None, None)], 0
        for cell, *users in todo:
            targets = [(0, None, None), (1, None, None)] if users == [None, None] else []
            for i, held in enumerate(users):
                value, now = (cell, cell) if held is None else ((held + 1) % 24, None)
                targets.append((value, *users[:i], now, *users[i + 1 :]))
            transitions += len(targets)
            todo += set(targets) - seen
            seen.update(targets)
        self.assertEqual(self.size(path, "System", "--no-reduce"), (len(seen), transitions))

    def test_a_state_is_one_however_its_calls_reach_it(self):
        path = self.script(
            "channel up, skip, far\nchannel pick : {0..2}\n"
            "Down(k, n) = if k == 0 then Count(n) else Down(k - 1, n)\n"
            "twice(n) = 2 * n % 50\n"
            "Count(n) = up -> Count((n + 1) % 50) [] skip -> Count(twice(n))\n"
            "  [] far -> Down(n, n) [] pick?k -> Down(k, (n + k) % 50)\n"
        )
        self.assertEqual(self.size(path, "Count(0)", "--no-reduce"), (50, 50 * 6))

    def test_threads_share_a_store_that_grows(self):
        size = self.size(EXAMPLES / "pipeline.csp", "Pipeline(12)", "--no-reduce", "--threads", "4")
        self.assertEqual(size, (3**12, 4 * 3**11 + 11 * 2 * 3**10))

    def test_operators_around_a_network_add_only_their_own_states(self):
        path = self.script(
            f'include "{EXAMPLES / "pipeline.csp"}"\nchannel go, halt\ntransparent sbisim\n'
            "external prioritise\nIdle = halt -> Idle\nP = Pipeline(7)\n"
            "Flip = go -> halt -> Flip\nWide = P ||| ([| {go, halt} |] i : {1..70} @ Flip)\n"
        )
        for process, states in (
            ("go -> P", 3**7 + 1),
            ("P ; Idle", 3**7),
            ("P /\\ halt -> Idle", 3**7 + 1),
            ("P [[ right <- left ]]", 3**7),
            ("prioritise(P, <{| go |}, {| halt |}>)", 3**7),
            ("sbisim(P)", 3**7),
            ("Wide", 2 * 3**7),
        ):
            with self.subTest(process):
                self.assertEqual(self.size(path, process, "--no-reduce")[0], states)

    def test_copies_of_a_process_are_counted_and_not_told_apart(self):
        path = self.script("channel a, b, c\nW = a -> b -> c -> W\nAll = ||| i : {1..30} @ W\n")
        (result,) = search(path, claims=["RUN(Events) [T= All"])
        self.assertEqual((result["verdict"], result["states"]), ("pass", 32 * 31 // 2))

    def test_a_network_that_one_component_starts_is_split(self):
        path = self.script(
            f'include "{EXAMPLES / "pipeline.csp"}"\nchannel go\nchannel tock : {{0..7}}\n'
            "Clock(i) = tock.i -> Clock(i)\n"
            "System = (go -> Pipeline(16)) ||| (||| i : {0..7} @ Clock(i))\n"
        )
        self.assertLess(self.size(path, "System", "--max-memory", "200M")[0], 2**17)

    def test_a_specification_with_large_sets_is_minimised(self):
        path = self.script(
            "channel put, get : {0..5}.{0..2}\n"
            "Cell(i, x, junk) = get.i.x -> Cell(i, x, junk) [] put.i?y -> Cell(i, y, junk)\n"
            "Spec = |~| junk : {0..99} @ ||| i : {0..5} @ Cell(i, 0, junk)\n"
            "Good = ||| i : {0..5} @ Cell(i, 0, 0)\n"
            "Bad = Good [| {| put |} |] Few(7)\nFew(n) = n > 0 & put?i?x -> Few(n - 1)\n"
        )
        good, bad = search(path, claims=["Spec [FD= Good", "Spec [FD= Bad"])
        self.assertEqual((good["verdict"], good["states"]), ("pass", 3**6))
        self.assertEqual(outcome(bad), ("fail", 7))


class Limits(ProgramTest):
    def check(self, path, claim, *options, status=3):
        run = self.run_program(
            "check", "--engine", "explicit", path, "--assert", claim, *options, status=status
        )
        return run.stdout + run.stderr

    def test_a_limit_says_how_far_the_search_got(self):
        for limit in (["--max-states", "50000"], ["--max-memory", "12M"]):
            report = self.check(
                EXAMPLES / "pipeline.csp", "Pipeline(30) :[deadlock free]", "--no-reduce", *limit
            )
            self.assertIn(limit[0], report)
            self.assertRegex(report, r"\d{4,} states")

    def test_a_process_that_spawns_without_bound_is_named(self):
        for body in (
            "a -> (Grow ||| b -> STOP)",
            "a -> (Grow ; b -> SKIP)",
            "a -> (Grow [| {b} |] RUN({b}))",
        ):
            with self.subTest(body):
                path = self.script(f"channel a, b\nGrow = {body}\n")
                self.assertIn("'Grow' keeps growing", self.check(path, "Grow :[deadlock free]"))

    def test_spawning_that_ends_is_followed(self):
        path = self.script(
            "channel a, b\nGrow(n) = n > 0 & a -> (Grow(n - 1) [| {b} |] RUN({b})) [] b -> Grow(n)\n"
            "Nest(n) = if n == 0 then SKIP else a -> (Nest(n - 1) ; b -> SKIP)\n"
        )
        self.check(path, "Grow(100) :[deadlock free]", status=0)
        self.check(path, "Nest(500) :[deadlock free]", status=0)

    def test_an_unrestricted_infinite_input_never_passes(self):
        path = self.script("channel c : Int\nP = c?x -> P\nQ = c?x -> if x == 1 then STOP else Q\n")
        self.assertIn("infinitely many (line 2)", self.check(path, "P :[deadlock free]"))
        self.assertIn("c.1", self.check(path, "Q :[deadlock free]", status=1))


class Agreement(ProgramTest):
    CLAIMS = [
        "SYSTEM(0) :[deadlock free [F]]",
        "SYSTEM(1) :[deadlock free]",
        "SYSTEM(0) :[divergence free]",
        "SYSTEM(1) :[deterministic]",
        "SYSTEM(0) [T= SYSTEM(1)",
        "SYSTEM(1) [F= SYSTEM(0)",
        "SYSTEM(0) [FD= SYSTEM(1)",
    ]

    def outcomes(self, path, *options):
        return [outcome(result) for result in search(path, *options, claims=self.CLAIMS)]

    def compare(self, generate, seeds):
        verdicts = set()
        for seed in range(seeds // 4 if SANITIZED else seeds):
            source = generate(seed).replace("SYSTEM(", "Small(") + twins.BALLAST
            path = self.script(source)
            plain = self.outcomes(path, "--no-reduce", "--threads", "1", "--max-states", "20000")
            verdicts |= {verdict for verdict, _ in plain}
            if any(verdict == "unknown" for verdict, _ in plain):
                continue
            for options in (["--no-reduce"], []):
                other = self.outcomes(path, "--threads", "2", *options)
                self.assertEqual(other, plain, f"seed {seed} {options}:\n{source}")
        self.assertLessEqual({"pass", "fail"}, verdicts)

    def test_networks(self):
        self.compare(networks.script, 16)

    def test_copies_of_components(self):
        self.compare(twins.script, 16)

    def test_shared_variables(self):
        self.compare(sharing.script, 8)

    def test_tempting_reductions(self):
        self.compare(tempting.script, 12)

    def test_priorities(self):
        self.compare(urgent.prioritised, 12)


@needs_shared
class KnownVerdicts(unittest.TestCase):
    # Their checks take seconds each, or are not what their authors state.
    SLOW = re.compile(
        r"/(2-to-2|claim-release|queue-tests|restricted-choice|allref|lazySet|Phils3|mobile_channel)"
    )

    def test_the_models(self):
        for path in sorted(MODELS.glob("*/*.csp")):
            lines = enumerate(path.read_text().splitlines(), 1)
            found = ((n, re.match(r"assert .*-- expect: (pass|fail)", line)) for n, line in lines)
            expected = {number: match[1] for number, match in found if match}
            if not expected:
                continue
            chosen = [word for number in expected for word in ("--line", number)]
            for result in search(path, *chosen):
                with self.subTest(path=path.name, line=result["line"]):
                    if "infinitely many" not in result.get("reason", ""):
                        self.assertEqual(result["verdict"], expected[result["line"]])

    def test_the_corpus(self):
        expected = defaultdict(dict)
        with open(CORPUS / "VERDICTS.tsv", encoding="utf-8", newline="") as table:
            for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
                if not self.SLOW.search(row["path"]):
                    expected[row["path"]][int(row["line"])] = row["verdict"]
        for path, verdicts in list(expected.items())[:: 4 if SANITIZED else 1]:
            with self.subTest(path):
                chosen = [word for line in verdicts for word in ("--line", line)]
                results = search(CORPUS / path, *chosen)
                self.assertEqual({each["line"]: each["verdict"] for each in results}, verdicts)
