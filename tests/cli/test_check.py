"""What `check` says, as text, as JSON and as a chart."""

import json
import os
import pty
import re
import signal
import subprocess
import sys
from xml.etree import ElementTree

from support import MODELS, PROGRAM, ROOT, SANITIZED, SHARED, ProgramTest, execute, needs_shared, symcsp

PHILOSOPHERS = ROOT / "csp" / "philosophers.csp"
MODEL = """channel a, b, h
channel c : {0..2}
channel n : Int
P = a -> b -> STOP
Q = a -> (b -> STOP |~| c?x -> Q)
L = h -> L
D = a -> (L \\ {h})
Count(i) = n!i -> Count(i + 1)
Bad = a -> c!5 -> STOP
Down(k) = k > 0 & a -> Down(k - 1) [] k == 0 & SKIP
Giver = c?x -> h -> c!x -> b -> STOP
Taker = h -> a -> SKIP
Pair = (Giver [| {h, b} |] Taker) \\ {h}
"""
ENDLESS = "Count(0) :[deadlock free]"


def asserting(*claims):
    return [word for claim in claims for word in ("--assert", claim)]


class CheckTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.script(MODEL)

    def results(self, *options, status, path="model.csp"):
        return self.run_json("check", path, *options, status=status)["results"]

    def verdicts(self, *options, **keywords):
        return [result["verdict"] for result in self.results(*options, **keywords)]

    def counterexample(self, claim):
        return self.results("--assert", claim, "--engine", "explicit", status=1)[0]["counterexample"]

    def text(self, claim, *options, status=1, path="model.csp"):
        return self.run_program("check", path, "--assert", claim, *options, status=status).stdout


class Forms(CheckTest):
    def test_every_form_and_its_negation(self):
        holds = {
            "Q [T= P": True, "P [T= Q": False, "Q [F= P": True, "P [F= a -> STOP": False,
            "P [F= D": True, "P [FD= D": False, "a -> STOP [F= SKIP [] a -> STOP": False,
            "P :[deadlock free]": False, "D :[deadlock free [F]]": True, "D :[deadlock free]": False,
            "SKIP :[deadlock-free [FD]]": True, "P :[divergence free]": True, "D :[livelock free]": False,
            "P :[deterministic]": True, "Q :[deterministic [F]]": False, "D :[deterministic [F]]": True,
            "D :[deterministic [FD]]": False, "Q :[has trace [T]]: <a, b>": True,
            "Q :[has trace [F]]: <a, b>": False, "P :[has trace]: <a, b>": True, "P :[has trace]: <b>": False,
            "L :[deadlock free] :[partial order reduce [precise]]": True,
            "STOP [T= (h -> STOP [] a -> STOP) \\ {h}": False,
            "STOP [T= (h -> STOP [] a -> STOP) \\ {h} :[tau priority over]: {a}": True,
        }  # fmt: skip
        for prefix, holding in ("", "pass"), ("not ", "fail"):
            verdicts = self.verdicts(*asserting(*(prefix + claim for claim in holds)), status=1)
            self.assertEqual({claim: verdict == holding for claim, verdict in zip(holds, verdicts)}, holds)
            self.assertEqual(set(verdicts), {"pass", "fail"})

    def test_other_models_are_unknown(self):
        self.assertIn("only T, F and FD", self.results("--assert", "P [R= P", status=3)[0]["reason"])

    def test_parameters(self):
        claims = [
            "Down(K) :[deadlock free]",
            "Down(K) :[deadlock free] :[where]: K >= 0 and K < 4",
            "Down(K) :[deadlock free] :[where]: K > 0 and K < 0",
            "not Down(K) :[deadlock free]",
            "not Down(K) :[deadlock free] :[where]: K < 0 and K > -3",
        ]
        results = self.results(*asserting(*claims), status=1)
        self.assertEqual([result["verdict"] for result in results], ["fail", "pass", "pass", "fail", "pass"])
        self.assertLess(int(results[0]["counterexample"]["parameters"]["K"]), 0)
        self.assertEqual(results[1]["parameters"], ["K"])
        self.assertIn("claims nothing", results[2]["proof"])
        self.assertGreaterEqual(int(results[3]["values"]["K"]), 0)

    def test_a_negation_needs_every_value(self):
        claim = "not (if K == 1000 then L else STOP) :[deadlock free]"
        self.assertNotEqual(symcsp("check", self.folder / "model.csp", "--assert", claim).returncode, 0)


class Selection(CheckTest):
    def setUp(self):
        super().setUp()
        self.script("channel z\nassert z -> STOP :[deadlock free]\n", "parts/other.csp")
        self.script(
            'include "parts/other.csp"\nprint 1 + 2\nassert SKIP\n  :[deadlock free]\n'
            "{-# assert z -> SKIP :[divergence free] #-}\n"
        )

    def test_lines_files_and_prints(self):
        report = json.loads(self.run_program("check", "model.csp", "--format", "json", status=1).stdout)
        self.assertEqual(report["prints"], [{"line": 2, "expression": "1 + 2", "value": "3"}])
        places = [(result.get("file"), result["line"], result["verdict"]) for result in report["results"]]
        self.assertEqual(places, [("parts/other.csp", 2, "fail"), (None, 3, "pass"), (None, 5, "pass")])
        for result in report["results"]:
            self.assertLessEqual({"assertion", "engine", "states", "transitions", "seconds"}, set(result))

    def test_an_assertion_reads_as_it_was_written(self):
        self.script("assert (STOP ||| STOP) \\ {}\n  :[livelock free]\nassert STOP -- why\n  [T= STOP\n")
        texts = [result["assertion"] for result in self.results("--assert", "(STOP) [T= (STOP)", "--line=1", "--line=3", status=0)]
        self.assertEqual(texts, ["(STOP ||| STOP) \\ {} :[livelock free]", "STOP [T= STOP", "(STOP) [T= (STOP)"])

    def test_only_those_given(self):
        results = self.results("--line", "4", "--assert", "SKIP [T= STOP", status=0)
        self.assertEqual([result["line"] for result in results], [3, 0])
        self.assertIn("no assertion at line 9", self.run_program("check", "model.csp", "--line", "9", status=2).stderr)

    def test_sizes(self):
        self.script("N = 1\nchannel c : {1..N}\nP = [] i : {1..N} @ c.i -> (i < 4 & P)\nassert P :[deadlock free]\n")
        result = self.run_program("check", "model.csp", "--set", "N=2..6", status=1)
        self.assertIn("Holds for N = 2..3. The smallest that fails is N = 4.", result.stdout)
        self.assertEqual(self.results("--set", "N=1..3", status=0)[0]["sizes"], {"name": "N", "first": 1, "last": 3})
        self.run_program("check", "model.csp", "--set", "N=3..2", status=2)
        self.run_program("check", "model.csp", "--set", "M=1..2", status=2)


class Independence(CheckTest):
    def test_errors_and_limits_cost_the_others_nothing(self):
        claims = asserting("Bad :[deadlock free]", ENDLESS, "no claim", "P :[deadlock free]", "Q [T= P")
        results = self.results(*claims, "--engine", "explicit", "--max-states", "50", status=2)
        self.assertEqual([r["verdict"] for r in results], ["error", "unknown", "error", "fail", "pass"])
        self.assertIn("model.csp:9: c.5 is not a valid event", results[0]["reason"])
        self.assertIn("50 states", results[1]["reason"])

    def test_a_failure_comes_before_no_answer(self):
        options = "--engine", "explicit", "--max-states", "50"
        self.results(*asserting(ENDLESS, "P :[deadlock free]"), *options, status=1)
        self.results(*asserting(ENDLESS, "Q [T= P"), *options, status=3)

    def test_memory_comes_back_and_the_chart_is_still_drawn(self):
        self.script(MODEL + "Grow(s) = a -> Grow(s ^ <#s>)\n")
        claims = asserting("P :[deadlock free]", "Grow(<>) :[deadlock free]", "Q [T= P")
        options = "--engine", "explicit", "--max-memory", "60M", "--draw", "chart.svg"
        self.assertEqual(self.verdicts(*claims, *options, status=1), ["fail", "unknown", "pass"])
        self.assertIn("deadlocks", (self.folder / "chart.svg").read_text())

    def test_a_signal_leaves_the_verdicts_reached(self):
        claims = asserting("Q [T= P", ENDLESS, "P [T= P")
        command = [PROGRAM, "check", "model.csp", "--format", "json", "--engine", "explicit", *claims]
        for number in signal.SIGINT, signal.SIGTERM:
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
            with self.subTest(number), subprocess.Popen(command, cwd=self.folder, **pipes) as process:
                output = b""
                while b"pass" not in output:
                    output += os.read(process.stdout.fileno(), 4096)
                process.send_signal(number)
                rest, messages = process.communicate(timeout=120)
                results = json.loads(output + rest)["results"]
                self.assertEqual([result["verdict"] for result in results], ["pass", "unknown", "unknown"])
                self.assertIn(b"interrupted", messages)
                self.assertEqual(process.returncode, 3)

    def test_progress_shows_on_a_terminal(self):
        near, far = pty.openpty()
        self.addCleanup(os.close, near)
        command = [PROGRAM, "check", "model.csp", "--assert", ENDLESS, "--engine", "explicit"]
        streams = {"stdout": subprocess.PIPE, "stderr": far}
        with subprocess.Popen(command, cwd=self.folder, env={**os.environ, "TERM": "xterm"}, **streams) as process:
            os.close(far)
            shown = b""
            while b"MiB" not in shown:
                shown += os.read(near, 4096)
            process.terminate()
            self.assertRegex(shown, rb"\d+ states, \d+ a second, depth \d+, \d+ MiB")
            self.assertNotIn(b"a second", process.communicate(timeout=120)[0])


class Counterexamples(CheckTest):
    def test_a_deadlock(self):
        example = self.counterexample("Pair :[deadlock free]")
        self.assertEqual((example["kind"], sorted(example["trace"])), ("deadlock", ["a", "c.0", "c.0"]))
        hidden = example["steps"][1]
        self.assertEqual((hidden["event"], hidden["hidden"]), ("tau", "h"))
        self.assertEqual([(part["name"], part["line"]) for part in hidden["components"]], [("Giver", 11), ("Taker", 12)])
        giver, taker = example["components"]
        self.assertEqual((giver["line"], giver["source"], giver["offers"]), (11, "b -> STOP", ["b"]))
        self.assertEqual(taker["state"], "terminated")
        text = self.text("Pair :[deadlock free]")
        self.assertRegex(text, r"\(h\) +Giver, Taker\n")
        self.assertRegex(text, r"Giver +at Giver:11 +line 11 +offers b\n")

    def test_variables(self):
        self.assertRegex(self.text("c?x -> h -> STOP [T= Giver"), r"at Giver:11 \(x = \d\)")

    def test_a_trace(self):
        example = self.counterexample("P [T= Q")
        self.assertEqual((example["kind"], example["trace"][0], example["event"][:2]), ("trace", "a", "c."))
        self.assertEqual(example["specification"]["allows"], ["b"])
        self.assertRegex(self.text("P [T= Q"), r"The specification allows: b\n.*\n +P:4 +line 4 +b -> STOP\n")

    def test_a_refusal(self):
        example = self.counterexample("P [F= a -> STOP")
        self.assertEqual((example["kind"], example["offers"], example["refused"]), ("refusal", [], ["b"]))
        self.assertEqual(example["specification"]["acceptances"], [["b"]])

    def test_a_divergence(self):
        example = self.counterexample("D :[divergence free]")
        self.assertEqual((example["kind"], example["trace"], example["cycle"]), ("divergence", ["a"], ["h"]))
        self.assertRegex(self.text("D :[divergence free]"), r"Then for ever.*\n +\(h\)\n")

    def test_nondeterminism_shows_both_runs(self):
        example = self.counterexample("Q :[deterministic]")
        self.assertNotIn(example["event"], example["offers"])
        self.assertEqual(example["performing_steps"][-1]["event"], example["event"])

    def test_a_witness(self):
        claim = "not P :[deadlock free]"
        self.assertEqual(self.results("--assert", claim, status=0)[0]["witness"]["trace"], ["a", "b"])
        self.assertIn("Witness: After 2 events it deadlocks.", self.text(claim, status=0))

    def test_many_components_make_a_short_report(self):
        self.script(
            "channel go, wait : {1..1000}\nchannel all\nP(i) = go.i -> all -> STOP\nOdd = wait.1 -> STOP\n"
            "Turn(i) = i <= 1000 & go.i -> Turn(i + 1)\n"
            "System(n) = (([| {all} |] i : {1..n} @ P(i)) [| {| go |} |] Turn(1)) [| {| all, wait |} |] Odd\n"
        )
        claim = f"System({100 if SANITIZED else 300}) :[deadlock free]"
        text = self.text(claim)
        self.assertLess(len(text.splitlines()), 50)
        self.assertRegex(text, r"Odd +at Odd +line 4 +offers wait.1")
        self.assertGreater(len(self.text(claim, "--explain").splitlines()), 200)

    def test_a_long_run_keeps_its_visible_events(self):
        self.script("channel h\nchannel v : {0..99}\nP(i) = i < 99 & (i % 20 == 19 & v.i -> P(i + 1) [] i % 20 != 19 & h -> P(i + 1))\n")
        text = self.text("P(0) \\ {h} :[deadlock free]")
        self.assertEqual(re.findall(r"v\.\d+", text), ["v.19", "v.39", "v.59", "v.79"])
        self.assertIn("(19 steps)", text)


class Charts(CheckTest):
    def labels(self):
        return [text.text for text in ElementTree.parse(self.folder / "chart.svg").findall(".//{*}text")]

    def test_lanes_and_hidden_events(self):
        self.text("Pair :[deadlock free]", "--draw", "chart.svg")
        self.assertLessEqual({"Giver", "Taker", "(h)", "a", "line 11"}, set(self.labels()))
        self.text("Pair :[deadlock free]", "--draw", "chart.png")
        self.assertEqual((self.folder / "chart.png").read_bytes()[:4], b"\x89PNG")

    def test_a_crowd_is_cut_short(self):
        self.text("Table(9, false) :[deadlock free]", "--draw", "chart.svg", path=PHILOSOPHERS)
        self.assertLessEqual({"14 of 18 components are shown.", "2 steps left out"}, set(self.labels()))

    def test_text_stays_text(self):
        self.script('channel say : {"<b>&amp;\\\\N"}\nP = say?x -> STOP\n')
        self.text("P :[deadlock free]", "--draw", "chart.svg")
        self.assertIn('say."<b>&amp;\\\\N"', self.labels())

    def test_nothing_to_draw(self):
        self.text("Q [T= P", "--draw", "chart.svg", status=0)
        self.assertFalse((self.folder / "chart.svg").exists())
        self.text("P [T= Q", "--draw", "chart.txt", status=2)


@needs_shared
class AgainstTheReference(CheckTest):
    def test_expected_verdicts(self):
        checked = 0
        for path in sorted(MODELS.glob("*/*.csp")):
            lines = enumerate(path.read_text().splitlines(), 1)
            expected = {n: found[1] for n, line in lines if (found := re.match(r"assert .*-- expect: (\w+)", line))}
            if not expected or path.name in ("transfer.csp", "invariants.csp"):  # their data is infinite
                continue
            with self.subTest(path.name):
                report = symcsp("check", path, "--format", "json", *(f"--line={n}" for n in expected)).stdout
                self.assertEqual({r["line"]: r["verdict"] for r in json.loads(report)["results"]}, expected)
                checked += len(expected)
        self.assertGreater(checked, 30)

    def test_random_scripts(self):
        seeds = "10" if SANITIZED else "100"
        command = sys.executable, "-B", SHARED / "refcheck" / "compare", "--seeds", "0", seeds, PROGRAM, "check"
        result = execute(*command, env={**os.environ, "TMPDIR": str(self.folder)}, timeout=1200)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
