"""Networks come out small, and mean what their source means."""

import json
import os
import re

import networks
from support import MODELS, ROOT, ProgramTest, needs_shared, refcheck, symcsp

EXAMPLES = ROOT / "csp"
CONFLUENCE, ABSORB, COMPOSE = 1 << 2, 1 << 3, 1 << 7


class CompositionTest(ProgramTest):
    def graph(self, path, process, *options):
        return json.loads(self.run_program("graph", path, process, "--format", "json", *options).stdout)

    def size(self, path, process, *options):
        graph = self.graph(path, process, *options)
        return len(graph["states"]), len(graph["transitions"])

    def difference(self, path, process, *options, bounds=(), weaken=0):
        """What the reference checker finds between a process and its sequential script."""
        environment = {**os.environ, "SYMCSP_WEAKEN": str(weaken)}
        script = self.run_program("seq", path, process, *options, env=environment).stdout
        result = refcheck(*bounds, "equal", path, process, self.script(script, "seq.csp"), "SEQ")
        self.assertIn(result.returncode, (0, 1), result.stdout + result.stderr)
        return result.stdout if result.returncode else None


@needs_shared
class SharedSizes(CompositionTest):
    def assert_within(self, size, most):
        self.assertTrue(size[0] <= most[0] and size[1] <= most[1], f"{size} is over {most}")

    def test_calculator(self):
        path = MODELS / "papers" / "calculator.csp"
        self.assertEqual(self.size(path, "Calculator(N)", "--no-reduce"), (12, 17))
        self.assertEqual(self.size(path, "Calculator(N)"), (5, 7))
        self.assertEqual(self.size(path, "Calculator(N)", "--hide", "show"), (2, 2))
        events = [move["event"] for move in self.graph(path, "Calculator(N)")["transitions"]]
        self.assertNotIn("tau", events)

    def test_transfer(self):
        path = MODELS / "papers" / "transfer.csp"
        self.assert_within(self.size(path, "First"), (7, 13))
        self.assert_within(self.size(path, "Mended"), (6, 13))
        self.assertIn("true", [state["stuck"] for state in self.graph(path, "First")["states"]])
        self.assertNotIn("true", [state["stuck"] for state in self.graph(path, "Mended")["states"]])

    def test_families_grow_linearly(self):
        families = MODELS / "families"
        self.assertEqual(self.size(families / "pipeline.csp", "Pipeline(100)"), (101, 200))
        self.assertEqual(self.size(families / "stages.csp", "Stages(50)"), (51, 100))
        self.assertEqual(self.size(families / "scheduler.csp", "Starts(100)"), (100, 100))

    def test_a_focused_table_keeps_its_livelock(self):
        path = MODELS / "families" / "philosophers.csp"
        for seats in (3, 40):
            moves = self.graph(path, f"Table({seats}, true)", "--focus", "eat.0")["transitions"]
            self.assertEqual(len(moves), 4)
            self.assertTrue(any(m["event"] == "tau" and m["from"] == m["to"] for m in moves))
