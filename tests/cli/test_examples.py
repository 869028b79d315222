"""output/ is what the program makes of csp/ today. `make update-output` renews it."""

import shlex

from support import ROOT, ProgramTest


class Examples(ProgramTest):
    def test_every_example_type_checks(self):
        scripts = [*ROOT.glob("csp/*.csp"), *ROOT.glob("output/*.csp")]
        self.assertEqual(self.run_program("typecheck", *scripts).stderr, "")

    def test_output_is_current(self):
        for line in (ROOT / "output" / "commands").read_text().splitlines():
            *words, name = shlex.split(line)
            kept = ROOT / name
            with self.subTest(name):
                self.assertTrue(kept.exists())
                if kept.suffix != ".svg":  # A layout depends on Graphviz and on the fonts.
                    self.run_program(*words, self.folder / kept.name, cwd=ROOT)
                    self.assertEqual((self.folder / kept.name).read_text(), kept.read_text())
