"""Generated scripts, large enough to take the paths that keep the work in step with the size."""

from support import SANITIZED, ProgramTest

SIZE = 300 if SANITIZED else 1200


def joined(separator, item, count=SIZE):
    """The item for each i, in which j is the next number round the ring."""
    return separator.join(item.format(i=i, j=(i + 1) % count) for i in range(count))


class ScalingTest(ProgramTest):
    def model(self, *lines):
        header = f"channel a, b\nchannel c, d : {{0..{SIZE}}}"
        return self.script("\n".join([header, *lines, ""]))

    def results(self, path, *assertions, status=0):
        options = [word for assertion in assertions for word in ("--assert", assertion)]
        report = self.run_json("check", path, "--engine", "explicit", *options, status=status)
        return report["results"]

    def test_a_wide_internal_choice_as_specification(self):
        last = SIZE - 1
        path = self.model(
            "Spec = " + joined(" |~| ", "(a -> Spec [] c.{i} -> d.{j} -> Spec)"),
            "Good = " + joined(" |~| ", "(a -> Good [] c.{i} -> d.{j} -> Good)"),
            f"Refuses = c.{last} -> d.0 -> Refuses",
            f"Strays = a -> STOP [] c.{last} -> d.1 -> STOP",
        )
        good, refuses, strays = self.results(
            path, "Spec [FD= Good", "Spec [F= Refuses", "Spec [T= Strays", status=1
        )
        self.assertEqual(good["verdict"], "pass")
        acceptances = refuses["counterexample"]["specification"]["acceptances"]
        self.assertCountEqual(acceptances, [["a", f"c.{i}"] for i in range(SIZE)])
        self.assertEqual(strays["counterexample"]["trace"], [f"c.{last}", "d.1"])

    def test_a_wide_specification_that_may_stop(self):
        path = self.model("Spec = STOP |~| " + joined(" |~| ", "c.{i} -> Spec"))
        self.results(path, f"Spec [F= c.{SIZE - 1} -> STOP")

    def test_a_ring_of_local_definitions_hands_its_variables_round(self):
        path = self.model(
            "P(x, y) = let",
            "  First = d.y -> Q0",
            *(f"  Q{i} = c.{i} -> Q{i + 1}" for i in range(SIZE)),
            f"  Q{SIZE} = d.x -> First",
            "within Q1",
            "R = d.2 -> " + joined("", "c.{i} -> ") + "d.1 -> R",
        )
        self.results(path, "R [FD= d.2 -> c.0 -> P(1, 2)")

    def test_a_long_renaming_leaves_the_other_events_alone(self):
        path = self.model(
            f"P = (c?x -> STOP) [[{joined(', ', 'c.{i} <- d.{j}')}]]",
            f"Q = d?x:{{0..{SIZE - 1}}} -> STOP [] c.{SIZE} -> STOP",
        )
        self.results(path, "P [F= Q", "Q [F= P")
        events = [move["event"] for move in self.run_json("graph", path, "P")["transitions"]]
        self.assertEqual(sum(event.startswith("c") for event in events), 1)

    def test_a_long_chain_of_parallels_keeps_its_sets_apart(self):
        path = self.model(
            "Q(i) = a -> b -> SKIP",
            "Row = " + joined(" [| {a, b} |] ", "Q({i})", 100),
            "P = (" + joined(" [| {a, b} |] ", "Q({i})", 100) + ") [| {a} |] Q(0) [| {a, b} |] R",
            "R = a -> b -> b -> SKIP",
            "Many = " + joined(" ||| ", "(c.{i} -> STOP)", 100) + " ||| Row",
        )
        self.results(path, "R [T= P", "P [T= R", "Many :[has trace]: <c.99, a, c.0, b>")
        first = self.run_json("graph", path, "Row", "--depth", "1")["transitions"][0]
        self.assertEqual(len(first["components"]), 100)

    def test_tables_of_conditionals_guards_and_clauses(self):
        chain = joined("", "if x == {i} then d.{j} -> STOP else\n")
        chain += "if x == 0 then b -> STOP else"
        path = self.model(
            f"Step(x) = x < {SIZE} & d.((x + 1) % {SIZE}) -> STOP [] x == {SIZE} & a -> STOP",
            f"Ifs(x) = {chain} a -> STOP",
            f"Choice(x) = STOP [] ({chain} a -> STOP)",
            f"Guards(x) = x >= {SIZE} & a -> STOP" + joined("", " [] x == {i} & d.{j} -> STOP"),
            joined("\n", "Clauses({i}) = d.{j} -> STOP"),
            "Clauses(_) = a -> STOP",
        )
        for name in ("Ifs", "Choice", "Guards", "Clauses"):
            with self.subTest(name):
                self.results(path, f"c?x -> Step(x) [F= c?x -> {name}(x)")
                moves = self.run_json("graph", path, f"{name}(x)")["transitions"]
                self.assertEqual(len(moves), SIZE + 1)
                graph = self.run_program("seq", path, f"c?x -> {name}(x)", "--beside").stdout
                self.run_program("check", self.script(graph, "beside.csp"), "--engine", "explicit")

    def test_a_value_has_all_its_guards_and_those_of_no_value(self):
        guards = joined(" [] ", "x == K{i} and y & c.{i} -> STOP [] x == K{i} & d.{i} -> STOP", 50)
        path = self.model(
            f"datatype T = {joined(' | ', 'K{i}', 50)} | Other",
            f"P(x, y) = a -> STOP [] {guards} [] y & b -> STOP",
        )
        offers = {
            "K7, true": {"a", "b", "c.7", "d.7"},
            "K49, false": {"a", "d.49"},
            "Other, true": {"a", "b"},
        }
        for arguments, events in offers.items():
            moves = self.run_json("graph", path, f"P({arguments})", "--concrete")["transitions"]
            self.assertEqual({move["event"] for move in moves}, events)

    def test_clauses_for_constructors_need_no_negations(self):
        path = self.model(
            f"datatype T = {joined(' | ', 'K{i}.Bool', 200)}",
            joined("\n", "P(K{i}.y) = c.{i} -> STOP", 200),
        )
        graph = self.run_json("graph", path, "P(x)", "--no-reduce")
        guards = [arrow["guard"] for arrow in graph["initial"]][:199]
        self.assertEqual([guard for guard in guards if " and " in guard], [])
        self.assertEqual(len(set(guards)), 199)

    def test_a_wide_input_is_spelled_out_where_its_sample_is_no_help(self):
        pairs = joined(", ", "e.{i} <- f.{j}", 5000)
        path = self.script(f"channel e, f : {{0..5000}}\nQ = e?x -> Q\nP = Q [[{pairs}]]\n")
        self.run_program("check", path, "--assert", "P [FD= P")
