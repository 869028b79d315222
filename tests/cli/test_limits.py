"""Input past a limit is refused by name, and large ordinary input works."""

from support import SANITIZED, ProgramTest

MODEL = """\
channel a, b
channel c : {0..3}
channel i : Int
square(0, x) = x
square(n, x) = square(n - 1, x * x)
forever(n) = forever(n + 1)
depth(0) = 0
depth(n) = 1 + depth(n - 1)
Nest(n) = if n == 0 then SKIP else a -> (Nest(n - 1) ; b -> SKIP)
Spawn = a -> (Spawn ||| b -> STOP)
Double = a -> (Double ||| Double)
Serve(n) = a -> (Serve(n + 1) ||| RUN({i.n}))
Stack = a -> (Stack ; b -> SKIP) [] b -> SKIP
Crew(n) = n < 8 & a -> (Crew(n + 1) ||| b -> STOP)
Again = Again [] a -> STOP
Deeper(n) = a -> STOP [] Deeper(n + 1)
Row(n) = ||| k : {1..n} @ a -> STOP
"""
ITEMS = 2000 if SANITIZED else 100000


class LimitsTest(ProgramTest):
    def refusal(self, command, operand, status, *options):
        path = self.script(MODEL)
        return self.run_program(command, path, operand, *options, status=status).stderr

    def size(self, process, text=MODEL):
        return self.run_program("seq", self.script(text), process).stderr.splitlines()[-1]

    def value(self, expression):
        return self.run_program("eval", self.script(MODEL), expression).stdout.strip()

    def test_spawning_names_the_definition(self):
        growing = [("Spawn", 10), ("Double", 11), ("Serve(0)", 12), ("Stack", 13)]
        for process, line in growing[:1] if SANITIZED else growing:
            with self.subTest(process=process):
                name = process.split("(")[0]
                self.assertRegex(
                    self.refusal("graph", process, 3), rf":{line}:1: error: '{name}' keeps growing"
                )

    def test_growth_that_data_bounds_is_followed(self):
        self.assertIn(": 12 states", self.size("c?n -> Nest(n)"))
        self.assertIn(": 202 states", self.size("Nest(100)"))
        self.assertRegex(self.size("Crew(0)"), r": \d+ states")

    def test_unguarded_recursion(self):
        self.assertRegex(self.refusal("graph", "Again", 2), ":15:9: error: unguarded recursion")
        self.assertRegex(self.refusal("graph", "Deeper(N)", 2), "Deeper")

    def test_parallel_of_unknown_size(self):
        self.assertRegex(self.refusal("graph", "Row(N)", 2), r":17:\d+: error: .*'N'")

    def test_integer_size(self):
        self.assertRegex(self.refusal("eval", "square(100, 3)", 3), r":5:\d+: error: .*4194304 bits")

    def test_set_size(self):
        self.assertRegex(
            self.refusal("graph", "Row(1000000000000)", 3), r":17:\d+: error: .*too large to list"
        )
        self.assertIn("limit", self.refusal("eval", "{card(s) | s <- Set(Set({0..9}))}", 3))
        self.assertEqual(self.value("card({0..1000000000000})"), "1000000000001")
        self.assertEqual(self.value("card(Set(Set({0..9})))"), str(2**1024))

    def test_endless_evaluation(self):
        message = self.refusal("eval", "forever(0)", 3, "--max-memory", "100M")
        self.assertRegex(message, r":6:\d+: error: .*too deep")

    def test_a_filter_that_nothing_passes(self):
        message = self.refusal("eval", "head(<x | x <- <0..>, x < 0>)", 3)
        self.assertRegex(message, ":1:6: error: .*may have no end: the limit is 2000000")

    def test_an_input_too_large_to_list_is_sampled(self):
        for bits in 32, 64:
            path = self.script(f"channel word : {{0..{2**bits - 1}}}\n")
            for claim, trace in [
                ("word?x -> STOP :[deadlock free]", r"word\.\d+"),
                ("STOP [T= |~| x : {|word|} @ x -> STOP", r"word\.\d+"),
                ("word?x:{y | y <- {0}} -> STOP [T= word?x -> STOP", r"word\.[1-9]"),
            ]:
                (result,) = self.run_json("check", path, "--assert", claim, status=1)["results"]
                self.assertRegex(result["counterexample"]["trace"][0], trace)
            claim = "word?x -> (x != 70000 & RUN({|word|})) :[deadlock free]"
            self.run_program("check", path, "--assert", claim, status=1)
            unsure = self.run_program("check", path, "--assert", claim, "--engine=explicit", status=3)
            self.assertIn("the limit of 30000000", unsure.stdout)

    def test_a_wide_input_is_spelled_out_last(self):
        path = self.script(
            "channel left, right : {0..16777215}\nchannel pair : {0..65535}.{0..65535}\n"
            "channel few : {0..5000}\nCopy = left?x -> right!x -> Copy\n"
            "assert Copy :[deadlock free]\n"
            "assert Copy :[has trace]: <left.777, right.777>\n"
            "assert Copy [T= left?x -> right!(x / 2) -> STOP\n"
            "assert left?x -> (x != 777 & Copy) :[deadlock free]\n"
            "assert pair?x?y -> STOP :[deadlock free]\n"
            "assert few?x -> STOP :[deterministic]\n"
            "assert few?x -> (STOP |~| x == 777 & SKIP) :[deterministic]\n"
            "assert STOP [T= |~| x : {0..16777215} @ left.x -> STOP\n"
            "Last(n) = left?x -> Last(x)\n{-# assert Last(0) :[invariant]: Last(n) => n >= 0 #-}\n"
        )
        results = self.run_json("check", path, "--max-memory", "200M", status=1)["results"]
        verdicts = "pass pass fail fail fail pass fail fail pass".split()
        self.assertEqual([result["verdict"] for result in results], verdicts)
        self.assertEqual(results[3]["counterexample"]["trace"], ["left.777"])
        self.assertEqual(results[6]["counterexample"]["trace"], ["few.777"])

    def test_modules(self):
        opening = "".join(f"module M{n}\nexports\n" for n in range(101))
        path = self.script(opening + "x = 1\n" + "endmodule\n" * 101)
        self.assertRegex(self.run_program("typecheck", path, status=2).stderr, ":201:8: .*of 100")
        doubling = "module M0(n)\nexports\nx = n\nendmodule\n" + "".join(
            f"module M{n + 1}(n)\nexports\ninstance A = M{n}(n)\ninstance B = M{n}(n)\nendmodule\n"
            for n in range(40)
        )
        path = self.script(doubling + "instance I = M40(0)\n")
        self.assertIn("limit of 100000", self.run_program("typecheck", path, status=2).stderr)

    def test_a_type_that_doubles(self):
        steps = "".join(f"f{n + 1}(x) = f{n}(f{n}(x))\n" for n in range(40))
        path = self.script("f0(x) = (x, x)\n" + steps)
        self.assertRegex(self.run_program("typecheck", path, status=2).stderr, r":\d+:.*of 250000")

    def test_deep_recursion(self):
        self.assertEqual(self.value(f"depth({ITEMS})"), str(ITEMS))

    def test_nested_parentheses(self):
        path = self.script("x = " + "(" * 100000 + "1" + ")" * 100000)
        self.assertRegex(self.run_program("parse", path, status=2).stderr, r":1:\d+: .*10000")

    def test_include_cycle(self):
        self.script('include "model.csp"\n', "other.csp")
        path = self.script('include "other.csp"\n')
        self.assertRegex(self.run_program("parse", path, status=2).stderr, "other.csp:1:.*cycle")

    def test_long_chains(self):
        channel = f"channel c : {{0..{ITEMS}}}\n"
        events = [f"c.{n}" for n in range(ITEMS)]
        prefixes = channel + "P = " + " -> ".join(events) + " -> P"
        self.assertIn(f": {ITEMS} states", self.size("P", prefixes))
        steps = channel + "P = " + "".join(f"{event} -> SKIP ;\n" for event in events[::10]) + "P"
        self.assertIn(f": {ITEMS // 10} states", self.size("P", steps))
