"""The laws lose nothing, these tests would notice if they did, and they reach what they should."""

import random
import re

import sweep
from graphs import EXAMPLES, GraphTest
from support import SANITIZED

CHANNELS = "channel a, b, c, h, k\nchannel get, put : {0..2}\nchannel number : Int\n"

# For each law, a process on which it would go wrong without its side condition.
NEAR_MISSES = {
    "Drop": "get?x -> a -> x > 0 & b -> STOP",
    "Bypass": "(get?x -> x > 0 & h -> b -> STOP) \\ {h}",
    "Confluence": "((h -> a -> STOP [] k -> b -> STOP) [| {k} |] c -> k -> STOP) \\ {h, k}",
    "Sharing": "let Cell(x) = get!x -> Cell(x) [] put?y -> Cell(y) within "
    "((get?x -> number!x -> STOP ||| a -> put.1 -> STOP) [| {| get, put |} |] Cell(0)) \\ {| get, put |}",
    "Absorb": "((get?x -> x > 0 & h -> a -> STOP) [| {h} |] h -> STOP) \\ {h}",
    "Pull back": "(get?x -> (a -> STOP [] x > 0 & h -> b -> STOP)) \\ {h}",
    "Merge": "let Spin = h -> (k -> Spin [] b -> STOP) [] a -> STOP within Spin \\ {h, k}",
    "Join": "let Show(y) = put!y -> STOP within get?x -> (x == 0 & a -> Show(1) [] x > 0 & a -> Show(x))",
    "Compose": "((h -> a -> STOP [] k -> STOP) [| {h} |] c -> h -> STOP) \\ {h, k}",
}
# And a random script, as `sweep.py FAMILY 0 200 LAW` finds them.
CATCHERS = {
    "Drop": ("tempting", 2),
    "Bypass": ("networks", 22),
    "Confluence": ("networks", 74),
    "Sharing": ("sharing", 6),
    "Absorb": ("tempting", 4),
    "Pull back": ("tempting", 12),
    "Merge": ("networks", 1),
    "Join": ("tempting", 46),
    "Compose": ("networks", 0),
}


class LawTest(GraphTest):
    def model(self, definitions):
        return self.script(CHANNELS + definitions)


class Soundness(LawTest):
    def test_random_scripts_equal_their_sequential_scripts(self):
        for family in sweep.FAMILIES:
            seeds = range(6 if SANITIZED else 20)
            statuses = {seed: sweep.compare(self.folder, family, seed).returncode for seed in seeds}
            decided = {seed: status for seed, status in statuses.items() if status != sweep.TOO_LARGE}
            with self.subTest(family):
                self.assertEqual([seed for seed in decided if decided[seed] != sweep.EQUAL], [])
                self.assertGreater(len(decided), len(seeds) / 2)

    def test_the_random_scripts_catch_each_weakened_law(self):
        for law, (family, seed) in CATCHERS.items():
            with self.subTest(law):
                self.assertEqual(sweep.compare(self.folder, family, seed).returncode, sweep.EQUAL)
                weakened = sweep.compare(self.folder, family, seed, law)
                self.assertEqual(weakened.returncode, sweep.DIFFERENT)

    def test_each_side_condition_is_needed(self):
        for law, process in NEAR_MISSES.items():
            with self.subTest(law):
                path = self.model(f"P = {process}")
                self.assertTrue(self.is_kept(path, "P"))
                self.assertFalse(self.is_kept(path, "P", weaken=law))


def finite_network(seed):
    chance = random.Random(seed)
    lines = []
    for name in "PQR":
        for state in range(3):
            moves = [f"{chance.choice('abchhkk')} -> {name}{chance.randrange(3)}"
                     for _ in range(chance.randint(1, 3))]  # fmt: skip
            lines.append(f"{name}{state} = {chance.choice([' [] ', ' [] ', ' |~| ']).join(moves)}\n")
    return "".join(lines) + "System = ((P0 [| {h} |] Q0) [| {k, c} |] R0) \\ {h, k}\n"


class Reach(LawTest):
    def test_without_data_no_more_states_than_the_minimal_graph(self):
        for seed in range(10 if SANITIZED else 30):
            with self.subTest(seed=seed):
                path = self.model(finite_network(seed))
                self.assertLessEqual(
                    self.size(path, "System", "--symbolic")[0],
                    self.size(path, "System", "--minimise")[0],
                )

    def test_sums_are_compared_in_normal_form(self):
        path = self.model("P(x, y) = a -> number!(x + y) -> STOP [] b -> number!(y + x) -> STOP")
        self.assertEqual(self.size(path, "P(X, Y)"), (3, 3))

    def test_an_invariant_removes_an_impossible_guard(self):
        path = self.model("P(n) = a -> P(n + 1) [] n < 0 & b -> STOP")
        self.assertEqual(self.events(path, "P(0)", "--symbolic"), ["a"])

    def test_an_internal_loop_over_known_data_is_unrolled(self):
        path = self.model("P(n, sum) = n > 0 & h -> P(n - 1, sum + n) [] n == 0 & number!sum -> STOP")
        self.assertEqual(self.events(path, "P(100, 0) \\ {h}", "--symbolic"), ["number.5050"])

    def test_where_decides_guards(self):
        path = self.model("P(n) = n > 0 & a -> P(n) [] n < -5 & b -> STOP")
        self.assertEqual(self.events(path, "P(N)"), ["a", "b"])
        (move,) = self.graph(path, "P(N)", "--where", "N > 3")["transitions"]
        self.assertEqual((move["event"], move["guard"]), ("a", "true"))

    def test_explain_names_laws_and_channels(self):
        path = EXAMPLES / "calculator.csp"
        summary = self.run_program("graph", path, "Calculator(N)", "--explain").stderr
        removed = dict(re.findall(r"^(.*) removed .*: (.*)$", summary, flags=re.MULTILINE))
        self.assertIn("squared", removed["Confluence"])
        self.assertEqual(removed["Absorb"], "drained")
