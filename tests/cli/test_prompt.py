"""The prompt's commands, over a pipe."""

import json
import re
import subprocess
from pathlib import Path

from support import PROGRAM, ROOT, SANITIZED, ProgramTest

MODEL = """\
channel a, b
channel c : {0..9}
N = 2
Count(n) = n < N & c!n -> Count(n + 1)
Loop = a -> Loop
assert Loop :[deadlock free]
assert Count(0) :[deadlock free]
"""


class PromptTest(ProgramTest):
    def converse(self, *lines, status=0, script=MODEL, options=()):
        path = script if isinstance(script, Path) else self.script(script).name
        return self.run_program(path, *options, stdin="\n".join(lines) + "\n", status=status)

    def said(self, *lines, **options):
        return self.converse(*lines, **options).stdout


class Commands(PromptTest):
    def test_a_pipe_gets_only_results(self):
        said = self.said("N + 1", "", "-- nothing", ":type head")
        self.assertEqual(said, "3\nhead :: (<a>) -> a\n")

    def test_a_later_definition_hides_an_earlier(self):
        self.assertEqual(self.said("x = 1", "let y = x + 1", "x = 10", "(x, y)"), "(10, 2)\n")

    def test_a_block_is_one_entry(self):
        self.assertEqual(self.said(":{", "f(0) = 1", "f(n) = n * f(n - 1)", ":}", "f(5)"), "120\n")
        self.assertIn("before ':}'", self.converse(":{", "x = 1", status=2).stderr)

    def test_errors_end_nothing_and_set_the_status(self):
        lines = ["1 +", "nobody", "1 / 0", "x = 1 + true", ":nonsense", ":graph", ":back", ":debug"]
        lines += [":run 9", ":run x", ":load missing.csp", ":seq Loop --nonsense"]
        for line in lines:
            result = self.converse(line, "N", status=2)
            self.assertEqual(result.stdout, "2\n", line)
            self.assertIn("error", result.stderr, line)

    def test_a_file_included_at_the_prompt_is_not_overwritten(self):
        extra = self.script('include "inner.csp"\n', "extra.csp")
        inner = self.script("Once = b -> STOP\n", "inner.csp")
        for path in (extra, inner):
            former = path.read_text()
            for options in ("", " --set N=3"):
                line = f":seq Once -o {path.name}{options}"
                said = self.converse('include "extra.csp"', line, status=2).stderr
                self.assertIn("will not overwrite", said)
                self.assertEqual(path.read_text(), former)

    def test_the_status_is_the_worst(self):
        self.converse(":run 1")
        self.converse(":run 2", ":run 1", status=1)
        self.converse(":graph Count(0) --concrete --max-states 1", status=3)
        self.converse(":run 2", "1 / 0", status=2)
        self.converse(":quit", "1 / 0")

    def test_assertions_typed_in(self):
        said = self.said("assert Loop [T= a -> STOP", ":assertions", ":run 3")
        self.assertRegex(said, r"(?s):run 3 checks it.*2  line 7: Count.*3  .*Loop \[T=.*pass")
        results = json.loads(self.said(":run --format json", status=1))["results"]
        self.assertEqual([result["verdict"] for result in results], ["pass", "fail"])

    def test_commands_give_what_the_command_line_gives(self):
        self.script(MODEL)
        for line, words in (
            (":seq Count(0) ||| Loop --hide a", ["seq", "Count(0) ||| Loop", "--hide", "a"]),
            (":graph --format json Count(k)", ["graph", "Count(k)", "--format", "json"]),
            (":graph Count(0) --set N = 2 + 3", ["graph", "Count(0)", "--set", "N=5"]),
            (":communication_graph Loop ||| Loop", ["structure", "Loop ||| Loop"]),
            (":compare Loop (a -> Loop)", ["compare", "Loop", "model.csp", "a -> Loop"]),
            (":compare Loop model.csp Loop", ["compare", "Loop", "model.csp", "Loop"]),
            (':eval "a b"', ["eval", '"a b"']),
        ):
            expected = self.run_program(words[0], "model.csp", *words[1:]).stdout
            self.assertEqual(self.said(line), expected, line)

    def test_overrides(self):
        self.assertEqual(self.said("m = N * 2", ":eval m --set N=5", "m"), "10\n4\n")
        self.assertEqual(self.said("N", ":reload", "N", options=["--set", "N=7"]), "7\n7\n")
        self.assertEqual(self.said(":reload --set N=3", "N"), "3\n")

    def test_limits_stay_until_they_are_reset(self):
        draw = ":graph Count(0) --concrete"
        self.assertIn("--max-states  1\n", self.said(":options --max-states 1", draw, status=3))
        self.converse(":options --max-states 1", ":options default", draw)

    def test_the_script_is_not_overwritten(self):
        self.assertIn("not overwrite", self.converse(":seq Loop -o model.csp", status=2).stderr)

    def test_every_command_is_in_the_manual(self):
        manual = (ROOT / "docs" / "prompt.md").read_text()
        names = re.findall(r"^  (:[a-z_]+)", self.said(":help"), re.MULTILINE)
        self.assertIn(":debug", names)
        for name in names:
            self.assertTrue(f"`{name}" in manual, name)

    def test_a_hundred_reloads_keep_memory_flat(self):
        """Under the sanitizers, a leak changes the exit status."""
        lines = ":reload\nx = N\n:explore Count(k)\n1\n:run 2 --set N=3\n:debug\n:seq Count(k)\n"
        words = [PROGRAM, self.script(MODEL)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(words, text=True, **pipes) as run:

            def kibibytes_after(rounds):
                for _ in range(rounds):
                    print(lines + ":version", file=run.stdin, flush=True)
                    next(line for line in run.stdout if line.startswith("symcsp "))
                status = Path(f"/proc/{run.pid}/status").read_text()
                return int(re.search(r"RssAnon:\s*(\d+)", status)[1])

            before, after = kibibytes_after(20), kibibytes_after(100)
        self.assertEqual(run.returncode, 1)
        if not SANITIZED:
            self.assertLess(after - before, 2048)
