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

    def test_the_internal_channel_leaves_the_variables_of_the_source_alone(self):
        path = self.script("channel a, b\nP(internal) = internal -> STOP [> b -> STOP\n")
        self.run_program("seq", path, "P(a)", "--beside", "-o", "beside.csp")
        self.assertIn("4 passed", self.run_program("check", "beside.csp").stderr)

    def test_a_type_that_depends_on_a_parameter_may_be_empty(self):
        path = self.script("N = 2\ndatatype Id = I.{1..N}\nchannel a\nP = member({}, {Id}) & a -> STOP\n")
        self.assertIn("'N' needs a value", self.run_program("seq", path, "P", "--param", "N", status=2).stderr)
        self.run_program("check", path, "--param", "N", "--assert", "STOP [T= P :[where]: N >= 0", status=1)
