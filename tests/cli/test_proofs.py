"""The symbolic engine, `auto`, and what pictures and `seq --verify` make of the proofs."""

import json
import re

import counters
from support import ROOT, SANITIZED, ProgramTest, symcsp

EXAMPLES = ROOT / "csp"

CHANNELS = """
channel a, b, t, up, down
channel left, right : Int
channel small : {0..3}
datatype Message = Data.Int | Ack | Nack
channel send, pass : Message
"""

LOOPS = r"""
Gcd(x, y) = x > y & t -> Gcd(x - y, y) [] y > x & t -> Gcd(x, y - x) [] x == y & right!x -> SKIP
Euclid(x, y) = if y == 0 then right!x -> SKIP else t -> Euclid(y, x % y)
Nest(i, j, n) = if i >= n then SKIP else t -> if j < i then Nest(i, j + 1, n) else Nest(i + 1, 0, n)
Until(i, n) = if i != n then t -> Until(i + 1, n) else a -> Until(0, n)
Halve(n) = if n > 1 then t -> Halve(n / 2) else left?x -> Halve(x)
Seesaw(x, y) = x > 0 & t -> Seesaw(x - 1, y + 1) [] y > 0 & t -> Seesaw(x + 1, y - 1)
Collatz(n) = if n <= 1 then SKIP else t -> Collatz(if n % 2 == 0 then n / 2 else 3 * n + 1)
{-# assert Gcd(X, Y) \ {t} :[divergence free] :[where]: X > 0 and Y > 0 #-} -- expect: pass
{-# assert Gcd(X, Y) \ {t} :[divergence free] #-} -- expect: fail
{-# assert Euclid(X, Y) \ {t} :[deadlock free] :[where]: X >= 0 and Y >= 0 #-} -- expect: pass
{-# assert Nest(0, 0, N) \ {t} :[deadlock free] #-} -- expect: pass
{-# assert Until(0, N) \ {t} :[divergence free] :[where]: N >= 0 #-} -- expect: pass
{-# assert Halve(0) \ {t} :[divergence free] #-} -- expect: pass
{-# assert Seesaw(X, 0) \ {t} :[divergence free] :[where]: X > 5 #-} -- expect: fail
{-# assert Seesaw(X, 0) \ {t} :[deadlock free [F]] :[where]: X > 5 #-} -- expect: pass
{-# assert Collatz(N) \ {t} :[divergence free] #-} -- expect: unknown
"""

FAULTS = r"""
Divide = left?x -> left?y -> right!(x / y) -> Divide
Careful = left?x -> left?y -> if y == 0 then Careful else right!(x / y) -> Careful
Stray(n) = a -> small!n -> Stray(n + 1)
Filter = send?m -> if m == Ack then Filter else pass!m -> Filter
Decode(Data.x) = right!x -> Receiver
Decode(Nack) = Receiver
Receiver = pass?m -> Decode(m)
Hasty(s) = left?x -> Hasty(s ^ <x>) [] right!head(s) -> Hasty(tail(s))
assert Divide :[deadlock free] -- expect: error
assert Divide \ {| right |} :[divergence free] -- expect: error
assert Careful :[deadlock free] -- expect: pass
assert Stray(0) :[deadlock free] -- expect: error
assert Filter [| {| pass |} |] Receiver :[deadlock free] -- expect: pass
assert Receiver :[deadlock free] -- expect: error
assert Hasty(<1>) :[deadlock free] -- expect: error
assert Stray(0) [T= a -> small.0 -> STOP -- expect: pass
assert Divide [T= Careful -- expect: error
"""

COUNTERS = r"""
Rare = left?x -> if x == 12345 then STOP else Rare
Deep(n) = n != 60 & (up -> Deep(n + 1) [] n > 0 & down -> Deep(n - 1))
Even(n) = n != 7 & (up -> Even(n + 2) [] down -> Even(n - 2))
Bank(x, y) = x > 0 & a -> Bank(x - 1, y + 1) [] y > 0 & b -> Bank(x + 1, y - 1)
Ticket(n, s) = a -> Ticket(n + 1, s) [] s < n & right!s -> Ticket(n, s + 1)
Flip(on, x, y) = x != 0 & (on & a -> Flip(false, x, x + 7) [] not on & b -> Flip(true, y * 2, y)
                           [] not on & a -> Flip(on, x + 1, y + 2))
Chase(x, y) = x <= y + 3 & (a -> Chase(x + 1, y + x + 1) [] b -> Chase(x, y + 1))
Owe(x, y, z) = a -> Owe(x + 1, y + 1, z) [] y > 0 & b -> Owe(x, y - 1, z + 1)
            [] t -> Owe(x, y, z + 3)
Lag(x, y) = a -> Lag(x + 1, y + 3) [] b -> Lag(x, y + 1) [] left?z:{0..} -> Lag(x - z, y - 3 * z)
{-# assert Lag(0, 0) :[invariant]: Lag(x, y) => x != 10 or y >= 30 #-} -- expect: pass
{-# assert Owe(0, 0, 0) :[invariant]: Owe(x, y, z) => y > 0 or x <= z #-} -- expect: pass
assert Rare :[deadlock free] -- expect: fail
assert Deep(0) :[deadlock free] -- expect: fail
assert Even(0) :[deadlock free] -- expect: pass
assert Even(1) :[deadlock free] -- expect: fail
assert Chase(0, 0) :[deadlock free] -- expect: pass
{-# assert Bank(N, 0) :[deadlock free] :[where]: N > 0 #-} -- expect: pass
{-# assert Bank(N, 0) :[invariant]: Bank(_, y) => y <= N :[where]: N > 0 #-} -- expect: pass
{-# assert Bank(N, 0) :[invariant]: Bank(_, y) => y < N :[where]: N > 9 #-} -- expect: fail
{-# assert Ticket(0, 0) :[invariant]: count({| right |}) <= count({a}) #-} -- expect: pass
{-# assert Ticket(0, 0) :[invariant]: count({a}) <= count({| right |}) + 9 #-} -- expect: fail
"""

REFINEMENTS = r"""
Count(n) = up -> Count(n + 1) [] n > 0 & down -> Count(n - 1)
Two(p, q) = up -> Two(p + 1, q) [] p > q & down -> Two(p, q + 1)
Natural = left?x -> |~| y : {0..} @ right!y -> Natural
Square = left?x -> right!(x * x) -> Square
Cell = left?x -> right!x -> Cell
Queue(s) = left?x -> Queue(s ^ <x>) [] s != <> & right!head(s) -> Queue(tail(s))
AnyBuffer(s) = if s == <> then left?x -> AnyBuffer(<x>)
               else right!head(s) -> AnyBuffer(tail(s)) [] (STOP |~| left?x -> AnyBuffer(s ^ <x>))
Times(k, sum, n) = if k > 0 then t -> Times(k - 1, sum + n, n) else right!sum -> STOP
assert Count(0) [FD= Two(0, 0) -- expect: pass
assert Two(0, 0) [FD= Count(0) -- expect: pass
assert Count(1) [T= Two(0, 0) -- expect: pass
assert Count(1) [F= Two(0, 0) -- expect: fail
assert Natural [FD= Square -- expect: pass
assert Square [T= Cell -- expect: fail
assert AnyBuffer(<>) [FD= Cell [right <-> left] Cell -- expect: pass
assert AnyBuffer(<>) [FD= Queue(<>) -- expect: pass
assert Cell [T= Queue(<>) -- expect: fail
assert a -> DIV [FD= a -> Square -- expect: pass
assert a -> DIV [F= a -> Square -- expect: fail
assert a -> STOP [FD= a -> DIV -- expect: fail
{-# assert right!(M * N) -> STOP [FD= Times(M, 0, N) \ {t} :[where]: M >= 0 #-} -- expect: pass
{-# assert right!(M * N) -> STOP [FD= Times(M, 0, N) \ {t} #-} -- expect: fail
"""


def results(path, *options):
    return json.loads(symcsp("check", path, "--format", "json", *options).stdout)["results"]


def result(model, assertion, *options):
    return results(EXAMPLES / f"{model}.csp", "--assert", assertion, *options)[0]


class Proofs(ProgramTest):
    def assert_as_expected(self, path, *options):
        expected = re.findall(r"-- expect: (\w+)", path.read_text())
        found = results(path, *options)
        self.assertEqual(len(found), len(expected))
        for one, verdict in zip(found, expected):
            with self.subTest(one["assertion"]):
                self.assertEqual(one["verdict"], verdict, one)
                self.assertEqual("counterexample" in one, verdict == "fail")

    def assert_proved_as_expected(self, text):
        self.assert_as_expected(self.script(CHANNELS + text), "--engine", "symbolic")

    def test_examples(self):
        for model in ("invariants", "transfer", "pipeline"):
            for engine in ("auto", "symbolic"):
                self.assert_as_expected(EXAMPLES / f"{model}.csp", "--engine", engine)

    def test_loops_end_by_a_measure(self):
        self.assert_proved_as_expected(LOOPS)

    def test_a_reachable_error_is_never_a_pass(self):
        self.assert_proved_as_expected(FAULTS)

    def test_unbounded_counters(self):
        self.assert_proved_as_expected(COUNTERS)

    def test_refinements_over_unbounded_data(self):
        self.assert_proved_as_expected(REFINEMENTS)

    def test_a_pass_shows_its_invariant_and_its_measure(self):
        found = result("invariants", "Multiply(M, N) :[deadlock free] :[where]: M >= 0")
        self.assertIn("count >= 0", found["proof"])
        self.assertIn("lower #rest", result("transfer", "Mended :[divergence free]")["proof"])

    def test_a_broken_invariant_names_each_offer_once(self):
        script = "channel a\nP(n) = a -> P(n + 1) [] a -> STOP\n"
        claim = "P(0) :[invariant]: P(n) => n < 1"
        report = symcsp("check", "-", "--assert", claim, stdin=script).stdout
        self.assertIn("offers a\n", report)

    def test_a_broken_invariant_names_who_takes_each_step(self):
        script = """channel a, c
                    channel b, d : {0..2}
                    P(n) = a -> b?x -> P(n + 1)
                    Q = d!1 -> c -> SKIP
                    S = (P(0) [| {| b |} |] Q[[d <- b]]) \\ {c}"""
        claim = "S :[invariant]: count({a}) < 2"
        report = symcsp("check", "-", "--assert", claim, "--format=json", stdin=script).stdout
        steps = json.loads(report)["results"][0]["counterexample"]["steps"]
        shares = [[(one["name"], one["event"], one["line"]) for one in step["components"]] for step in steps]
        self.assertEqual(shares[:2], [[("P", "a", 3)], [("P", "b.1", 3), ("Q", "d.1", 4)]])

    def test_the_calculator_never_diverges(self):
        for hidden in ("show", "show, input"):
            claim = f"Calculator(N) \\ {{| {hidden} |}} :[divergence free]"
            self.assertEqual(result("calculator", claim)["verdict"], "pass")

    def test_a_failure_gives_the_parameters(self):
        found = result("invariants", "Multiply(M, N) :[deadlock free]")
        self.assertLess(int(found["counterexample"]["parameters"]["M"]), 0)

    def test_a_long_pipeline_is_a_buffer(self):
        for options in ((), ("--set", "Data=Int")):
            found = result("pipeline", "Buffer(40, <>) [FD= Pipeline(40)", *options)
            self.assertEqual(found["verdict"], "pass")
            found = result("pipeline", "Buffer(39, <>) [T= Pipeline(40)", *options)
            channels = [event.split(".")[0] for event in found["counterexample"]["trace"]]
            self.assertEqual(channels, ["left"] * 40)

    def test_items_of_a_queue_keep_their_type(self):
        claim = "Buffer(N, <>) :[deadlock free] :[where]: N > 0"
        self.assertIn("member(held, Seq({0, 1}))", result("pipeline", claim)["proof"])

    def test_a_symbolic_constant_fails_with_its_value(self):
        path = self.script("channel a\nN = 1\nP(i) = i != N - 3 & a -> P(0)\n")
        options = ("--param", "N", "--engine", "symbolic", "--assert", "P(0) :[deadlock free]")
        self.assertEqual(results(path, *options)[0]["counterexample"]["parameters"], {"N": "3"})

    def test_what_z3_cannot_settle_is_unknown(self):
        cubes = "P = left?x -> left?y -> left?z -> (x*x*x + y*y*y + z*z*z != 33 & P)\n"
        path = self.script(CHANNELS + cubes + "assert P :[deadlock free]\n")
        (found,) = results(path, "--engine", "symbolic", "--timeout", "0.5")
        self.assertEqual(found["verdict"], "unknown")
        self.assertTrue(found["reason"])

    def test_random_scripts_agree_with_the_search_of_each_instance(self):
        passes = 0
        for seed in range(3 if SANITIZED else 16):
            path = self.script(counters.script(seed))
            searched = results(path, "--engine", "explicit", "--max-states", "500")
            proved = results(path, "--engine", "symbolic", "--max-states", "60")
            for one, other in zip(proved, searched, strict=True):
                verdicts = {one["verdict"], other["verdict"]} - {"unknown"}
                self.assertTrue("pass" not in verdicts or len(verdicts) == 1, (seed, one, other))
                passes += one["verdict"] == other["verdict"] == "pass"
        self.assertGreater(passes, 5)


class UsesOfProofs(ProgramTest):
    def states(self, text, process):
        arguments = ("graph", self.script(CHANNELS + text), process, "--format", "json")
        return json.loads(self.run_program(*arguments).stdout)["states"]

    def test_a_state_that_is_never_stuck_is_not_marked(self):
        expected = {"Even(0)": "false", "Even(1)": "n == 7", "Flip(true, 1, 0)": "false"}
        for process, stuck in expected.items():
            self.assertEqual([state["stuck"] for state in self.states(COUNTERS, process)], [stuck])

    def test_a_loop_that_ends_is_no_livelock(self):
        for process, is_marked in ((r"Halve(0) \ {t}", False), (r"Gcd(X, Y) \ {t}", True)):
            marks = ["livelock" in state for state in self.states(LOOPS, process)]
            self.assertEqual(any(marks), is_marked)

    def test_a_script_is_verified_for_all_values(self):
        for model, process in (("calculator", "Calculator(N)"), ("transfer", "First")):
            run = self.run_program("seq", EXAMPLES / f"{model}.csp", process, "--verify")
            self.assertIn("for all values", run.stderr)
