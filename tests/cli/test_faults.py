"""Too little memory, a full disk, a closed pipe and signals end a run cleanly."""

import json
import os
import resource
import signal
import subprocess
import unittest

from support import PROGRAM, SANITIZED, ProgramTest, symcsp

MODEL = """\
channel c : Int
Count(n) = c!n -> Count(n + 1)
Upto(n) = n < 300 & c!n -> Upto(n + 1)
Guess(n) = c?x -> c?y -> (x + y > n and x - y > 3 and 2 * x < n + y) & c!x -> Guess(n + 1)
square(0, x) = x
square(n, x) = square(n - 1, x * x)
assert STOP [T= STOP
assert Count(0) :[deadlock free]
"""
MIB = 1 << 20
WITHOUT_END = ["--max-states", "100000000000"]
CHECK = ["check", "model.csp", "--engine", "explicit", *WITHOUT_END]
WRITERS = (
    ["graph", "model.csp", "Upto(0)", "--concrete"],
    ["seq", "model.csp", "Upto(0)", "--concrete"],
    ["structure", "model.csp", "Upto(0)", "--format", "svg"],
    ["eval", "model.csp", "{1..300}"],
)
PRINTERS = (
    *WRITERS,
    ["check", "model.csp", "--line", "7"],
    ["compare", "model.csp", "STOP", "model.csp", "STOP"],
    ["model.csp"],
    ["--help"],
)


def limited(kind, amount):
    return lambda: resource.setrlimit(kind, (amount, amount))


class FaultTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.script(MODEL)
        self.out = self.script("former", "out")

    def assert_nothing_written(self):
        self.assertEqual(self.out.read_text(), "former")
        self.assertEqual(sorted(os.listdir(self.folder)), ["model.csp", "out"])


class Memory(FaultTest):
    def within(self, mebibytes, *words, **options):
        limit = limited(resource.RLIMIT_AS, mebibytes * MIB)
        return symcsp(*words, cwd=self.folder, preexec_fn=limit, **options)

    def least_to_start(self):
        sizes = range(16, 999, 4)
        return next(size for size in sizes if self.within(size, "--version").returncode == 0)

    def sweep(self, *words):
        """Gives it more and more, until it succeeds. Each allocator in turn is the one to fail."""
        refusals = 0
        for size in range(self.least_to_start(), 999, 2):
            result = self.within(size, *words, "-o", "out")
            if result.returncode == 0:
                break
            refusals += 1
            self.assertEqual(result.returncode, 3, f"{size} MiB: {result.stderr}")
            self.assertRegex(result.stderr, "error: .*(memory|too deep)", f"{size} MiB")
            self.assert_nothing_written()
        self.assertGreater(refusals, 0)
        self.assertEqual(self.out.read_text(), self.run_program(*words).stdout)

    @unittest.skipIf(SANITIZED, "the sanitizers need a vast address space")
    def test_the_solver(self):
        self.sweep("seq", "model.csp", "Guess(N)")

    @unittest.skipIf(SANITIZED, "the sanitizers need a vast address space")
    def test_large_integers(self):
        self.sweep("eval", "model.csp", "let x = square(21, 3) within card({x + i | i <- {1..40}})")

    @unittest.skipIf(SANITIZED, "the sanitizers need a vast address space")
    def test_a_search_keeps_its_verdicts(self):
        result = self.within(self.least_to_start() + 40, *CHECK)
        self.assertEqual(result.returncode, 3, result.stderr)
        self.assertRegex(result.stdout, r"(?s)^pass .*unknown .*memory")

    @unittest.skipIf(SANITIZED, "the sanitizers need a vast address space")
    def test_a_vast_line(self):
        """The C library, an arena and GLib each hold a copy of it."""
        lines = ":explore STOP\n:back " + "0" * 4000000 + "1\n"
        for size in range(self.least_to_start(), 999, 3):
            result = self.within(size, "model.csp", stdin=lines)
            if "this is the start" in result.stderr:
                return
            self.assertIn(result.returncode, (2, 3), f"{size} MiB")
            self.assertIn("memory", result.stderr)
        self.fail("it never had enough")

    def test_the_option(self):
        said = self.run_program(*CHECK, "--max-memory", "20M", status=3).stdout
        self.assertRegex(said, r"(?s)^pass .*unknown .*memory limit of 20 MiB")

    def test_the_option_counts_the_libraries(self):
        for words, ample in (
            (("graph", "model.csp", "Guess(N)"), "200M"),
            (("eval", "model.csp", "square(21, 3) > 0"), "20M"),
        ):
            refused = self.run_program(*words, "--max-memory", "2M", status=3)
            self.assertIn("memory limit", refused.stderr)
            self.run_program(*words, "--max-memory", ample)

    def test_the_prompt_goes_on(self):
        lines = "card({square(21, 3) + i | i <- {1..999}})\n1 + 1\n"
        result = self.run_program("model.csp", "--max-memory", "10M", stdin=lines, status=3)
        self.assertIn("memory limit", result.stderr)
        self.assertEqual(result.stdout, "2\n")


class Output(FaultTest):
    def print_to(self, stream, reason):
        for words in PRINTERS:
            result = subprocess.run(
                [PROGRAM, *words],
                input=b"1\n",
                stdout=stream,
                stderr=subprocess.PIPE,
                cwd=self.folder,
                check=False,
            )
            self.assertEqual(result.returncode, 2, words)
            self.assertIn(f"cannot write to standard output: {reason}", result.stderr.decode())

    def test_a_full_disk(self):
        with open("/dev/full", "wb") as full:
            self.print_to(full, "No space left")

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.print_to(writer, "Broken pipe")

    def test_a_limit_on_file_size(self):
        for words in WRITERS:
            limit = limited(resource.RLIMIT_FSIZE, 100)
            result = self.run_program(*words, "-o", "out", status=2, preexec_fn=limit)
            self.assertIn("cannot write to 'out': File too large", result.stderr)
            self.assert_nothing_written()


class Signals(FaultTest):
    def interrupt(self, words, number, cue, stdin=""):
        """Sends the signal once `cue` has been printed, and returns all that is."""
        pipes = {name: subprocess.PIPE for name in ("stdin", "stdout", "stderr")}
        with subprocess.Popen([PROGRAM, *words], cwd=self.folder, bufsize=0, **pipes) as run:
            run.stdin.write(stdin.encode())
            printed = b""
            while cue not in printed and (more := run.stdout.read(4096)):
                printed += more
            run.send_signal(number)
            rest, errors = run.communicate(timeout=120)
        self.assertEqual(run.returncode, 3)
        self.assertIn(b"interrupted", errors)
        return (printed + rest).decode()

    def test_the_verdicts_so_far_are_whole_json(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            said = self.interrupt([*CHECK, "--format", "json"], number, b"pass")
            verdicts = [result["verdict"] for result in json.loads(said)["results"]]
            self.assertEqual(verdicts, ["pass", "unknown"])

    def test_a_script_of_commands_stops(self):
        lines = f"12345\n:graph Count(0) --concrete {' '.join(WITHOUT_END)} -o out\n678\n"
        for number in (signal.SIGINT, signal.SIGTERM):
            self.assertEqual(self.interrupt(["model.csp"], number, b"12345", lines), "12345\n")
            self.assert_nothing_written()
