"""The meaning of the operators that refcheck does not know, by laws and by traces."""

from support import ProgramTest

CHANNELS = """\
channel a, b, e, tock
channel c, d : {0..2}
channel pair : {0..1}.{0..1}
transparent chase, sbisim, normal, diamond
external prioritise, prioritisepo, deter, loop, trace_watchdog
A = a -> A
"""


class OperatorsTest(ProgramTest):
    def verdicts(self, text, *options):
        path = self.script(CHANNELS + text)
        return [entry["verdict"] for entry in self.run_json("check", path, *options)["results"]]

    def assert_equal(self, definitions, *pairs):
        """By search, reduced or not, and through the sequential script of the left side."""
        claims = "".join(f"assert {p} [FD= {q}\nassert {q} [FD= {p}\n" for p, q in pairs)
        for options in [(), ("--no-reduce",)]:
            verdicts = self.verdicts(f"{definitions}\n{claims}", *options)
            self.assertEqual(verdicts, ["pass"] * 2 * len(pairs))
        source = self.script(CHANNELS + definitions)
        for left, right in pairs:
            with self.subTest(process=left):
                self.run_program("seq", source, left, "-o", "seq.csp")
                self.run_program("compare", "seq.csp", "SEQ", source, right)

    def test_priority(self):
        self.assert_equal(
            "Both = a -> STOP [] b -> STOP\nOnly(n) = n > 0 & a -> STOP [] b -> STOP",
            ("prioritise(Both, <{a}, {b}>)", "a -> STOP"),
            ("prioritise(Both, <{e}, {b}>)", "Both"),
            ("prioritise(Both \\ {a}, <{}, {b}>)", "STOP"),
            ("prioritise(Both \\ {a}, <{b}>)", "Both \\ {a}"),
            ("prioritise(SKIP [] b -> STOP, <{}, {b}>)", "SKIP"),
            (
                "prioritise(c?n -> Only(n), <{a}, {b}>)",
                "c?n -> (if n > 0 then a -> STOP else b -> STOP)",
            ),
            ("prioritisepo(Both [] e -> STOP, {a, b, e}, {(a, e), (e, b)}, {a})", "a -> STOP"),
            ("prioritisepo(Both, {a, b, e}, {(e, b)}, {a, e})", "Both"),
        )

    def test_chase_and_deter(self):
        self.assert_equal(
            "",
            ("chase(a -> STOP [> b -> STOP)", "b -> STOP"),
            ("chase(A \\ {a})", "DIV"),
            ("deter(a -> b -> STOP [] a -> e -> STOP)", "a -> b -> STOP"),
        )

    def test_compressions_keep_the_meaning(self):
        self.assert_equal(
            "P = a -> (b -> P |~| e -> P)", *[(f"{f}(P)", "P") for f in ["sbisim", "normal"]]
        )

    def test_synchronising_choice_and_interrupt(self):
        self.assert_equal(
            "",
            ("(e -> a -> STOP) [+ {e} +] (e -> b -> STOP)", "e -> (a -> STOP [] b -> STOP)"),
            ("(e -> STOP) [+ {e} +] (b -> STOP)", "b -> STOP"),
            ("(e -> a -> STOP) /+ {e} +\\ (e -> b -> STOP)", "e -> (a -> STOP /\\ b -> STOP)"),
        )

    def test_projection_and_picks(self):
        self.assert_equal(
            "",
            ("(a -> b -> e -> STOP) |\\ {a, e}", "a -> e -> STOP"),
            ("c$x -> d!x -> STOP", "|~| x : {0..2} @ c.x -> d.x -> STOP"),
            ("pair$x?y -> c!(x + y) -> STOP", "|~| x : {0..1} @ pair.x?y -> c!(x + y) -> STOP"),
        )

    def test_loops_and_buffers(self):
        self.assert_equal(
            "Copy = c?x -> d!x -> Copy",
            ("loop(a -> SKIP)", "A"),
            ("BUFFER(1, {(c.x, d.x) | x <- {0..2}})", "Copy"),
            ("BUFFER(3, {(c.x, d.x) | x <- {0..2}})", "[d <-> c] i : <1..3> @ Copy"),
        )

    def test_links_may_use_the_generator(self):
        self.assert_equal(
            "Stage(i) = if i == 0 then a -> d.0 -> STOP else c.(i - 1) -> d.i -> STOP",
            ("[d.i <-> c.i] i : <0..2> @ Stage(i)", "a -> d.2 -> STOP"),
        )

    def test_timed_sections(self):
        self.assert_equal(
            """
Instant(_) = 0
Timed(Instant) {
  Slow = WAIT(2) ; a -> STOP
  Urgent = timed_priority(Slow \\ {a})
  Either = a -> STOP [] b -> STOP
  Joined = timed_priority((SKIP ||| WAIT(1)) ; a -> STOP)
  Prompt = timed_priority(Slow)
}
Idle = tock -> Idle
Offer(S) = tock -> Offer(S) [] ([] x : S @ x -> Idle)""",
            ("Prompt", "tock -> tock -> Offer({a})"),
            ("Urgent", "Idle"),
            ("Either", "Offer({a, b})"),
            ("Joined", "tock -> Offer({a})"),
        )

    def test_an_assertion_in_a_timed_section_is_timed(self):
        text = "Instant(_) = 0\nTimed(Instant) {\n  assert a -> STOP :[has trace]: <tock, a, tock>\n}"
        self.assertEqual(self.verdicts(text), ["pass"])

    def test_timed_priority_on_the_command_line(self):
        path = self.script(CHANNELS + "Ready = tock -> b -> STOP [] a -> STOP")
        self.run_program("compare", path, "timed_priority(Ready \\ {a})", path, "STOP")

    def test_trace_watchdog(self):
        watched = "(trace_watchdog(A, {a, b}, e) [| {a, b} |] %s) \\ {a, b}"
        text = f"assert STOP [T= {watched % 'A'}\nassert not STOP [T= {watched % '(a -> b -> A)'}"
        self.assertEqual(self.verdicts(text), ["pass", "pass"])
