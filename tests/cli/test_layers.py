"""The check that a folder of src/ uses only those before it."""

import shutil

from support import ROOT, ProgramTest, execute

LAYERS = ROOT / "tools" / "layers"


class Layers(ProgramTest):
    def check(self, name, included):
        shutil.copy(ROOT / "Makefile.am", self.folder)
        self.script(f"#include {included}\n", name)
        return execute(LAYERS, name, cwd=self.folder)

    def test_earlier_folders_and_libraries_may_be_used(self):
        for included in ('"base/vec.h"', '"data/term.h"', "<sys/stat.h>"):
            self.assertEqual(self.check("src/data/a.c", included).returncode, 0, included)

    def test_every_way_to_a_later_folder_is_refused(self):
        for included in (
            '"emit/emit.h"',
            "<emit/emit.h>",
            '"../emit/emit.h"',
            '"base/../emit/emit.h"',
            '"symcsp.h"',
        ):
            result = self.check("src/data/a.c", included)
            self.assertEqual(result.returncode, 1, included)
            self.assertIn("src/data/a.c:1:", result.stdout)

    def test_the_command_line_sees_only_the_public_header(self):
        self.assertEqual(self.check("src/cli/a.c", '"symcsp.h"').returncode, 0)
        self.assertEqual(self.check("src/cli/a.c", '"api/session.h"').returncode, 1)

    def test_a_folder_must_have_a_place_in_the_order(self):
        self.assertEqual(self.check("src/new/a.c", '"base/vec.h"').returncode, 1)
