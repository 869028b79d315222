"""`seq --verify`, and the assertions of `seq --beside`."""

import os

from support import ROOT, ProgramTest, symcsp
from test_laws import CHANNELS, NEAR_MISSES

EXAMPLES = ROOT / "csp"


class Verify(ProgramTest):
    def summary(self, path, process, *options):
        return self.run_program("seq", path, process, "--verify", *options).stderr

    def test_a_finite_process(self):
        summary = self.summary(EXAMPLES / "philosophers.csp", "Table(3, false)", "--hide", "take")
        self.assertRegex(summary, r"verified: SEQ equals the unreduced .* in F and FD\n")
        self.assertNotIn("for all", summary)

    def test_it_names_its_instances(self):
        summary = self.summary(EXAMPLES / "calculator.csp", "Calculator(N)")
        self.assertRegex(summary, "for N = 0; N = 1; N = 2.*with a few small values on input")
        summary = self.summary(EXAMPLES / "calculator.csp", "Calculator(N)", "--where", "N == 4 or N == 5")
        self.assertRegex(summary, "for N = [45]; N = [45],")

    def test_a_symbolic_constant(self):
        self.script("N = 2\nchannel c : {0..N}\nP(i) = c!i -> (i < N & P(i + 1))\n")
        self.assertIn("for N = 0; N = 1", self.summary("model.csp", "P(0)", "--param", "N"))

    def test_a_search_that_is_cut_short_says_so(self):
        path = self.script("channel c : {0..999}\nP(i) = c!i -> P((i + 1) % 1000)\n")
        summary = symcsp("seq", path, "P(0)", "--verify", "--symbolic", "--max-states", "20").stderr
        self.assertRegex(summary, r"partly verified: .* \(in part, to a depth of \d+\)")

    def test_a_source_that_errs_is_not_verified(self):
        self.script("channel c : {0..3}\nP(i) = c!i -> P(i + 1)\n")
        result = self.run_program("seq", "model.csp", "P(0)", "--verify", "--symbolic", status=3)
        self.assertIn("neither verified nor shown to be wrong", result.stderr)

    def test_unsound_laws_are_caught(self):
        for law, process in NEAR_MISSES.items():
            with self.subTest(law):
                command = "seq", self.script(f"{CHANNELS}P = {process}\n"), "P", "--symbolic", "--verify"
                self.run_program(*command)
                environment = {**os.environ, "SYMCSP_WEAKEN": law}
                result = self.run_program(*command, "-o", "out.csp", status=1, env=environment)
                self.assertIn("NOT verified", result.stderr)
                self.assertFalse((self.folder / "out.csp").exists())

    def test_an_unsound_law_is_caught_at_a_parameter_or_an_endless_input(self):
        self.script(CHANNELS + "P(n) = a -> n > 1 & b -> P(n - 1)\nQ = number?x -> P(x)\n")
        for process, instance in ("P(N)", "for N = 2"), ("Q", "number.2"):
            environment = {**os.environ, "SYMCSP_WEAKEN": "Drop"}
            result = self.run_program("seq", "model.csp", process, "--verify", status=1, env=environment)
            self.assertIn(instance, result.stderr)

    def test_all_values_need_a_proof(self):
        self.script(CHANNELS + "P(n) = a -> n == 100 & b -> P(n - 1)\n")
        self.assertIn("in F and FD, for all values of N", self.summary("model.csp", "P(N)"))
        environment = {**os.environ, "SYMCSP_WEAKEN": "Drop"}
        result = self.run_program("seq", "model.csp", "P(N)", "--verify", status=1, env=environment)
        self.assertIn("N = 100", result.stderr)
        self.assertNotIn("\nverified", result.stderr)

    def test_views_and_modules(self):
        self.script(
            "channel a, h\nmodule M channel c : Int exports P = c?x -> h -> c!x -> SKIP endmodule\n"
            "Q = h -> a -> SKIP\nFinite = (Q [| {h} |] h -> SKIP) \\ {h}\nSystem = (M::P [| {h} |] Q) \\ {h}\n"
        )
        for options in ["System"], ["System", "--reveal", "h"], ["System", "--part", "Q"], ["Finite", "--minimise"]:
            with self.subTest(options):
                self.assertIn("\nverified: ", self.summary("model.csp", *options))


class Beside(ProgramTest):
    def verdicts(self, path, process, *options, status=0, **keywords):
        self.run_program("seq", path, process, "--beside", "-o", "beside.csp", *options, **keywords)
        lines = enumerate((self.folder / "beside.csp").read_text().splitlines(), 1)
        own = [f"--line={number}" for number, line in lines if line.startswith(("assert", "{-# assert"))]
        report = self.run_json("check", "beside.csp", *own, status=status)
        return [result["verdict"] for result in report["results"]]

    def test_its_assertions_pass(self):
        for name, process, *options in [
            ("philosophers.csp", "Table(3, false)"),
            ("pipeline.csp", "Pipeline(3)"),
            ("mutex.csp", "PETERSON", "--focus", "enter,leave"),
            ("calculator.csp", "OnBits(N)", "--where", "N >= 0 and N <= 2"),
        ]:
            with self.subTest(name):
                self.assertEqual(self.verdicts(EXAMPLES / name, process, *options), ["pass"] * 4)

    def test_they_fail_after_an_unsound_law(self):
        environment = {**os.environ, "SYMCSP_WEAKEN": "Merge"}
        path = self.script(f"{CHANNELS}P = {NEAR_MISSES['Merge']}\n")
        self.assertIn("fail", self.verdicts(path, "P", "--symbolic", status=1, env=environment))
