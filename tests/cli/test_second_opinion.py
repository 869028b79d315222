"""Random scripts over the whole language against the reference checker, and what they have found."""

from graphs import GraphTest
from second_opinion import agrees
from support import SANITIZED, ProgramTest, needs_shared


@needs_shared
class RandomScripts(ProgramTest):
    def assert_agreement(self, verb, count):
        compared = 0
        seeds = range(count // 3 if SANITIZED else count)
        for seed in seeds:
            with self.subTest(seed=seed):
                compared += agrees(self.folder, verb, seed)
        self.assertGreater(compared, len(seeds) // 2)

    def test_sequential_scripts(self):
        self.assert_agreement("seq", 24)

    def test_verdicts(self):
        self.assert_agreement("check", 6)


class Findings(GraphTest):
    def assert_equal_to_its_script(self, path, process, *options):
        self.run_program("compare", "--no-reduce", path, process, self.sequential(path, process, *options), "SEQ")

    def test_minimising_keeps_termination_apart_from_deadlock(self):
        path = self.script("channel a, b, c\nP = a -> STOP [] b -> SKIP\nQ = P ||| c -> SKIP\n")
        for process in "P", "Q":
            self.assert_equal_to_its_script(path, process, "--minimise")
        self.assertEqual(self.size(path, "P", "--minimise"), (4, 3))
