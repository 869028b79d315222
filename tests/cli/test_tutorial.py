"""The commands of docs/tutorial.md give the output that it shows."""

import re
import shlex
import shutil

from support import ROOT, ProgramTest, symcsp
from terminal import Terminal

# A command after its prompt, and the indented lines below it.
LABEL = r"(?:\$|transfer\.csp(?: \(exploring\))?>) "
EXCHANGE = re.compile(rf"^    ({LABEL})(.*)\n((?:    (?!{LABEL}).*\n)*)", re.MULTILINE)


def plain(line):
    return " ".join(line.split())


class Tutorial(ProgramTest):
    def assert_shows(self, printed, shown):
        self.assertNotIn("error", printed)
        lines = map(plain, printed.splitlines())
        for line in map(plain, shown.splitlines()):
            self.assertTrue(line == "..." or line in lines, f"no {line!r} in\n{printed}")

    def test_its_commands(self):
        shutil.copy(ROOT / "csp" / "transfer.csp", self.folder)
        exchanges = EXCHANGE.findall((ROOT / "docs" / "tutorial.md").read_text())
        self.assertGreater(len(exchanges), 20)
        for label, command, shown in exchanges:
            if command == "symcsp transfer.csp":
                terminal = Terminal(self.folder, "transfer.csp")
                self.addCleanup(terminal.close)
                terminal.reply()
            elif label == "$ ":
                result = symcsp(*shlex.split(command)[1:], cwd=self.folder)
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assert_shows(result.stdout + result.stderr, shown)
            elif command == ":quit":
                terminal.press(":quit\r")
                self.assertEqual(terminal.status(), 0)
            else:
                self.assertEqual(terminal.label, label)
                self.assert_shows(terminal.enter(command), shown)
