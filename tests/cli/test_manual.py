"""The commands of the README and of docs/ give the output that is shown there."""

import re
import shlex
import shutil

from support import ROOT, ProgramTest, symcsp
from terminal import Terminal

# A command after its prompt, and the indented lines below it.
LABEL = r"(?:\$|transfer\.csp(?: \(exploring\))?>) "
EXCHANGE = re.compile(rf"^    ({LABEL})(.*)\n((?:    (?!{LABEL}).*\n)*)", re.MULTILINE)
# A command on an example script, perhaps continued, and the indented lines below it.
EXAMPLE = re.compile(r"^    (?:\$ )?symcsp (\w+ csp/(?:.*\\\n)*.*)\n((?:    (?!symcsp).*\n)*)", re.MULTILINE)


def plain(line):
    return " ".join(line.split())


class Manual(ProgramTest):
    def assert_shows(self, printed, shown):
        self.assertNotIn("error", printed)
        lines = map(plain, printed.splitlines())
        for line in map(plain, shown.splitlines()):
            self.assertTrue(line == "..." or line.endswith("…") or line in lines, f"no {line!r} in\n{printed}")

    def test_the_tutorial(self):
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

    def test_the_examples_of_the_other_pages(self):
        (self.folder / "csp").symlink_to(ROOT / "csp")
        pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
        examples = [each for page in pages for each in EXAMPLE.findall(page.read_text())]
        self.assertGreater(len(examples), 10)
        for command, shown in examples:
            with self.subTest(command):
                words = shlex.split(command.replace("\\\n", ""), comments=True)
                result = symcsp(*words, cwd=self.folder)
                self.assertIn(result.returncode, (0, 1), result.stderr)
                self.assert_shows(result.stdout + result.stderr, shown)
