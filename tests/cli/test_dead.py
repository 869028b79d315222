"""`check --dead` lists what never fires, and nothing that can."""

import json

import networks
from support import SANITIZED, ProgramTest, symcsp

HEADER = "channel a, b, d, tock\nchannel c : {0..2}\nchannel n : Int\n"


class Dead(ProgramTest):
    def branches(self, text, *options, status):
        self.script(HEADER + text)
        result = self.run_program("check", "model.csp", "--dead", "P", "--format", "json", *options, status=status)
        return [(b["kind"], b["line"], b["prefix"], *b["unmatched"]) for b in json.loads(result.stdout)["branches"]]

    def test_a_false_guard_and_what_follows_it(self):
        text = "Q(i) = i < 2 & a -> Q(i + 1)\n  [] i > 2 & b -> d -> STOP\nP = Q(0)\n"
        self.assertEqual(self.branches(text, status=1), [("dead", 5, "b")])

    def test_events_that_one_side_never_offers(self):
        text = "P = (a -> STOP [] ([] i : {0, 1} @ c.i -> P2))\n  [| {| a, c |} |] c.0 -> STOP\nP2 = STOP\n"
        self.assertEqual(self.branches(text, status=1), [("dead", 4, "a", "a"), ("unmatched", 4, "c.i", "c.1")])
        self.assertEqual(
            self.run_program("check", "model.csp", "--dead", "P", status=1).stdout.splitlines()[:2],
            [
                "dead      line 4: a never fires: the other side never offers a",
                "unmatched line 4: c.i: the other side never offers c.1",
            ],
        )

    def test_priority_starves_a_branch(self):
        text = "external prioritise\nP = prioritise(a -> STOP [] b -> STOP, <{a}, {b}>)\n"
        self.assertEqual(self.branches(text, status=1), [("dead", 5, "b")])

    def test_all_that_can_fire(self):
        for text in [
            "P = a -> b -> STOP [] d -> b -> STOP",
            "P = (a -> SKIP [] a -> SKIP) ; (b -> STOP [] b -> STOP)",
            "P = (a -> STOP)[[a <- b]] [| {b} |] (b -> STOP)",
            "P = (c!1 -> STOP) [c <-> n] (n?x -> a -> STOP)",
            "P = c$x -> (c.x) -> ((a) -> STOP)",
            "P = c$x:{1}-> c?y:{x} -> STOP",
            "F(X) = a -> X\nP = F(b -> STOP) /\\ (d -> STOP)",
            "P = (a -> STOP) [| {a} |> (b -> STOP [> d -> STOP)",
            "transparent normal, sbisim\nP = normal(a -> STOP |~| a -> STOP) ||| sbisim((b -> d -> STOP) \\ {b})",
            "P = ; e : <a, b> @ e -> SKIP",
            "P = (\\ e @ e -> STOP)(a) [] (let Unused = b -> STOP within STOP)",
            "module M(e) exports Q = e -> STOP endmodule\ninstance A = M(a)\ninstance B = M(b)\nP = A::Q [] B::Q",
            "Timed(\\ _ @ 1) { P = a -> WAIT(1) ; tock -> b -> STOP }",
            "P = (a -> b -> STOP) [| {a, b} |] RUN({a, b}) [| {b} |] CHAOS({b})",
        ]:
            with self.subTest(text):
                self.assertEqual(self.branches(text + "\n", status=0), [])

    def test_an_incomplete_search_is_unsure(self):
        for text in [
            "Q(i) = a -> Q(i + 1) [] i == 1000 & b -> STOP\nP = Q(0)",
            "P = n?x -> (x * x == 1000000 & b -> STOP)",
            "transparent chase\nP = chase((b -> a -> STOP) \\ {b})",
        ]:
            with self.subTest(text):
                found = self.branches(text + "\n", "--max-states", "50", status=3)
                self.assertEqual([(kind, prefix) for kind, _, prefix in found], [("unsure", "b")])

    def test_a_parameter_is_unsure(self):
        for options in ["Q(K)"], ["Q(N)", "--param", "N"], ["P", "--param", "N"]:
            with self.subTest(options):
                self.script(HEADER + "N = 0\nQ(k) = k * k == 1000000 & b -> STOP\nP = a -> Q(N)\n")
                self.assertIn("unsure", self.run_program("check", "model.csp", "--dead", *options, status=3).stdout)

    def test_the_processes_of_all_assertions_count(self):
        text = "Q(i) = i == 0 & a -> STOP [] i == 1 & b -> STOP\nassert Q(0) [T= Q(1)\n"
        self.assertIn("Every branch fires", self.run_program("check", self.script(HEADER + text), "--dead").stdout)

    def test_the_search_never_passes_a_dead_prefix(self):
        """An error put after each dead prefix is never met."""
        mined = 0
        for seed in range(5 if SANITIZED else 25):
            path = self.script(networks.script(seed))
            report = json.loads(symcsp("check", path, "--dead", "SYSTEM(0)", "--format", "json").stdout)
            lines = path.read_text().splitlines()
            for branch in reversed(report["branches"]):
                if branch["kind"] == "dead":
                    line, end = lines[branch["line"] - 1], branch["column"] - 1 + len(branch["prefix"])
                    lines[branch["line"] - 1] = line[:end] + " -> put!9" + line[end:]
                    mined += 1
            claim = "--assert", "RUN(Events) ||| SKIP [T= SYSTEM(0) ; STOP", "--engine", "explicit", "--no-reduce"
            with self.subTest(seed):
                self.run_program("check", self.script("\n".join(lines)), *claim)
        self.assertGreater(mined, 3)
