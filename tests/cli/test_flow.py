"""The engines `flow` and `slice`."""

import json
import os
import random
import re

from support import ROOT, SANITIZED, ProgramTest, symcsp
from sweep import FAMILIES

EXAMPLES = ROOT / "csp"
PHILOSOPHERS = EXAMPLES / "philosophers.csp"
SHARED_FORK = ':[never]: ".* [take.1.1] [^drop.1.1]* [take.2.0]"'

PETERSON = """
channel raise, lower, down, yield, turn, enter, leave : {0, 1}
Flag(i, on) = raise.i -> Flag(i, true) [] lower.i -> Flag(i, false) [] not on & down.i -> Flag(i, on)
Turn(t) = yield?i -> Turn(1 - i) [] turn.t -> Turn(t)
User(i) = raise.i -> yield.i -> (down.(1 - i) -> enter.i -> Inside(i) [] turn.i -> enter.i -> Inside(i))
Inside(i) = leave.i -> lower.i -> User(i)
System = (User(0) ||| User(1)) [| {| raise, lower, down, yield, turn |} |]
    (Flag(0, false) ||| Flag(1, false) ||| Turn(0))
"""

COUNTER = """
channel up, down, a, b
channel show : {0..3}
channel read : Int
Count(n) = up -> Count(n + 1) [] n > 0 & down -> Count(n - 1)
Slots(n, most) = n < most & up -> Slots(n + 1, most) [] n > 0 & down -> Slots(n - 1, most)
Bounded(most) = Count(0) [| {up, down} |] Slots(0, most)
Show(n) = up -> show.n -> down -> Show(n) [] a -> Show(n + 1)
Twice(n) = n > 0 & a -> Twice(n - 1) [] up -> down -> Twice(n)
Shown(n) = Show(0) [| {a, up, down} |] Twice(n)
Pair = a -> b -> Pair
Reader = read?x -> Reader
"""


def answers(path, engine, *assertions, options=()):
    chosen = [word for assertion in assertions for word in ("--assert", assertion)]
    result = symcsp("check", path, "--engine", engine, "--format", "json", *chosen, *options)
    assert result.returncode in (0, 1, 2, 3) and result.stdout, result.stderr
    return json.loads(result.stdout)["results"]


class EngineTest(ProgramTest):
    engine = "flow"

    def expect(self, path, assertion, verdict, options=()):
        (result,) = answers(path, self.engine, assertion, options=options)
        self.assertEqual(result["verdict"], verdict, result)
        return result

    def expect_as_written(self, name, kind):
        path = EXAMPLES / name
        lines = path.read_text().splitlines()
        results = [result for result in answers(path, self.engine) if kind in result["assertion"]]
        self.assertTrue(results)
        for result in results:
            expected = re.search(r"expect: (\w+)", lines[result["line"] - 1])[1]
            self.assertEqual(result["verdict"], expected, result)


class FlowTest(EngineTest):
    def test_a_table_too_large_to_search(self):
        self.expect(PHILOSOPHERS, "Table(60, true) :[deadlock free]", "pass")
        self.expect(PHILOSOPHERS, f"Table(60, true) {SHARED_FORK}", "pass")
        result = self.expect(PHILOSOPHERS, "Table(60, false) :[deadlock free]", "fail")
        self.assertCountEqual(result["counterexample"]["trace"], [f"take.{i}.0" for i in range(60)])

    def test_a_scheduler_too_large_to_search(self):
        path = EXAMPLES / "scheduler.csp"
        self.expect(path, "Scheduler(40) :[deadlock free]", "pass")
        self.expect(path, "InTurn(8, 0) [FD= Starts(8)", "pass")
        self.expect(path, "InTurn(7, 0) [T= Starts(8)", "fail")

    def test_the_stations(self):
        self.expect_as_written("prepaid-station.csp", "deadlock")
        self.expect_as_written("station-architecture.csp", ":[")

    def test_termination_is_no_deadlock(self):
        path = self.script("channel a, b")
        self.expect(path, "(a -> SKIP ||| b -> SKIP) :[deadlock free]", "pass")
        self.expect(path, "a -> SKIP :[deadlock free]", "pass")
        self.expect(path, "(a -> SKIP ||| b -> STOP) :[deadlock free]", "fail")
        self.expect(path, "RUN({a, b}) [T= (a -> SKIP ||| b -> SKIP)", "fail")

    def test_divergence_counts_only_in_its_model(self):
        path = self.script(COUNTER)
        self.expect(path, "Bounded(2) \\ {up, down} :[deadlock free [F]]", "pass")
        result = self.expect(path, "Bounded(2) \\ {up, down} :[deadlock free]", "fail")
        self.assertEqual(result["counterexample"]["kind"], "divergence")
        self.expect(path, "Bounded(2) \\ {up} :[divergence free]", "pass")

    def test_refusals(self):
        path = self.script(COUNTER)
        self.expect(path, "Slots(0, 2) [F= Bounded(2)", "pass")
        result = self.expect(path, "Count(0) [F= Bounded(2)", "fail")
        self.assertEqual(result["counterexample"]["trace"], ["up", "up"])

    def test_an_endless_component_is_bounded_by_its_partner(self):
        path = self.script(COUNTER)
        self.expect(path, "Bounded(3) :[deadlock free]", "pass")
        self.expect(path, "Bounded(200) :[deadlock free]", "pass")

    def test_what_lies_beyond_the_tables_is_never_passed(self):
        path = self.script(COUNTER)
        limit = ("--max-states", "500")
        result = self.expect(path, "(Count(0) ||| Pair) :[deadlock free]", "unknown", limit)
        self.assertIn("Count has more than", result["reason"])
        result = self.expect(path, "(Reader ||| Pair) :[deadlock free]", "unknown")
        self.assertIn("Reader chooses among infinitely many values", result["reason"])

    def test_an_error_counts_only_where_it_is_reached(self):
        path = self.script(COUNTER)
        self.expect(path, "Shown(3) :[deadlock free]", "pass")
        self.expect(path, "Shown(4) :[deadlock free]", "error")

    def test_invariants(self):
        path = self.script(PETERSON + COUNTER.replace("down", "back"))
        self.expect(path, "System :[invariant]: Inside(_), Inside(_) => false", "pass")
        self.expect(path, "System :[invariant]: Inside(i), User(j) => i < j", "fail")
        self.expect(path, "Bounded(3) :[invariant]: Count(n), Slots(m, _) => n == m", "pass")
        held = "Bounded(3) :[invariant]: count({up}) - count({back}) <="
        self.expect(path, f"{held} 3", "pass")
        result = self.expect(path, f"{held} 2", "fail")
        self.assertEqual(result["counterexample"]["trace"], ["up"] * 3)
        self.expect(path, "Bounded(3) :[invariant]: Bounded(n) => n == 2", "unknown")

    def test_the_inequalities_are_named_after_events(self):
        result = self.expect(PHILOSOPHERS, "Table(2, true) :[deadlock free]", "pass", ["--explain"])
        self.assertIn("Diner(1)@0 = 1 + #drop.1.1 - #take.1.0 >= 0", result["proof"])
        self.assertIn("Diner(1)@0 + Fork(1)@0 < 2  -- no take.1.0", result["proof"])


class SliceTest(EngineTest):
    engine = "slice"

    def test_a_pass_names_what_it_needed(self):
        result = self.expect(PHILOSOPHERS, f"Table(60, true) {SHARED_FORK}", "pass")
        self.assertEqual(result["proof"], "it needed 1 of 120 components: Fork(2)")

    def test_a_true_alarm_is_a_trace(self):
        result = self.expect(PHILOSOPHERS, 'Table(60, true) :[never]: ".* [eat.7]"', "fail")
        self.assertEqual(result["counterexample"]["trace"], ["take.7.0", "take.7.1", "eat.7"])

    def test_the_station(self):
        self.expect_as_written("station-architecture.csp", '"')

    def test_a_specification_may_be_endless(self):
        path = self.script(COUNTER)
        self.expect(path, "Count(0) [T= Bounded(3)", "pass")
        self.expect(path, "Slots(0, 2) [T= Bounded(3)", "fail")

    def test_nothing_beneath_priority_is_left_out(self):
        path = self.script("external prioritise\nchannel a, b\nP = prioritise(RUN({a}) ||| RUN({b}), <{a}, {b}>)")
        self.expect(path, 'P :[never]: ".* [b]"', "pass")

    def test_an_error_outside_the_slice_is_not_passed(self):
        path = self.script(COUNTER + "channel c")
        self.expect(path, '(Shown(3) ||| c -> STOP) :[never]: "[c] [c]"', "pass")
        self.expect(path, '(Shown(4) ||| c -> STOP) :[never]: "[c] [c]"', "error")

    def test_it_declines_deadlock(self):
        self.expect(PHILOSOPHERS, "Table(2, true) :[deadlock free]", "unknown")


def random_assertions(family, seed):
    chance = random.Random(seed)
    is_network = family == "networks"
    process = "Network" if is_network else "SYSTEM"

    def event():
        return chance.choice(["a", "b", "c"] + ["get", "put", "get.0", "put.1"] * is_network)

    def counted():
        return f"count({{| {event()} |}})"

    claims = [
        ":[deadlock free [F]]",
        ":[deadlock free]",
        ":[divergence free]",
        f':[never]: ".* [{event()}] [^{event()}]* [{event()}]"',
        f':[always]: "([{event()}] [{event()}]?)*"',
        f":[invariant]: {counted()} <= {counted()} + 1",
    ]
    if is_network:
        claims += [f":[invariant]: P{chance.randrange(2)}(x), Q{chance.randrange(2)}(y) => x <= y"]
    assertions = [f"{process}({chance.randrange(2)}) {claim}" for claim in claims]
    return assertions + [f"{process}(0) [{model}= {process}(1)" for model in ("T", "F", "FD")]


class AgreementTest(ProgramTest):
    """FLOW_SEEDS="FROM TO" tries other seeds."""

    def expect_agreement(self, family, seed_count):
        chosen = os.environ.get("FLOW_SEEDS", f"0 {seed_count // 4 if SANITIZED else seed_count}")
        seeds = range(*map(int, chosen.split()))
        decided = {"flow": 0, "slice": 0}
        for seed in seeds:
            path = self.script(FAMILIES[family][0](seed))
            assertions = random_assertions(family, seed)
            small = ("--max-states", "500", "--no-reduce", "--threads", "1")
            searched = zip(assertions, answers(path, "explicit", *assertions, options=small))
            truths = {text: one["verdict"] for text, one in searched if one["verdict"] != "unknown"}
            for engine in decided if truths else ():
                for truth, result in zip(truths.values(), answers(path, engine, *truths)):
                    if result["verdict"] != "unknown":
                        decided[engine] += 1
                        self.assertEqual(result["verdict"], truth, (seed, result))
        self.assertGreater(decided["flow"], 3 * len(seeds))
        self.assertGreater(decided["slice"], len(seeds))

    def test_random_networks(self):
        self.expect_agreement("networks", 24)

    def test_threads_that_share_variables(self):
        self.expect_agreement("sharing", 4)

    def test_priorities(self):
        self.expect_agreement("prioritised", 4)
