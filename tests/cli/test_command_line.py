"""Options, exit codes, and what happens to the output."""

import os
import pty
import re
import signal
import stat
import subprocess
import time

from support import PROGRAM, ROOT, SANITIZED, ProgramTest

COUNTER = "channel c : Int\nN = 2\nP(n) = n < N & c!n -> P(n + 1)\n"
ENDLESS = "channel c : Int\nP(n) = c!n -> P(n + 1)\n"


class Usage(ProgramTest):
    def test_version(self):
        self.assertRegex(self.run_program("--version").stdout, r"^symcsp \d+\.\d+")

    def test_each_command_has_help_with_an_example(self):
        for command in ("graph", "seq", "eval", "parse", "typecheck"):
            self.assertIn(command, self.run_program("--help").stdout)
            self.assertIn(f"Example:\n  symcsp {command} ", self.run_program(command, "-h").stdout)

    def test_every_option_is_in_the_manuals(self):
        page = (ROOT / "man" / "symcsp.1").read_text().replace("\\-", "-")
        manual = (ROOT / "docs" / "commands.md").read_text()
        for command in ("graph", "seq"):
            for option in re.findall(r" (--[a-z-]+)", self.run_program(command, "--help").stdout):
                self.assertIn(option, page)
                if option not in ("--output", "--version"):
                    self.assertIn(option, manual)

    def test_options_stand_anywhere(self):
        self.script(COUNTER)
        for words in (
            ["--set", "N=7", "eval", "model.csp", "N"],
            ["eval", "--set=N=7", "model.csp", "N"],
            ["eval", "model.csp", "N", "--set", "N = 3 + 4"],
            ["eval", "model.csp", "-1 + 8"],
            ["eval", "model.csp", "--", "-N + 9"],
        ):
            self.assertEqual(self.run_program(*words).stdout, "7\n")

    def test_mistakes_are_named(self):
        self.script(COUNTER)
        graph = ["graph", "model.csp", "P(0)"]
        for words, message in (
            (["graph", "model.csp"], "too few operands"),
            (graph + ["more"], "too many operands"),
            (graph + ["--frobnicate"], "unknown option '--frobnicate'"),
            (graph + ["--beside"], "--beside is not an option of 'graph'"),
            (graph + ["--hide"], "--hide needs a value"),
            (graph + ["--no-reduce=1"], "--no-reduce takes no value"),
            (graph + ["--depth", "-1"], "--depth needs a whole number"),
            (graph + ["--timeout", "nan"], "--timeout needs a number of seconds"),
            (graph + ["--max-memory", "2X"], "--max-memory needs a size"),
            (graph + ["--format", "gif"], "unknown format 'gif'"),
            (graph + ["-o", "out.gif"], "unknown format 'gif'"),
            (graph + ["--format", "aut"], "needs --concrete"),
            (graph + ["--hide", "d"], "<hide>:1:1: error"),
            (graph + ["--hide", "c.k"], "'k' is not defined"),
            (graph + ["--set", "N"], "expected NAME=EXPRESSION"),
            (graph + ["--set", "M=1"], "<set>:1:1: error"),
            (["graph", "model.csp", "P(k)", "--where", "k < k"], "no values of the parameters"),
            (["graph", "model.csp", "P(k)", "--concrete"], "needs a value for 'k'"),
            (["seq", "model.csp", "P(0)", "--name", "2x"], "--name needs a name"),
            (["seq", "model.csp", "P(0)", "--name", "c"], "needs the name 'c'"),
            (["seq", "model.csp", "P(0)", "--name", "P", "--beside"], "defines 'P' already"),
        ):
            with self.subTest(words):
                result = self.run_program(*words, status=2)
                self.assertIn(message, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_summary_names_the_parameters(self):
        result = self.run_program("seq", self.script(COUNTER), "P(k)", "--param", "N")
        self.assertEqual(result.stderr, "P(k): 1 state, 1 transition; parameters: k, N\n")

    def test_every_file_is_read_after_a_bad_one(self):
        files = [self.script("P = ->\n", "a.csp"), self.script("Q = 1 + true\n", "b.csp")]
        self.assertNotIn("b.csp", self.run_program("parse", *files, status=2).stderr)
        said = self.run_program("typecheck", *files, status=2).stderr
        self.assertRegex(said, r"(?s)a\.csp:1:5: error.*b\.csp:1:9: error")

    def test_colour_only_on_a_terminal(self):
        words = ["typecheck", self.script("Q = R\n")]
        self.assertNotIn("\033", self.run_program(*words, status=2).stderr)
        master, terminal = pty.openpty()
        self.addCleanup(os.close, master)
        self.addCleanup(os.close, terminal)
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
        subprocess.run([PROGRAM, *words], stderr=terminal, env=environment, check=False)
        self.assertIn(b"\033[", os.read(master, 4096))


class Evaluation(ProgramTest):
    SCRIPT = "channel c : {0..2}\ndatatype T = A | B.Bool\nP(n) = c!n -> STOP\n"

    def test_finite_sets_are_spelled_out(self):
        for expression, value in (
            ("{1..4}", "{1, 2, 3, 4}"),
            ("({| c |}, T)", "({c.0, c.1, c.2}, {A, B.false, B.true})"),
            ("Int", "Int"),
            ("P(1)", "P(1)"),
        ):
            result = self.run_program("eval", self.script(self.SCRIPT), expression)
            self.assertEqual(result.stdout, value + "\n")

    def test_an_error_anywhere_is_reported(self):
        for expression in ("(1, <2, head(<>)>)", "{1 / 0}", "P(3)", "P(1) ||| P(3)"):
            result = self.run_program("eval", self.script(self.SCRIPT), expression, status=2)
            self.assertRegex(result.stderr, r":\d+:\d+: error: ")
            self.assertEqual(result.stdout, "")


class FailedRuns(ProgramTest):
    def fail_with(self, script, process, status, pattern, *options):
        if script is not None:
            self.script(script)
        out = self.script("former", "out.dot")
        for command in ("graph", "seq"):
            words = [command, "model.csp", process, "-o", out, *options]
            self.assertRegex(self.run_program(*words, status=status).stderr, pattern)
            self.assertEqual(out.read_text(), "former")
            self.assertLessEqual(set(os.listdir(self.folder)), {"model.csp", "out.dot"})

    def test_syntax_error(self):
        self.fail_with("channel a\nP = a -> ]\n", "P", 2, r"model\.csp:2:10: error")

    def test_unknown_name(self):
        self.fail_with("channel a\nP = a -> Q\n", "P", 2, r"model\.csp:2:10: error: .*'Q'")
        self.fail_with("P = STOP\n", "Q", 2, r"<process>:1:1: error: .*'Q'")

    def test_missing_file(self):
        self.fail_with(None, "P", 2, r"error: .*model\.csp")

    def test_unguarded_recursion(self):
        self.fail_with("channel a\nP = a -> Q\nQ = Q [] P\n", "P", 2, r"model\.csp:3:\d+: error.*Q")

    def test_parallel_of_unknown_size(self):
        script = "channel a\nP(n) = ||| i : {1..n} @ a -> STOP\n"
        self.fail_with(script, "P(k)", 2, r"model\.csp:2:\d+: error: .*k")

    def test_spawning_without_bound(self):
        script = "channel a, b\nGrow = a -> (Grow ||| b -> STOP)\n"
        self.fail_with(script, "Grow", 3, "Grow", "--max-states", "100")

    def test_error_with_no_guard_before_it(self):
        script = "channel c : {0..1}\nP = c.0 -> c.2 -> STOP\n"
        self.fail_with(script, "P", 2, r"model\.csp:2:\d+: error")

    def test_limits(self):
        self.fail_with(ENDLESS, "P(0)", 3, "time limit", "--concrete", "--timeout", "0.1")
        self.fail_with(ENDLESS, "P(0)", 3, "memory limit", "--concrete", "--max-memory", "20M")

    def test_signals(self):
        out = self.script("former", "out.dot")
        os.mkfifo(self.folder / "model.csp")
        for number in (signal.SIGINT, signal.SIGTERM):
            words = [PROGRAM, "graph", "model.csp", "P(0)", "--concrete", "-o", out]
            with subprocess.Popen(words, cwd=self.folder, stderr=subprocess.PIPE) as run:
                self.script(ENDLESS)  # The program is under way once it has opened the pipe.
                time.sleep(0.5 if SANITIZED else 0.1)
                run.send_signal(number)
                self.assertIn(b"nterrupted", run.communicate(timeout=60)[1])
            self.assertEqual((run.returncode, out.read_text()), (3, "former"))


class Output(ProgramTest):
    def write_to(self, out, status=0, script=COUNTER, process="P(0)"):
        self.script(script)
        return self.run_program("seq", "model.csp", process, "-o", out, status=status)

    def test_unwritable_output_is_found_before_the_work(self):
        for out in ("missing/out.csp", "."):
            said = self.write_to(out, 2, process="Undefined").stderr
            self.assertRegex(said, f"^symcsp: error: cannot write to '{out}': .*\n$")

    def test_scripts_are_never_overwritten(self):
        included = self.script(COUNTER, "part.csp")
        (self.folder / "soft.csp").symlink_to("part.csp")
        os.link(included, self.folder / "hard.csp")
        for out in ("model.csp", "./part.csp", "soft.csp", "hard.csp"):
            self.assertIn("not overwrite", self.write_to(out, 2, 'include "part.csp"\n').stderr)
        self.assertEqual(included.read_text(), COUNTER)

    def test_links_and_permissions_are_kept(self):
        link, target = self.folder / "link", self.folder / "target"
        link.symlink_to("target")
        self.write_to(link)
        target.chmod(0o640)
        self.write_to(link)
        self.assertTrue(link.is_symlink())
        self.assertIn("SEQ", target.read_text())
        self.assertEqual(stat.S_IMODE(target.stat().st_mode), 0o640)

    def test_standard_output_by_name(self):
        self.assertIn("SEQ", self.write_to("/dev/stdout").stdout)

    def test_full_disk(self):
        self.assertIn("No space left", self.write_to("/dev/full", 2).stderr)

    def test_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        words = [PROGRAM, "seq", self.script(COUNTER), "P(0)"]
        result = subprocess.run(words, stdout=writer, stderr=subprocess.PIPE, check=False)
        self.assertEqual(result.returncode, 2)
        self.assertIn(b"cannot write to standard output", result.stderr)
