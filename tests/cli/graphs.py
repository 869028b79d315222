"""Asking for a graph, and checking it against its source."""

import os

from support import ROOT, ProgramTest, symcsp

EXAMPLES = ROOT / "csp"


class GraphTest(ProgramTest):
    def graph(self, path, process, *options):
        return self.run_json("graph", path, process, *options)

    def size(self, path, process, *options):
        graph = self.graph(path, process, *options)
        return len(graph["states"]), len(graph["transitions"])

    def events(self, path, process, *options):
        return sorted(move["event"] for move in self.graph(path, process, *options)["transitions"])

    def sequential(self, path, process, *options, weaken=""):
        environment = {**os.environ, "SYMCSP_WEAKEN": weaken}
        result = self.run_program("seq", path, process, *options, env=environment)
        return self.script(result.stdout, "sequential.csp")

    def is_kept(self, path, process, weaken=""):
        """Whether a search with no reduction finds the process equal to its symbolic graph."""
        script = self.sequential(path, process, "--symbolic", weaken=weaken)
        result = symcsp("compare", "--engine=explicit", "--no-reduce", path, process, script, "SEQ")
        self.assertIn(result.returncode, (0, 1), result.stderr)
        return result.returncode == 0
