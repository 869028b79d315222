"""`make install` from the build under test, and what it installs, away from the checkout."""

import os
import shlex
import shutil
import tempfile
import unittest
from pathlib import Path

from support import PROGRAM, SANITIZED, execute

COMPLETE = 'source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))\n'
COMPLETE += '_symcsp "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"'


@unittest.skipUnless((PROGRAM.parent / "Makefile").exists(), "needs the program's build folder")
class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        environment = {name: value for name, value in os.environ.items() if "MAKE" not in name}
        # --old-file keeps make from rebuilding the program while other tests run it.
        words = ["make", "-C", PROGRAM.parent, "--old-file=all-am", "--old-file=Makefile"]
        words += ["--old-file=symcsp", "--old-file=libsymcsp.la"]
        result = execute(*words, "install", f"DESTDIR={cls.folder}/root", env=environment)
        assert result.returncode == 0, result.stdout + result.stderr
        cls.program = next(cls.folder.glob("root/**/bin/symcsp"))
        cls.prefix = cls.program.parents[1]
        cls.examples = cls.prefix / "share" / "symcsp" / "examples"

    def output_of(self, *words, **options):
        result = execute(*words, **{"cwd": self.folder, **options})
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def test_the_program_does_its_main_job(self):
        calculator = self.examples / "calculator.csp"
        self.output_of(self.program, "graph", calculator, "Calculator(N)", "-o", "out.svg")
        self.assertIn("input?x", (self.folder / "out.svg").read_text())

    def test_the_example_in_each_help_runs(self):
        folder = shutil.copytree(self.examples, self.folder / "examples")
        listed = self.output_of(self.program, "--help").split("Commands:\n")[1].split("\n\n")[0]
        for command in (line.split()[0] for line in listed.splitlines()):
            example = self.output_of(self.program, command, "--help").split("Example:\n")[1]
            words = shlex.split(example)
            self.assertEqual(words[:2], ["symcsp", command])
            result = execute(self.program, *words[1:], cwd=folder)
            self.assertIn(result.returncode, (0, 1), example + result.stderr)

    def test_the_manuals_are_there(self):
        self.assertIn(".TH SYMCSP", (self.prefix / "share/man/man1/symcsp.1").read_text())
        self.assertIn("deadlock", (self.prefix / "share/doc/symcsp/tutorial.md").read_text())

    def test_bash_completion(self):
        script = self.prefix / "share/bash-completion/completions/symcsp"
        for words, offered in (
            (["ty"], "typecheck"),
            (["seq", "--bes"], "--beside"),
            (["graph", "--bes"], ""),
            (["graph", "transfer.csp", "Rec"], "Receiver Receiving"),
            (["graph", "transfer.csp", "--no-reduce", "Fi"], "First"),
            (["graph", "transfer.csp", "-o", "Fi"], ""),
        ):
            command = ["bash", "-c", COMPLETE, "bash", script, self.program, *words]
            self.assertEqual(self.output_of(*command, cwd=self.examples).strip(), offered, words)

    @unittest.skipIf(SANITIZED, "the library would need the sanitizers' run time")
    def test_the_example_program_links_and_runs(self):
        libraries = next(self.prefix.glob("**/libsymcsp.la")).parent
        environment = {**os.environ, "PKG_CONFIG_PATH": str(libraries / "pkgconfig")}
        environment["LD_LIBRARY_PATH"] = str(libraries)
        query = ["pkg-config", f"--define-variable=prefix={self.prefix}", "--cflags", "--libs"]
        query += [] if (libraries / "libsymcsp.so").exists() else ["--static"]
        flags = shlex.split(self.output_of(*query, "symcsp", env=environment))
        source = self.prefix / "share/doc/symcsp/example.c"
        # Otherwise the link would optimise the whole library again.
        flags += ["-fno-lto", *os.environ.get("LDFLAGS", "").split()]
        self.output_of("cc", "-std=c23", "-Wall", "-Werror", source, *flags, "-o", "example")
        operands = [self.examples / "calculator.csp", "Calculator(N)"]
        self.assertEqual(
            self.output_of("./example", *operands, env=environment),
            self.output_of(self.program, "seq", *operands),
        )
