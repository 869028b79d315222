"""No verdict depends on the engine. Each assertion here states its own."""

import json
import re

from support import ProgramTest, symcsp

DECLARATIONS = """
external prioritise, deter, loop
datatype Message = Ack | Data.{0..1}
channel a, b, h, tock
channel c, d : {0..2}
channel left, right : Int
"""

# In each, the operand that fails has no bearing on the value.
DROPPED_ERRORS = r"""
payload(Data.n) = n
partial(0) = 1
partial(1) = 1
Always(f) = c?x -> f(x) & a -> Always(f)
assert Always(\ x @ 1 / x == 1 / x) :[deadlock free] -- error
assert Always(\ x @ 0 * (1 / x) == 0) :[deadlock free] -- error
assert Always(\ x @ 1 / x > 0 or true) :[deadlock free] -- error
assert Always(\ x @ 2 / x > 0 or x == 0) :[deadlock free] -- error
assert Always(\ x @ x == 0 or 2 / x > 0) :[deadlock free] -- pass
assert Always(\ x @ if 1 / x > 0 then true else true) :[deadlock free] -- error
assert Always(\ x @ payload(Data.x) == x) :[deadlock free] -- error
assert Always(\ x @ x == 2 or payload(Data.x) == x) :[deadlock free] -- pass
assert Always(\ x @ card({1 / x}) == 1) :[deadlock free] -- error
assert Always(\ x @ member(1 / x, Int)) :[deadlock free] -- error
assert Always(\ x @ partial(x) * 0 == 0) :[deadlock free] -- error
assert Always(\ x @ let y = 2 / x within x == 0 or y - y == 0) :[deadlock free] -- pass
Hasty(s) = (head(s) == 1 and not null(s)) & a -> Hasty(tail(s)) [] #s < 2 & c?x -> Hasty(s ^ <x>) [] b -> Hasty(<>)
assert Hasty(<>) :[deadlock free] -- error
Stray = c?x -> ((a -> SKIP) [| {c.(x + 1)} |] b -> SKIP) ; Stray
assert Stray :[deadlock free] -- error
Pair(n) = RUN({a}) [| {c.n} |] RUN({b})
{-# assert Pair(N) :[deadlock free] #-} -- error
{-# assert Pair(N) :[deadlock free] :[where]: 0 <= N and N <= 2 #-} -- pass
{-# assert RUN({a}) \ {right.(1 / N)} :[divergence free] #-} -- error
{-# assert Pair(N % 3) :[invariant]: 0 * (1 / N) == 0 #-} -- error
"""

INVARIANTS = r"""
At(n) = a -> STOP
delay(right.n) = n
delay(_) = 0
Timed(delay) {
  Late(n) = right!n -> Arrived(n)
  Arrived(n) = a -> STOP
}
{-# assert Late(N) :[invariant]: Arrived(n) => n > 0 #-} -- fail
{-# assert Late(N) :[invariant]: Arrived(n) => n <= 0 #-} -- fail
{-# assert Late(N) :[invariant]: Arrived(n) => n > 0 :[where]: N > 0 #-} -- pass
{-# assert deter(b -> At(1)) :[invariant]: At(n) => n == 0 #-} -- fail
{-# assert b -> loop(At(1)) :[invariant]: At(n) => n == 0 #-} -- fail
{-# assert (h -> STOP [] b -> STOP) \ {h} :[invariant]: count({b}) == 0 :[tau priority over]: {b} #-} -- pass
"""

CHOSEN_STRUCTURE = r"""
Route = left?x -> (if x > 0 then left else right)!x -> Route
Spelled = left?x -> if x > 0 then left!x -> Spelled else right!x -> Spelled
assert Route [FD= Spelled -- pass
assert Spelled [FD= Route -- pass
{-# assert Route :[never]: ".* [right.(-70)]" #-} -- fail
Hide = left?x -> ((a -> SKIP) \ (if x > 70 then {a} else {}))
assert left?x -> (if x > 70 then SKIP else a -> SKIP) [FD= Hide -- pass
assert left?x -> a -> SKIP [FD= Hide -- fail
named(0) = a
named(1) = b
named(_) = h
Name = left?x -> named(x) -> Name
assert Name :[deadlock free] -- pass
Fits = left?x -> (if 0 <= x and x <= 2 then c else right)!x -> Fits
assert Fits :[deadlock free] -- pass
Peek(s) = (if null(s) then a else if head(s) > 0 then b else h) -> left?x -> Peek(s ^ <x>)
assert Peek(<>) :[deadlock free] -- pass
{-# assert ||| i : {1..N} @ a -> SKIP :[deadlock free] :[where]: 1 <= N and N <= 3 #-} -- pass
"""


class Agreement(ProgramTest):
    def assert_verdicts(self, text, *ways):
        """`auto` gives each verdict, and no other way gives another."""
        path = self.script(DECLARATIONS + text)
        expected = re.findall(r"-- (\w+)$", text, re.MULTILINE)
        for way in (["auto"], ["symbolic"], ["symbolic", "--no-reduce"], *ways):
            results = json.loads(symcsp("check", path, "--format", "json", "--engine", *way).stdout)["results"]
            for result, verdict in zip(results, expected, strict=True):
                with self.subTest(result["assertion"], way=way):
                    self.assertIn(result["verdict"], [verdict] if way == ["auto"] else [verdict, "unknown"], result)

    def test_an_error_counts_though_simplification_drops_it(self):
        self.assert_verdicts(DROPPED_ERRORS, ["flow"])

    def test_where_an_invariant_looks(self):
        self.assert_verdicts(INVARIANTS, ["explicit"], ["flow"])

    def test_structure_that_a_condition_chooses(self):
        self.assert_verdicts(CHOSEN_STRUCTURE)
        self.assertIn("for all values", self.run_program("seq", "model.csp", "Route", "--verify").stderr)

    def test_a_known_value_may_leave_a_type_that_a_parameter_decides(self):
        path = self.script("K = 2\nchannel a\nchannel c : {0..K}\nOne = c!1 -> One\nShared = {c.1}\n")
        for claim, status in [
            ("One :[deadlock free]", 2),
            ("One :[deadlock free] :[where]: K >= 1", 0),
            ("RUN({a}) [| Shared |] RUN({a}) :[deadlock free]", 2),
        ]:
            self.run_program("check", path, "--param", "K", "--assert", claim, "--assert", claim, status=status)

    def test_a_picked_value_keeps_its_name(self):
        self.assertIn("S0(x) = c!x", self.run_program("seq", self.script(DECLARATIONS), "c$x -> STOP", "--symbolic").stdout)

    def test_a_constant_does_not_keep_the_value_of_one_case(self):
        self.script(DECLARATIONS + "K = 1\nport = if K > 0 then a else b\nP = (if K > 0 then h else tock) -> port -> STOP\n")
        claim = 'P :[never]: "[b]" :[where]: K < 5'
        result = symcsp("check", self.folder / "model.csp", "--param", "K", "--assert", claim)
        self.assertEqual(result.returncode, 1, result.stdout)

    def test_a_parameter_may_choose_the_structure_of_the_whole(self):
        path = self.script(DECLARATIONS + "Many(few) = ||| x : {0..(if few then 0 else 1)} @ c!x -> SKIP\n")
        for process in "Many(B)", r"RUN({a, b}) \ (if N > 0 then {a} else {})":
            self.assertIn("for all values", self.run_program("seq", path, process, "--verify").stderr)

    def test_a_part_is_verified_with_a_symbolic_constant(self):
        path = self.script(DECLARATIONS + "K = 1\nUp(n) = n < K & a -> Up(n + 1)\nBoth = Up(0) ||| RUN({b})\n")
        said = self.run_program("seq", path, "Both", "--part", "Up", "--param", "K", "--verify").stderr
        self.assertIn("for all values of K", said)

    def test_an_earlier_counterexample_is_not_drawn(self):
        typed = ":check --assert STOP :[deadlock free]\n:check --assert SKIP :[deadlock free] --draw chart.svg\n"
        self.assertIn("no counterexample", self.run_program(self.script(DECLARATIONS), stdin=typed, status=1).stderr)
        self.assertFalse((self.folder / "chart.svg").exists())

    def test_a_pattern_is_confirmed_along_a_trace_with_internal_steps(self):
        path = self.script(DECLARATIONS + "P = (h -> h -> (STOP |~| a -> (STOP |~| b -> STOP))) ||| SKIP\n")
        for engine in "symbolic", "flow", "slice":
            result = self.run_json("check", path, "--engine", engine, "--assert", 'P :[never]: "[a] [b]"', status=1)
            self.assertEqual(result["results"][0]["counterexample"]["trace"], ["h", "h", "a", "b"])

    def test_a_counterexample_may_need_an_input_that_no_sample_holds(self):
        path = self.script(DECLARATIONS + """
Picky = left?x -> if x == 12345 then STOP else Picky
Later = left?x -> a -> right!(x - 1) -> (x < 700 & Later)
{-# assert Picky |= LTL: "G F [left]" #-}
assert Later \\ {| left |} :[deadlock free [F]]
""")
        results = self.run_json("check", path, status=1)["results"]
        self.assertEqual([result["counterexample"]["trace"][-1] for result in results], ["left.12345", "right.699"])

    def test_a_call_that_uses_a_symbolic_constant_has_no_known_value(self):
        path = self.script(DECLARATIONS + """K = 2
sum(n) = if n >= K then 0 else n + sum(n + 1)
few = {x | x <- {0..3}, x < K}
assert STOP [T= sum(0) == 3 & a -> STOP
assert STOP [T= few == {0} & a -> STOP
assert STOP [T= left!sum(0) -> STOP [| {| left |} |] left!3 -> STOP
""")
        results = self.run_json("check", path, "--param", "K", status=1)["results"]
        self.assertEqual([result["counterexample"]["parameters"]["K"] for result in results], ["3", "1", "3"])
        self.assertIn("verified", self.run_program("seq", path, "sum(0) == 3 & a -> STOP", "--param", "K", "--verify").stderr)
