"""`compare` tells equal processes from different ones, in one script or in two."""

import json
import random

import networks
from support import ROOT, SANITIZED, ProgramTest, needs_shared, refcheck, symcsp

PAIRS = """channel a, b, h
channel c : {0..2}
Livelock = (let L = h -> L within L) \\ {h}
Hidden = (a -> h -> b -> STOP) \\ {h}
Down(n) = n > 0 & a -> Down(n - 1)
"""


class CompareTest(ProgramTest):
    def compare(self, first, one, second, other, *options, status):
        self.script(first, "first.csp")
        self.script(second, "second.csp")
        return self.run_program("compare", "first.csp", one, "second.csp", other, *options, status=status)

    def difference(self, first, one, second, other):
        """The kind and trace of the first counterexample."""
        report = json.loads(self.compare(first, one, second, other, "--format", "json", status=1).stdout)
        self.assertEqual(report["verdict"], "fail")
        example = next(r["counterexample"] for r in report["results"] if r["verdict"] == "fail")
        return example["kind"], example["trace"]


class Models(CompareTest):
    def test_equal(self):
        self.script(PAIRS)
        result = self.run_program("compare", "model.csp", "Hidden", "model.csp", "a -> b -> STOP")
        self.assertEqual(result.stdout, "Hidden and a -> b -> STOP are equal in F and FD.\n")

    def test_each_kind_of_difference(self):
        for one, other, expected in [
            ("a -> STOP", "a -> b -> STOP", ("trace", ["a", "b"])),
            ("a -> STOP [] b -> STOP", "a -> STOP |~| b -> STOP", ("refusal", [])),
            ("a -> STOP |~| b -> STOP", "a -> STOP [] b -> STOP", ("refusal", [])),
            ("a -> STOP", "a -> (STOP |~| Livelock)", ("divergence", ["a"])),
            ("a -> SKIP", "a -> STOP", ("refusal", ["a"])),
            ("SKIP", "SKIP [] a -> STOP", ("trace", ["a"])),
            # Only F looks beyond a divergence.
            ("Livelock", "Livelock |~| a -> STOP", ("refusal", [])),
        ]:
            with self.subTest(one=one, other=other):
                self.assertEqual(self.difference(PAIRS, one, PAIRS, other), expected)

    def test_parameters_of_one_name_are_one(self):
        self.compare(PAIRS, "Down(N)", PAIRS, "Down(N)", "--where", "N >= 0 and N < 4", status=0)
        result = self.compare(PAIRS, "Down(N)", PAIRS, "Down(N % 3)", "--where", "N >= 0", status=1)
        self.assertRegex(result.stdout, r"N = \d")

    def test_an_override_applies_to_the_scripts_that_have_the_name(self):
        sized = "N = 1\nchannel c : {0..N}\nP = c?x -> P\n"
        self.compare(sized, "P", "channel c : {0..3}\nP = c?x -> P\n", "P", "--set", "N=3", status=0)
        self.compare(sized, "P", sized.replace("N = 1", "N = 2"), "P", "--set", "N=3", status=0)
        self.run_program("compare", "-", "P", "-", "c?x -> P", stdin=sized)

    def test_a_limit_is_no_answer(self):
        script = "channel a, b\nUp(n) = a -> Up(n + 1) [] n % 5000 == 4999 & b -> STOP\nA = a -> A\n"
        self.compare(script, "Up(0)", script, "A", "--max-states", "100", "--engine", "explicit", status=3)

    def test_an_error_is_reported(self):
        result = self.compare(PAIRS, "a -> STOP", PAIRS, "a -> c!7 -> STOP", status=2)
        self.assertIn("c.7 is not a valid event", result.stderr)


class Declarations(CompareTest):
    COLOURS = "datatype Colour = Red | Green | Grey.{0..1}\nchannel a, b\nchannel c : Colour\n"
    BODY = "P = c?x:{Red, Grey.1} -> (if x == Red then a -> P else b -> c.Green -> P)\n"

    def test_order_and_unused_additions_do_not_matter(self):
        for header in [
            "channel c : Colour\nchannel b, a\ndatatype Colour = Grey.{0..1} | Green | Red\n",
            "datatype Colour = Blue | Red | Green | Grey.{0..1}\nchannel z, a, b\nchannel c : Colour\n",
            "datatype Colour = Red | Green | Grey.{0..5}\nchannel a, b\nchannel c : Colour\n",
            "datatype Shade = Green | Red | Grey.{0..1}\nchannel a, b\nchannel c : Shade\n",
        ]:
            with self.subTest(header):
                first, second = self.COLOURS + self.BODY, header + self.BODY
                self.compare(first, "P", second, "P", status=0)
                self.compare(second, "P", first, "P", status=0)
                changed = second.replace("c.Green", "c.Red")
                self.assertEqual(self.difference(first, "P", changed, "P")[1][:2], ["c.Grey.1", "b"])

    def test_a_wider_channel_shows_in_an_input(self):
        narrow, wide = (f"channel c : {{0..{last}}}\nP = c?x -> STOP\n" for last in (1, 2))
        self.assertEqual(self.difference(narrow, "P", wide, "P"), ("trace", ["c.2"]))
        self.compare(narrow, "P", wide, "c?x:{0, 1} -> STOP", status=0)

    def test_sets_and_maps_in_events(self):
        body = "channel s : Set(T)\nchannel m : {(| A => 1, B => 2 |)}\nP = s!{A, B} -> m?x -> STOP\n"
        self.compare("datatype T = A | B\n" + body, "P", "datatype T = C | B | A\n" + body, "P", status=0)

    def test_a_reordered_type_on_an_infinite_channel(self):
        body = "channel c : Int.T\nP = c.5?x -> STOP\n"
        self.compare("datatype T = A | B\n" + body, "P", "datatype T = B | A\n" + body, "P", status=0)
        result = self.compare("datatype T = A | B\n" + body, "P", "datatype T = A\n" + body, "P", status=3)
        self.assertIn("infinite channel 'c'", result.stderr)

    def test_a_script_that_sees_the_order_keeps_its_own(self):
        body = "channel c : T\nP = c!head(seq(T)) -> STOP\n"
        self.compare("datatype T = A | B\n" + body, "P", "datatype T = B | A\n" + body, "P", status=1)
        body = "P = head(seq({a, b})) -> STOP\n"
        self.compare("channel a, b\n" + body, "P", "channel b, a\n" + body, "P", status=1)
        self.compare("channel a, b\n" + body, "b -> STOP", "channel b, a\n" + body, "P", status=0)

    def test_the_examples_equal_their_copies(self):
        script = (ROOT / "csp" / "mutex.csp").read_text()
        self.compare(script, "PETERSON", script, "PETERSON", status=0)
        self.compare(script, "PETERSON", script, "DEKKER", status=1)


@needs_shared
class AgainstTheReference(CompareTest):
    def test_random_pairs(self):
        statuses = set()
        for seed in range(4 if SANITIZED else 12):
            text = networks.script(seed)
            lines = text.splitlines(keepends=True)
            random.Random(seed).shuffle(lines)
            changed = "".join(lines).replace("[]", "|~|", seed % 3)
            pair = self.script(text, "a.csp"), "SYSTEM(0)", self.script(changed, "b.csp"), f"SYSTEM({seed % 2})"
            expected = refcheck("--states", "2000", "equal", *pair).returncode
            if expected < 2:
                self.assertEqual(symcsp("compare", *pair).returncode, expected, f"seed {seed}")
                statuses.add(expected)
        self.assertEqual(statuses, {0, 1})


class Parameters(CompareTest):
    def test_a_condition_may_name_those_of_the_second_process(self):
        self.compare(PAIRS, "Down(N)", PAIRS, "Down(M)", "--where", "N == M", status=0)
        said = self.compare(PAIRS, "Down(3)", PAIRS, "Down(M)", "--where", "M == 3 or M == 5", status=1).stdout
        self.assertIn("Parameters: M = 5", said)

    def test_a_difference_that_lies_inside_a_definition(self):
        text = "K = 1\ndatatype T = A | B\nchannel c : T\nP(n) = n > {} & c.B -> STOP\nR = c.A -> P(K)\n"
        for one, *options in [("R", "--param", "K"), ("c.A -> P(N)",)]:
            said = self.compare(text.format(40), one, text.format(41), one, *options, status=1).stdout
            self.assertRegex(said, r"Parameters: [KN] = 41")
