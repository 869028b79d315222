"""`:explore` and `:debug`."""

import re

from support import ROOT
from test_prompt import PromptTest

CALCULATOR = ROOT / "csp" / "calculator.csp"
PHILOSOPHERS = ROOT / "csp" / "philosophers.csp"
MODEL = """\
channel a, b, h
channel c : {0..9}
N = 2
Count(n) = n < N & c!n -> Count(n + 1)
Loop = h -> Loop
Toss = a -> (b -> Toss |~| h -> STOP) \\ {h}
Pair = ((a -> SKIP ||| b -> SKIP) ||| SKIP) ; c.0 -> STOP
Up(n) = h -> Up(n + 1)
"""


class Exploring(PromptTest):
    def last(self, *lines, script=CALCULATOR, **options):
        """The answer to the last line."""
        said = self.said(*lines[:-1], ":version", lines[-1], script=script, **options)
        return re.split(r"symcsp \d.*\n", said)[1]

    def test_an_output_after_an_input_in_a_constructor_is_no_part_of_its_pattern(self):
        script = self.script("datatype M = A.{0..3} | B\nchannel c : M.Int\nP(n) = c.A?x!n -> STOP\n")
        self.assertIn("1  c.A?x!N\n", self.last(":explore P(N)", script=script))

    def test_moves_have_guards_and_components(self):
        said = self.last(":explore Calculator(N)")
        self.assertIn("1  input?x [N > 0]  @ Square\n", said)
        self.assertIn("2  tau (drained) [N == 0]  @ Square, LastDigit\n", said)
        self.assertIn("deadlock if N < 0", said)

    def test_an_input_gets_a_value_or_stays_open(self):
        start = ":explore Calculator(1)"
        self.assertIn("show.9 / sum := 9", self.last(start, "1 x=7", ":skip"))
        self.assertIn("show.(x * x % 10)", self.last(start, "1", ":skip"))
        self.assertIn("show.6", self.last(start, "1", ":skip", ":assume x == 4"))

    def test_the_path_condition_rules_moves_out(self):
        said = self.last(":explore Calculator(N)", ":assume N > 5")
        self.assertNotIn("drained", said)
        lines = [":explore Calculator(N)", "1", ":assume N < 0"]
        result = self.converse(*lines, script=CALCULATOR, status=2)
        self.assertIn("cannot hold", result.stderr)

    def test_back_forward_and_goto(self):
        steps = [":explore Calculator(2)", "input.1", "show.1"]
        here = self.last(*steps, ":state")
        self.assertEqual(self.last(*steps, ":back 3", ":forward 3", ":state"), here)
        self.assertEqual(self.last(*steps, ":goto 0", ":state"), self.last(steps[0], ":state"))

    def test_jumping_to_a_trace(self):
        start = ":explore Calculator(1)"
        self.assertIn("no moves", self.last(start, ":after input.3, show.9, total.9"))
        result = self.converse(start, ":after input.3, show.8", script=CALCULATOR, status=2)
        self.assertIn("event 2, show.8", result.stderr)

    def test_a_walk_is_the_same_on_every_run(self):
        lines = [":explore Table(3, true)", ":walk 30", ":trace"]
        said = self.last(*lines, script=PHILOSOPHERS)
        self.assertIn("> step 30", said)
        self.assertEqual(self.last(*lines, script=PHILOSOPHERS), said)

    def test_why(self):
        lines = [":explore Table(2, false)", "take.0.0", "take.1.0", ":why take.0.1"]
        said = self.last(*lines, script=PHILOSOPHERS)
        self.assertRegex(said, r"Diner\S* is ready")
        self.assertRegex(said, r"Fork\S* refuses take.0.1: .* offers drop.1.0")

    def test_skipping_ends(self):
        self.assertIn("for ever", self.last(":explore Loop \\ {h}", ":skip", script=MODEL))
        self.assertIn("stopped after", self.last(":explore Up(0) \\ {h}", ":skip", script=MODEL))

    def test_other_commands_leave_it_where_it_is(self):
        lines = [":explore Count(0) --set N=5", "c.0", ":eval N --set N=1", "x = 1", "c.x", "c.2"]
        self.assertIn("> step 3: c.2", self.last(*lines, script=MODEL))


class Debugging(PromptTest):
    def debug(self, assertion, *lines, script=MODEL):
        opening = [f":check --assert {assertion}", ":version", ":debug"]
        result = self.converse(*opening, *lines, script=script, status=1)
        self.assertNotIn("warning", result.stderr)
        return re.split(r"symcsp \d.*\n", result.stdout)[1]

    def test_it_takes_the_same_internal_choice(self):
        self.assertRegex(self.debug("Toss :[deadlock free]"), r"(?s)> step 3: tau \(h\).*deadlock")

    def test_it_passes_parallels_that_have_finished(self):
        self.assertRegex(self.debug("Pair :[deadlock free]"), r"(?s)> step \d+: c.0.*deadlock")

    def test_the_forbidden_event_can_be_undone(self):
        said = self.debug("c.0 -> STOP [T= Count(0)", ":back")
        self.assertRegex(said, r"(?s)> step 2: c.1.*> step 1: c.0.*1  c.1")

    def test_a_divergence_shows_its_cycle(self):
        self.assertIn("after step 1 repeat", self.debug("a -> (Loop \\ {h}) :[divergence free]"))

    def test_it_knows_the_size_that_failed(self):
        said = self.debug("c.0 -> c.1 -> STOP [T= Count(0) --set N=1..5", ":back", "c.(N - 1)")
        self.assertIn("with N = 3", said)
        self.assertEqual(said.count("> step 3: c.2"), 2)

    def test_it_knows_the_parameters(self):
        said = self.debug("Table(n, false) :[deadlock free] :[where]: n == 3", script=PHILOSOPHERS)
        self.assertRegex(said, r"(?s)with n = 3.*> step 3.*no moves: deadlock")

    def test_it_knows_a_constant_that_was_made_symbolic(self):
        assertion = "c.0 -> STOP [T= Count(0) :[where]: N < 3 --param N"
        said = self.debug(assertion, ":back", "c.(N - 1)")
        self.assertEqual(said.count("> step 2: c.1"), 2)

    def test_invariants_and_formulas(self):
        self.assertIn("> step 1: c.0", self.debug("Count(0) :[invariant]: Count(n) => n < 1"))
        self.assertIn("repeat", self.debug('Loop |= LTL: "F G not [h]"'))

    def test_by_number(self):
        self.assertIn("no moves: deadlock", self.said(":debug 2", script=PHILOSOPHERS, status=1))
        self.assertNotIn("step", self.said(":run 2", ":debug 1", script=PHILOSOPHERS, status=1))

    def test_a_difference_opens_in_the_process_that_shows_it(self):
        said = self.said(":compare (a -> STOP) (a -> b -> STOP)", ":debug", script=MODEL, status=1)
        self.assertIn("> step 2: b", said)

    def test_the_longest_wait_opens(self):
        said = self.said(":bound (a -> Count(0) [] b -> STOP) --count c.0 --from a --to c.1", ":debug", script=MODEL)
        self.assertRegex(said, r"(?s)longest wait.*> step 3: c.1")
