"""What the end-to-end tests share."""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("SYMCSP", ROOT / "build" / "symcsp")).resolve()
SANITIZED = "SYMCSP_SANITIZED" in os.environ
SHARED = ROOT.parent / "shared"
MODELS = SHARED / "models"
CORPUS = SHARED / "corpus"
REFCHECK = SHARED / "refcheck" / "refcheck"

# AddressSanitizer prints this when a failure unwinds a very deep stack, which failure.c allows for.
DEEP_UNWIND_WARNING = re.compile(r"==\d+==WARNING: ASan is ignoring requested .*\n.*\n.*\n")

needs_shared = unittest.skipUnless(REFCHECK.exists(), "needs ../shared")


def execute(*command, stdin="", timeout=120, **options):
    """The finished process, with its `returncode`, and `stdout` and `stderr` as text."""
    return subprocess.run(
        [str(word) for word in command],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
        check=False,
        **options,
    )


def symcsp(*arguments, **options):
    result = execute(PROGRAM, *arguments, **options)
    result.stderr = DEEP_UNWIND_WARNING.sub("", result.stderr)
    return result


def refcheck(*arguments, **options):
    return execute(sys.executable, "-B", REFCHECK, *arguments, **options)


class ProgramTest(unittest.TestCase):
    """Gives each test an empty `folder`."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def script(self, contents, name="model.csp"):
        """Writes text or bytes to a file in the folder, and returns its path."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def run_program(self, *arguments, status=0, **options):
        """Runs symcsp in the folder, and asserts its exit status."""
        result = symcsp(*arguments, **{"cwd": self.folder, **options})
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def run_json(self, *arguments, **options):
        return json.loads(self.run_program(*arguments, "--format", "json", **options).stdout)
