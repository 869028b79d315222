"""Sequential scripts stand alone, read well, and behave as their sources do."""

import re

from support import ROOT, ProgramTest, needs_shared, refcheck

SUM = "sum(<>) = 0\nsum(<x> ^ s) = x + sum(s)\n"
SEQUENCES = "channel put : {<>, <1>, <1, 2>}\nchannel out : {0..99}\n"


class Scripts(ProgramTest):
    def traces(self, script, process, *options):
        """The smallest concrete graph, unfolded in a form that does not depend on its numbering."""
        words = ["graph", script, process, "--minimise", "--format", "aut", *options]
        text = self.run_program(*words).stdout
        edges = re.findall(r'\((\d+),"(.*)",(\d+)\)', text)
        classes = {state: 0 for edge in edges for state in (edge[0], edge[2])}
        for _ in range(len(classes)):
            classes = {
                state: hash(frozenset((event, classes[to]) for at, event, to in edges if at == state))
                for state in classes
            }
        return classes.get(re.search(r"\d+", text)[0])

    def flatten(self, source, process="P", *options):
        text = self.run_program("seq", self.script(source), process, *options).stdout
        self.assertEqual(self.run_program("typecheck", self.script(text, "flat.csp")).stderr, "")
        self.assertNotRegex(re.sub("--.*", "", text), r"\[\||\|\|")
        return text

    def assert_same(self, source, process="P"):
        text = self.flatten(source, process)
        self.assertEqual(self.traces("model.csp", process), self.traces("flat.csp", "SEQ"), text)
        return text

    def assert_same_for_sizes(self, source):
        text = self.flatten(source, "P", "--param", "N")
        for size in (1, 2, 3):
            expected = self.traces("model.csp", "P", "--set", f"N={size}")
            self.assertEqual(expected, self.traces("flat.csp", f"SEQ({size})"), text)
        return text

    def test_an_event_called_seq_keeps_its_name(self):
        path = self.script("channel SEQ\nP = SEQ -> P\n")
        result = self.run_program("seq", path, "P", "--verify")
        self.assertIn("called SEQ2", result.stderr)
        flat = self.script(result.stdout, "flat.csp")
        self.assertEqual(self.traces(path, "P"), self.traces(flat, "SEQ2"))

    def test_only_needed_declarations(self):
        text = self.flatten(
            "channel c, unused : T\nN = 2\nT = {0..N}\nOther = 5\nP = c?x -> c!x -> P\n",
            "P",
            "--set",
            "N=7",
        )
        self.assertIn("channel c : T\nT = {0..N}\nN = 7\n", text)
        self.assertNotRegex(text, "unused|Other|internal")

    def test_inputs_and_guards(self):
        text = self.assert_same(
            "datatype M = Data.{0..2}.Bool | Ack\nchannel c : {0..2}.{0..2}\nchannel m : M.Bool\n"
            "P = c?x?y -> Q(x, y)\n"
            "Q(x, y) = c?z:{0..x}!y -> Q(z, y) [] m.Data?n?b!b -> Q(n, y) [] c?u!u -> P\n"
            "       [] ([] w : {0..2} @ w != x & c!w!x -> P)\n"
            "       [] x > 0 & ([] k : {0..2 / x} @ c!(k % 2)!0 -> Q(k, k))\n"
        )
        for part in ("c?x?y ->", "c?z:{0..x}!y ->", "m.Data?n", "[] w:{0..2} @ "):
            self.assertIn(part, text)

    def test_complementary_guards_become_a_conditional(self):
        text = self.assert_same(
            "channel c : {0..3}\nchannel a, b\nP = c?x -> if x > 1 then a -> P else b -> P\n"
        )
        self.assertRegex(text, r"c\?x -> if x [<>]=? [12] then S\d else S\d")

    def test_variables_capture_nothing(self):
        self.assert_same(
            "channel c, d : {0..1}\nchannel x2, S1, S\n"
            "Cell(i, o) = i?x -> o!x -> Cell(i, o)\nKeep = c?S0 -> x2 -> S1 -> S -> d!S0 -> Keep\n"
            "P = Cell(c, d) ||| Cell(d, c) ||| Keep\n"
        )

    def test_parameters_go_only_where_they_are_needed(self):
        text = self.flatten("channel c : Int\nchannel a\nP(n) = c!n -> Q\nQ = a -> Q\n", "P(N)")
        self.assertIn("SEQ(N) = S0(N)\n", text)
        self.assertIn("S0(N) = c!N -> S1\n", text)

    def test_closures_are_lifted(self):
        self.assert_same(
            SEQUENCES + SUM + "map(f, <>) = <>\nmap(f, <x> ^ s) = <f(x)> ^ map(f, s)\n"
            "(low, high) = (1, 2)\n"
            "P = put?s -> put?t ->\n"
            "  let k = #t\n"
            "      walk(<>) = k\n"
            "      walk(<x> ^ r) = high * x + (\\ k @ k + walk(r))(1)\n"
            "  within out!walk(s) -> out!sum(map(\\ x @ x + k, s)) ->\n"
            "         out!sum(<walk(<x>) | x <- s, x != k>) -> P\n"
        )

    def test_selectors(self):
        self.assert_same(
            "datatype M = Data.{0..1}.Bool | One.{0..1} | Ack\nchannel m : M\n"
            "channel p : ({0..1}, Bool)\nchannel out : {0..2}\n"
            "f(Data.n._) = n\nf(One.n) = n\nf(Ack) = 2\ng((n, _)) = n\n"
            "P = m?v -> out!f(v) -> p?w -> out!g(w) -> P\n"
        )

    def test_a_selector_stands_behind_its_test(self):
        start = (
            "datatype E = One.{0..2} | Two.{0..1}.{0..2} | Go\nchannel put, get : E\n"
            "channel show : {0..2}\nP = (B(<>) [| {| get |} |] M) \\ {| get |}\n"
            "B(s) = #s < 2 & put?e -> B(s ^ <e>) [] #s > 0 & get!head(s) -> B(tail(s))\n"
        )
        for receiver in (
            "get.One?v -> show!v -> M [] get.Two?a?b -> show!a -> show!b -> M [] get.Go -> M",
            "get.One?v:{1, 2} -> show!(2 / v) -> M [] get.Two?a?b:{0..a} -> show!b -> M",
            "[] v : {0..2} @ v != 1 & get.One.v -> show!v -> M",
            "get.One?v -> (if v > 0 then show!v -> M else M) [] get.Two?a!a -> M",
        ):
            for option in ("--symbolic", "--no-reduce"):
                self.flatten(f"{start}M = {receiver}\n", "P", option, "--verify")

    def test_a_dotted_value_inside_a_tuple(self):
        source = (
            "channel t : ({1..3}, {0..1}.{4, 5})\nchannel out : {0..9}\n"
            "P = t?x -> Q(x)\nQ((a, b.c)) = out!a -> out!b -> out!c -> STOP\n"
            "R = P [| {| t |} |] out?y:{0, 1} -> t!(2, y.4) -> STOP\n"
        )
        for process in "PR":
            self.assert_same(source, process)

    def test_comments_say_what_a_component_waits_for(self):
        text = self.flatten((ROOT / "csp" / "transfer.csp").read_text(), "First")
        self.assertIn("-- Screen before abort; Sender before ack; Receiver before deliver\n", text)

    def test_shadowed_builtins(self):
        self.assert_same(
            SEQUENCES + "channel head, error\ntail(<>) = 0\ntail(<_> ^ s) = 1 + tail(s)\n"
            "Q(<>) = head -> error -> P\nQ(<x> ^ s) = out!x -> out!tail(s) -> Q(s)\n"
            "P = put?s -> Q(s)\n"
        )

    def test_modules_are_flattened(self):
        text = self.assert_same(
            SEQUENCES + "M_f(<>) = 1\nM_f(<_> ^ s) = M_f(s)\n"
            "module Scale(k)\nexports\n f(<>) = k\n f(<x> ^ s) = k * x + f(s)\nendmodule\n"
            "instance M = Scale(2)\ninstance L = Scale(3)\n"
            "P = put?s -> out!M::f(s) -> out!L::f(s) -> out!M_f(s) -> P\n"
        )
        self.assertNotIn("::", re.sub("--.*", "", text))

    def test_symbolic_constants_reach_functions(self):
        self.assert_same_for_sizes(
            SEQUENCES + "N = 2\nTwice = 2 * N\nf(<>) = Twice\nf(<N> ^ s) = N + f(s)\n"
            "P = put?s -> out!f(s) -> P\n"
        )

    def test_types_that_depend_on_a_parameter(self):
        text = self.assert_same_for_sizes(
            "N = 2\nnametype Id = {0..N}\nchannel c, d : Id\nP = c?x -> d!x -> P\n"
        )
        self.assertIn("channel c, d : Int\n", text)

    def test_starts(self):
        self.assert_same_for_sizes("N = 0\nchannel a, b\nP = if N > 1 then a -> P else b -> P\n")

    def test_termination(self):
        self.assert_same_for_sizes("N = 0\nchannel a\nP = a -> (N > 1 & SKIP [] N < 2 & a -> P)\n")

    def test_error_behind_a_guard(self):
        source = "channel a\nP(n) = a -> if n > 0 then P(n) else head(<>)\n"
        self.assertRegex(self.flatten(source, "P(N)"), r"-- Error: .*head.*\nS\d = error\(")
        self.assertEqual(self.traces("model.csp", "P(1)"), self.traces("flat.csp", "SEQ(1)"))

    def test_lines_are_wrapped(self):
        text = self.flatten((ROOT / "csp" / "stages.csp").read_text(), "Stages(30)")
        self.assertLessEqual(max(map(len, text.splitlines())), 100)

    @needs_shared
    def test_internal_choices(self):
        for start in ("Q(0) |~| Q(n)", "|~| i : {0..n} @ Q(i)", "n > 0 & (Q(0) |~| a -> STOP)"):
            source = f"channel a\nchannel c : {{0..2}}\nQ(i) = c!i -> P(i)\nP(n) = {start}\n"
            text = self.flatten(source, "P(N)")
            for n in (0, 2):
                result = refcheck("equal", "model.csp", f"P({n})", "flat.csp", f"SEQ({n})", cwd=self.folder)
                self.assertEqual(result.returncode, 0, text + result.stdout)

    @needs_shared
    def test_beside(self):
        self.script("channel a, internal, h\nS0 = a -> S0 [] h -> internal -> STOP\n", "in/m.csp")
        (self.folder / "out").mkdir()
        self.run_program("seq", "in/m.csp", "S0", "--hide", "h", "--beside", "-o", "out/flat.csp")
        flat = self.folder / "out" / "flat.csp"
        self.assertIn('include "../in/m.csp"', flat.read_text())
        self.run_program("typecheck", flat)
        self.assertEqual(refcheck("check", flat).stdout.count("pass"), 4)
