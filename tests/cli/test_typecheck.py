"""The type checker on real scripts and generated ones."""

import re
import runpy

from corpus import labelled
from support import CORPUS, MODELS, REFCHECK, ProgramTest, needs_shared, symcsp

LOCATED_ERROR = r":\d+:\d+: error: "
# A constructor's field has no determined type, which FDR's own tests make an error.
MISLABELLED = CORPUS / "RobinBially+CSPMJ" / "Examples" / "dtype.csp"


@needs_shared
class TypecheckTest(ProgramTest):
    def assert_rejected(self, path, command="typecheck"):
        with self.subTest(path=path):
            result = symcsp(command, path)
            self.assertEqual(result.returncode, 2, result.stderr)
            self.assertRegex(result.stderr, LOCATED_ERROR)

    def test_syntax_of_the_corpus(self):
        self.run_program("parse", *labelled("parses"))
        for path in labelled("syntax-error"):
            self.assert_rejected(path, "parse")

    def test_accepts_the_well_typed_scripts_of_the_corpus(self):
        paths = [path for path in labelled("loads", "eval-error") if path != MISLABELLED]
        self.run_program("typecheck", *paths)

    def test_rejects_the_ill_typed_scripts_of_the_corpus(self):
        for path in [*labelled("type-error"), MISLABELLED]:
            self.assert_rejected(path)

    def test_models(self):
        ill_typed = MODELS / "pitfalls" / "renaming-across-types.csp"
        self.run_program("typecheck", *sorted(set(MODELS.rglob("*.csp")) - {ill_typed}))
        self.assert_rejected(ill_typed)

    def test_accepts_generated_scripts(self):
        generate = runpy.run_path(str(REFCHECK.parent / "generate.py"))["script"]
        paths = [self.script(generate(seed), f"{seed}.csp") for seed in range(300)]
        self.run_program("typecheck", *paths)


class Claims(ProgramTest):
    def test_mistakes_in_patterns_and_formulas(self):
        path = self.script("""channel a
{-# assert STOP :[never]: "[b]" #-}
{-# assert STOP |= LTL: "G ([a]" #-}
{-# assert STOP |= LTL: "G e(a)" #-}
{-# assert STOP :[always]: "[a]*" #-}
""")
        said = self.run_program("typecheck", path, status=2).stderr
        self.assertEqual(re.findall(r":(\d+):\d+: error", said), ["2", "3"])
