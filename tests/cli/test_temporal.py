"""Patterns, formulas, fairness, stuck components and `bound`, on models whose answers are known."""

import json
import re

from support import ROOT, ProgramTest, symcsp

EXAMPLES = ROOT / "csp"
MODEL = """
external prioritise
channel a, b, c, tock
channel d : {0..3}
channel n : Int
P = a -> b -> P
Clock = tock -> Clock
Client = a -> c -> Client
Server = a -> (b -> Server [] tock -> Server)
Office = Client [| {a, c} |] Server
Repeat(k) = d.k -> Repeat(k)
Reader = n?x -> a -> Reader
"""


class TemporalTest(ProgramTest):
    def result(self, claim, *options, path=None):
        path = path or self.script(MODEL)
        output = symcsp("check", path, "--assert", claim, "--format=json", *options)
        (result,) = json.loads(output.stdout)["results"]
        return result

    def assert_verdicts(self, verdicts):
        for claim, verdict in verdicts.items():
            with self.subTest(claim):
                self.assertEqual(self.result(claim)["verdict"], verdict)

    def starved(self, claim, path=None):
        example = self.result(claim, path=path)["counterexample"]
        return [(who["name"], who["plight"], who["events"]) for who in example["starved"]]

    def report(self, claim, status, path=None):
        path = path or self.script(MODEL)
        return self.run_program("check", path, "--assert", claim, status=status)


class Papers(TemporalTest):
    def test_results_tables(self):
        for name in "mutex", "prepaid-station", "station-architecture":
            path = EXAMPLES / f"{name}.csp"
            expected = re.findall(r"-- expect: (\w+)", path.read_text())
            for options in [], ["--no-reduce"], ["--threads=1"], ["--threads=4"]:
                with self.subTest(name, options=options):
                    output = self.run_program("check", path, "--format=json", *options, status=1)
                    results = json.loads(output.stdout)["results"]
                    self.assertEqual([result["verdict"] for result in results], expected)
                    self.assertNotIn("warning", output.stderr)

    def test_a_reader_shuts_out_the_writer(self):
        claim = 'PETERSON |= LTL: "G([request.1] => F [enter.1])" :[fair]'
        path = EXAMPLES / "mutex.csp"
        example = self.result(claim, path=path)["counterexample"]
        writer, reader = example["starved"]
        self.assertEqual((writer["name"], writer["events"]), ("Peterson(2)", ["write.2.Turn.1"]))
        self.assertEqual([step["event"] for step in writer["disturbed_by"]], ["read.1.Turn.2"])
        self.assertEqual((reader["name"], reader["plight"]), ("Peterson(1)", "spinning"))
        self.assertEqual(example["cycle"], ["read.1.Flag.2.1", "read.1.Turn.2"])
        self.assertIn(
            "could do write.2.Turn.1, but is disturbed by read.1.Turn.2",
            self.report(claim, 1, path).stdout,
        )

    def test_the_customer_who_paid_is_named(self):
        claim = 'Station(true, 3) |= LTL: "G([prepay.1] => F [start.1])" :[fair]'
        starved = self.starved(claim, EXAMPLES / "prepaid-station.csp")
        self.assertIn(("Customer(1)", "blocked", ["start.1"]), starved)


class Formulas(TemporalTest):
    def test_a_run_that_ends_goes_on_without_events(self):
        self.assert_verdicts(
            {
                f'a -> {end} |= LTL: "{formula}"{fair}': verdict
                for end in ("STOP", "SKIP", "DIV")
                for fair in ("", " :[fair]")
                for formula, verdict in (("[a] & X G not [a]", "pass"), ("G F [a]", "fail"))
            }
        )

    def test_fairness_is_between_components_and_not_choices(self):
        self.assert_verdicts(
            {
                'P ||| Clock |= LTL: "G F [b]"': "fail",
                'P ||| Clock |= LTL: "G F [b]" :[fair]': "pass",
                'c -> (P ||| Clock) |= LTL: "G F [b]" :[fair]': "pass",
                'Clock ||| (c -> (Repeat(0) ||| P)) |= LTL: "G F [b]" :[fair]': "pass",
                'P ||| (Clock \\ {tock}) |= LTL: "G F [b]" :[fair]': "pass",
                'prioritise(P ||| Clock, <{}, {tock}, {b}>) |= LTL: "F [b]" :[fair]': "fail",
                'Server |= LTL: "G F [b]" :[fair]': "fail",
            }
        )

    def test_a_run_on_which_an_inner_parallel_terminates(self):
        claim = '(c -> (SKIP ||| SKIP)) ||| P |= LTL: "F [tock]" :[fair]'
        self.assertEqual(self.result(claim)["counterexample"]["cycle"], ["a", "b"])

    def test_only_an_unfair_run_ignores_a_component(self):
        self.assertEqual(self.starved('P ||| Clock |= LTL: "F [a]"'), [("P", "ignored", ["a"])])

    def test_the_stem_shows_the_event_that_breaks_a_safety_formula(self):
        example = self.result('P |= LTL: "G not [b]"')["counterexample"]
        self.assertEqual(example["trace"], ["a", "b"])

    def test_fairness_does_not_blame_an_unfair_divergence(self):
        self.assert_verdicts(
            {
                "P ||| (Clock \\ {tock}) :[divergence free] :[fair]": "unknown",
                "P :[divergence free] :[fair]": "pass",
            }
        )

    def test_names_may_use_the_parameters(self):
        where = " :[where]: member(k, {0..3})"
        self.assertEqual(self.result('Repeat(k) |= LTL: "G [d.k]"' + where)["verdict"], "pass")
        example = self.result('Repeat(k) :[never]: ".* [d.2]"' + where)["counterexample"]
        self.assertEqual((example["parameters"], example["trace"]), ({"k": "2"}, ["d.2"]))

    def test_an_early_cycle_ends_the_search_of_a_vast_system(self):
        claim = 'Table(40, true) |= LTL: "G([take.1.0] => F [eat.1])" :[fair]'
        result = self.result(claim, "--max-states=2000000", path=EXAMPLES / "philosophers.csp")
        self.assertEqual(result["verdict"], "fail")

    def test_reduction_proves_a_formula_of_a_vast_system(self):
        claim = 'Scheduler(40) |= LTL: "G([start.0] => F [start.39])" :[fair]'
        result = self.result(claim, "--max-states=100000", path=EXAMPLES / "scheduler.csp")
        self.assertEqual(result["verdict"], "pass")


class Patterns(TemporalTest):
    def test_the_empty_trace_can_match(self):
        example = self.result('P :[never]: "[a]*"')["counterexample"]
        self.assertEqual((example["kind"], example["trace"]), ("prefix", []))

    def test_a_named_value_of_an_infinite_channel_is_tried(self):
        example = self.result('Reader :[never]: ".* [n.77] [a] [n.501]"')["counterexample"]
        self.assertEqual(example["trace"], ["n.77", "a", "n.501"])


class AllValues(TemporalTest):
    def test_claims_about_every_parameter_and_input(self):
        for name, claim, verdict in (
            ("calculator", 'Calculator(N) :[never]: ".* [show.10]"', "pass"),
            ("calculator", 'Calculator(N) |= LTL: "G([input] => F [show])"', "pass"),
            ("calculator", 'Calculator(N) |= LTL: "F [total]" :[where]: N >= 0', "pass"),
            ("calculator", 'Calculator(N) |= LTL: "F [total]"', "fail"),
            ("transfer", 'Transfer(true) |= LTL: "G F [upload]"', "pass"),
            ("transfer", 'Transfer(false) |= LTL: "G F [upload]"', "fail"),
        ):
            with self.subTest(claim):
                result = self.result(claim, path=EXAMPLES / f"{name}.csp")
                self.assertEqual(result["verdict"], verdict)

    def test_an_input_that_was_not_sampled_is_owed_a_turn(self):
        self.assertEqual(self.result('Reader ||| P |= LTL: "F [c]" :[fair]')["verdict"], "fail")
        choosy = "(n?x:{500..} -> Clock) [| {| n |} |] (n?x:{900..} -> STOP)"
        result = self.result(f'({choosy}) ||| P |= LTL: "F [tock]" :[fair]', "--engine=explicit")
        self.assertIn(result["verdict"], ("pass", "unknown"))

    def test_a_counter_that_can_rise_for_ever_proves_nothing(self):
        path = self.script(MODEL + "Count(x) = a -> Count(x + 1) [] x > 0 & b -> Count(x - 1)")
        for event, verdict in ("a", "pass"), ("b", "unknown"):
            claim = f'Count(0) |= LTL: "G F [{event}]"'
            result = self.result(claim, "--engine=symbolic", "--max-states=300", path=path)
            self.assertEqual(result["verdict"], verdict)


class Stuck(TemporalTest):
    def test_one_task_waits_while_the_rest_runs_on(self):
        self.assert_verdicts(
            {
                "Office ||| Clock :[deadlock free]": "pass",
                "P ||| Clock ||| (c -> SKIP) :[never stuck]": "pass",
            }
        )
        self.assertIn(("Client", "blocked", ["c"]), self.starved("Office ||| Clock :[never stuck]"))
        self.assertRegex(self.report("Office :[never stuck]", 1).stdout, "Client +waits for c")

    def test_a_task_that_starts_later_is_named(self):
        starved = self.starved("Clock ||| Clock ||| (d.0 -> Office) :[never stuck]")
        self.assertEqual(starved, [("Client", "blocked", ["c"])])

    def test_letting_time_pass_is_no_progress(self):
        timed = "let Wait = tock -> Wait [] c -> Wait within Wait [| {tock, c} |] Server"
        self.assertEqual(self.result(f"({timed}) :[never stuck]")["verdict"], "pass")
        starved = self.starved(f"({timed}) :[never stuck]: {{tock}}")
        self.assertEqual(starved, [("Wait", "blocked", ["c"])])

    def test_moves_that_look_alike_keep_their_own_components_and_events(self):
        self.assert_verdicts(
            {
                "P ||| (c -> (Clock ||| Clock)) :[never stuck]": "pass",
                "Repeat(0) ||| ((RUN({a, tock}) \\ {a, tock}) ; P) :[never stuck]: {tock}": "pass",
                "Repeat(0) ||| ((RUN({a, tock}) \\ {a, tock}) ; P) :[never stuck]: {a}": "pass",
            }
        )

    def test_a_clock_whose_ticks_do_not_count_hides_nobody(self):
        names = [name for name, *_ in self.starved("Office ||| Clock :[never stuck]: {tock}")]
        self.assertLessEqual({"Client", "Clock"}, set(names))


class Mistakes(TemporalTest):
    def test_each_is_reported_at_its_own_column(self):
        for marked, message in {
            'P :[never]: "[a] ([b]^"': "expected ')'",
            'P :[never]: "[a] ^[b"': "not closed",
            'P :[always]: "[a] ^b"': "expected an event in brackets",
            'P :[always]: "[a, ^zz]"': "'zz' is not defined",
            'P |= LTL: "G([a] => F [d.^k])"': "no parameter of the process",
            'P |= LTL: "F [^d.7]"': "not a valid event",
            'P |= LTL: "F [^3]"': "expected a channel or an event",
            'P |= LTL: "[a] U^"': "found the end of the string",
            'P |= LTL: "F [a]" ^:[non blocking]: {a}': "needs :[fair]",
        }.items():
            with self.subTest(marked):
                line = f"{{-# assert {marked} #-}}"
                path = self.script(f"{line.replace('^', '')}\n{MODEL}")
                messages = self.run_program("check", path, status=2).stderr
                self.assertIn(f"model.csp:1:{line.index('^') + 1}: error: ", messages)
                self.assertIn(message, messages)

    def test_what_only_prob_checks_is_unknown(self):
        for claim, reason in {
            'P |= LTL: "G e(a)"': "ProB's 'e'",
            'P |= LTL: "WF(a) => F [a]"': ":[fair]",
            'P |= CTL: "AG EF [a]"': "CTL",
        }.items():
            with self.subTest(claim):
                path = self.script(f"{MODEL}assert {claim}\n")
                self.assertIn(reason, self.run_program("check", path, status=3).stdout)

    def test_an_event_that_the_process_lacks_draws_a_warning(self):
        for claim in (
            'P |= LTL: "G([c] => F [a])"',
            'P :[never]: "[c] [a]"',
            'Reader :[never]: "[c] [a] [n.77]"',
            'Repeat(k) :[never]: "[c] [d.1]" :[where]: member(k, {0..3})',
        ):
            with self.subTest(claim):
                warnings = re.findall(r"1:(\d+): warning: '(\w)'", self.report(claim, 0).stderr)
                self.assertEqual(warnings, [(str(claim.index("[c]") + 2), "c")])


class Bound(TemporalTest):
    def bound(self, process, count, request, response, *options, path=None, status=0):
        sets = ["--count", count, "--from", request, "--to", response]
        path = path or self.script(MODEL)
        return self.run_program("bound", path, process, *sets, *options, status=status)

    def test_all_other_tasks_start_between_two_starts_of_one(self):
        for size, *sets in (
            (5, "{| start |}", "{start.0}", "{start.0}"),
            (30, "start", "start.0", "start.0"),
        ):
            output = self.bound(f"Scheduler({size})", *sets, path=EXAMPLES / "scheduler.csp").stdout
            self.assertEqual(output.splitlines()[0], str(size - 1))
            self.assertIn(f"start.{size - 1}", output)

    def test_a_cycle_shows_that_there_is_none(self):
        question = "P ||| Clock", "tock", "a", "b"
        output = self.bound(*question).stdout
        self.assertRegex(output, r"(?s)^unbounded\n.*Then for ever:\n +2  tock")
        found = json.loads(self.bound(*question, "--format=json").stdout)
        self.assertIsNone(found["bound"])
        self.assertEqual((found["request"], found["cycle"]), (["a"], ["tock"]))

    def test_it_says_when_the_number_is_no_promise_of_a_response(self):
        self.assertIn("No response can follow", self.bound("a -> c -> STOP", "c", "a", "b").stdout)
        self.assertIn("can also go unanswered", self.bound("P ||| Clock", "c", "a", "b").stdout)
        self.assertIn("never performs", self.bound("P", "a", "c", "b").stderr)

    def test_bad_questions(self):
        self.assertIn("a value for 'k'", self.bound("Repeat(k)", "d", "d", "d", status=2).stderr)
        self.assertIn("<from>:1:2: error", self.bound("P", "a", "{1}", "b", status=2).stderr)
        output = self.run_program("bound", self.script(MODEL), "P", "--count=a", status=2)
        self.assertIn("needs --from SET", output.stderr)
