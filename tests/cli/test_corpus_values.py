"""The evaluator on libcspm's own suite."""

import re

from corpus import labelled
from support import ProgramTest, needs_shared, symcsp


def tests_in(path):
    text = re.sub(r"\{-.*?-\}|--[^\n]*", "", path.read_text(encoding="latin-1"), flags=re.S)
    text = re.sub(r"^module\b.*?^endmodule\b", "", text, flags=re.S | re.M)
    return sorted(set(re.findall(r"^((?:test|procTest)\w*)\s*=", text, re.M)))


@needs_shared
class CorpusValuesTest(ProgramTest):
    def test_constants_are_true(self):
        paths = [path for path in labelled("loads") if "evaluator/should_pass" in str(path)]
        self.assertTrue(paths)
        for path in paths:
            names = tests_in(path)
            values = [name for name in names if name.startswith("test")]
            with self.subTest(path=path):
                failing = ", ".join(f'("{name}", {name})' for name in values)
                result = self.run_program("eval", path, f"#<n | (n, false) <- <{failing}>>")
                self.assertEqual(result.stdout, "0\n")
                for name in sorted(set(names) - set(values)):
                    self.run_program("eval", path, name)

    def test_errors_are_located(self):
        for path in labelled("eval-error"):
            with self.subTest(path=path):
                if path.name == "non_rect.csp":  # libcspm counts a false constant as a failure
                    self.assertEqual(self.run_program("eval", path, "test11").stdout, "false\n")
                    continue
                results = [symcsp("eval", path, name) for name in tests_in(path)]
                self.assertIn(2, [result.returncode for result in results])
                for result in results:
                    if result.returncode:
                        self.assertRegex(result.stderr, r":\d+:\d+: error: ")
