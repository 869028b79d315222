"""Networks come out small, and mean what their source means."""

import os
import re

from graphs import EXAMPLES, GraphTest
from support import CORPUS, MODELS, PROGRAM, REFCHECK, SANITIZED, execute, needs_shared, refcheck


class Sizes(GraphTest):
    def test_calculator(self):
        path = EXAMPLES / "calculator.csp"
        self.assertEqual(self.size(path, "Calculator(N)", "--no-reduce"), (12, 17))
        self.assertEqual(self.size(path, "Calculator(N)"), (5, 7))
        self.assertEqual(self.size(path, "Calculator(N)", "--hide", "show"), (2, 2))
        self.assertNotIn("tau", self.events(path, "Calculator(N)"))

    def test_transfer(self):
        path = EXAMPLES / "transfer.csp"
        for process, size, deadlocks in ("First", (7, 13), True), ("Mended", (6, 13), False):
            self.assertEqual(self.size(path, process), size)
            conditions = [state["stuck"] for state in self.graph(path, process)["states"]]
            self.assertEqual("true" in conditions, deadlocks)

    def test_families(self):
        for model, process, size in [
            ("pipeline", "Pipeline(100)", (101, 200)),
            ("stages", "Stages(50)", (51, 100)),
            ("scheduler", "Starts(100)", (100, 100)),
            ("tree", "Tree(63)", (2, 2)),
            ("ring", "Ring(50)", (2, 2)),
            ("retransmit", "Hops(100)", (101, 200)),
            ("server", "Served(30)", (2, 4)),
            ("lanes", "Lanes(5)", (48, 160)),
        ]:
            with self.subTest(process):
                self.assertEqual(self.size(EXAMPLES / f"{model}.csp", process), size)

    def test_a_focused_table_keeps_its_livelock(self):
        for seats in (3, 40):
            process, options = f"Table({seats}, true)", ["--focus", "eat.0", "--symbolic"]
            graph = self.graph(EXAMPLES / "philosophers.csp", process, *options)
            moves = graph["transitions"]
            self.assertEqual(len(graph["states"]), 2)
            self.assertLessEqual(len(moves), 4)
            self.assertTrue(any(m["event"] == "tau" and m["from"] == m["to"] for m in moves))

    def test_a_state_with_very_many_guards(self):
        count = 500 if SANITIZED else 5000
        branches = "\n [] ".join(f"x == {i} & c.{i} -> P({(i + 1) % count})" for i in range(count))
        path = self.script(f"channel c : Int\nP(x) = {branches}")
        self.assertEqual(self.size(path, "P(0)", "--symbolic"), (1, count))
        self.assertEqual(self.size(path, "P(0) \\ {| c |}", "--symbolic")[0], 1)

    @needs_shared
    def test_a_channel_made_of_shared_variables(self):
        (path,) = CORPUS.glob("**/unrestricted-channel.csp")
        self.assertLessEqual(self.size(path, "UNRESTRICTED_PJ_CHAN_SYSTEM(0, 1, 0)")[0], 14)


# How the reference checker is to bound the channels that are infinite.
BOUNDS = {
    "transfer.csp": ["--int", "0", "1", "--longest", "2"],
    "calculator.csp": ["--int", "0", "3"],
}
UNASSERTED = {
    "calculator.csp": ["OnBits(2)"],
    "tempting-reductions.csp": ["LatePartner", "UnderChoice", "UnderInterrupt", "SameOffer"],
}
FAULTY = {"unguarded-with-parameter.csp", "renaming-across-types.csp"}


def asserted_processes(path):
    claims = re.findall(r"^assert (.*?)\s*(?::\[.*|--.*)?$", path.read_text(), flags=re.MULTILINE)
    sides = [re.split(r"\[(?:T|F|FD)= ", claim)[-1] for claim in claims]
    return list(dict.fromkeys(sides + UNASSERTED.get(path.name, [])))


@needs_shared
class ByTheReferenceChecker(GraphTest):
    def test_every_model_equals_its_script(self):
        for path in sorted(MODELS.glob("*/*.csp")):
            if path.name in FAULTY or path.parent.name == "reduced":
                continue
            for process in asserted_processes(path):
                with self.subTest(model=path.name, process=process):
                    script = self.sequential(path, process, "--symbolic")
                    result = refcheck(*BOUNDS.get(path.name, []), "equal", path, process, script, "SEQ")
                    self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_its_random_scripts(self):
        for first, count, options in (0, 160, []), (160, 40, ["--no-reduce"]):
            seeds = ["--seeds", first, first + (10 if SANITIZED else count)]
            result = execute(REFCHECK.with_name("compare"), *seeds, PROGRAM, "seq", *options,
                             env={**os.environ, "TMPDIR": str(self.folder)}, timeout=900)
            self.assertRegex(result.stdout, r"^[1-9]\d* passed, 0 failed\n$")
