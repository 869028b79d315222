"""Values, evaluation errors, overrides, and files as people save them."""

import codecs

from support import ProgramTest, symcsp

MODEL = """\
N = 3
nametype Small = {0..N}
datatype Tree = Leaf | Node.Tree.Small.Tree
datatype Colour = Red | Shade.Small
subtype Dark = Shade.{0, 1}
channel c : Small.Bool
size(Leaf) = 0
size(Node.left._.right) = size(left) + 1 + size(right)
add(x)(y) = x + y
take(0, _) = <>
take(n, <x>^rest) = <x>^take(n - 1, rest)
sieve(<p>^rest) = <p>^sieve(<n | n <- rest, n % p != 0>)
last(_^<x>) = x
first(s) = head(s)
outer(s) = first(s) + 1
(low, high) = (1, 2)
power(n) = if n == 0 then 1 else let half = power(n - 1) within half + half
fibonacci(n) = if n == 0 then (0, 1) else let (x, y) = fibonacci(n - 1) within (y, x + y)
upwards(n) = let rest = upwards(n + 1) within <n>^rest
whole(Shade.(x @@ 1)) = x
whole(_) = 0
module Scaled(k)
  factor = k
exports
  times(x) = factor * x
endmodule
instance Twice = Scaled(2)
Count(n) = n < N & c!n?_ -> Count(n + 1)
"""

VALUES = {
    "size(Node.(Node.Leaf.0.Leaf).1.Leaf)": "2",
    "add(1)(2)": "3",
    "(\\ x, y @ x - y)(5, 2)": "3",
    "take(5, sieve(<2..>))": "<2, 3, 5, 7, 11>",
    "last(<1, 2, 3>)": "3",
    "high - low": "1",
    "power(200)": str(2**200),
    "fibonacci(90)": "(2880067194370816120, 4660046610375530309)",
    "take(2, upwards(7))": "<7, 8>",
    "<whole(Shade.1), whole(Shade.2)>": "<1, 0>",
    "Twice::times(21)": "42",
    "Dark": "{Shade.0, Shade.1}",
    "{x | c.x.true <- {| c.1, c.2 |}}": "{1, 2}",
    "extensions(c.0)": "{false, true}",
    "mapLookup(mapUpdate((| 1 => 'a' |), 2, 'b'), 2)": "'b'",
    '"ab" ^ "c"': '"abc"',
    "((-7) / 2, (-7) % 3)": "(-4, 2)",
    "4294967296 * 4294967296 * 4294967296": str(2**96),
    "({1} < {1}, {1} < {1, 2}, <1> <= <1, 2>)": "(false, true, true)",
    "let unused = head(<>) within if true then 1 else 1 / 0": "1",
}


class EvaluationTest(ProgramTest):
    def test_values(self):
        path = self.script(MODEL)
        for expression, value in VALUES.items():
            with self.subTest(expression=expression):
                self.assertEqual(self.run_program("eval", path, expression).stdout, value + "\n")

    def test_many_clauses(self):
        clauses = [f"f({n % 50}, {'true' if n < 50 else '_'}) = {n}" for n in range(100)]
        path = self.script("\n".join([*clauses, "f(n, _) = -n"]))
        result = self.run_program("eval", path, "<f(7, true), f(7, false), f(50, true)>")
        self.assertEqual(result.stdout, "<7, 57, -50>\n")

    def error(self, expression):
        return self.run_program("eval", self.script(MODEL), expression, status=2).stderr

    def test_an_error_shows_the_calls_that_led_to_it(self):
        self.assertRegex(
            self.error("outer(<>)"), r"(?s):14:\d+: error: .*first\(<>\).*outer\(<>\)"
        )

    def test_errors_name_their_cause(self):
        self.assertIn("no clause matches last(<>)", self.error("last(<>)"))
        self.assertIn("c.4 is not a valid event", self.error("c.4.true"))
        self.assertIn(
            "c.0.true is paired with both",
            self.error("STOP [c.0.true <-> c.1.true, c.0.true <-> c.2.true] STOP"),
        )

    def test_overrides(self):
        path = self.script(MODEL)
        self.assertEqual(self.run_program("eval", path, "card(Small)", "--set", "N=9").stdout, "10\n")
        summary = self.run_program("seq", path, "Count(0)", "--param", "N").stderr
        self.assertIn("parameter: N", summary)

    def test_a_symbolic_constant_is_never_taken_for_known(self):
        path = self.script(
            "N = 9\nchannel a, b\nchannel c : {0..N}\ntransparent chase\n"
            "Gate = N > 5 & a -> Gate\nRead = c?x -> x < 3 & a -> Read\n"
            "Chased = chase((N > 1 & a -> STOP [] b -> STOP) \\ {a})\n"
        )
        for claim, value in [("Gate", "N = 0"), ("Read", "N = 3")]:
            assertion = f"{claim} :[deadlock free] :[where]: N >= 0"
            result = self.run_program(
                "check", path, "--param", "N", "--engine", "explicit", "--assert", assertion, status=1
            )
            self.assertIn(value, result.stdout)
        result = symcsp("seq", path, "Chased", "--param", "N")
        self.assertIn("'N' needs a value", result.stderr)

    def test_ways_of_saving(self):
        clean = self.run_program("seq", self.script(MODEL), "Count(0)").stdout
        text = MODEL.encode()
        variants = {
            "crlf": text.replace(b"\n", b"\r\n"),
            "mark": codecs.BOM_UTF8 + text,
            "tabs": text.replace(b" = ", b"\t=\t"),
            "unfinished line": text.rstrip(),
            "latin-1": text + "-- café\n".encode("latin-1"),
            "shift-jis": text + "{- 表示 -}\n".encode("shift_jis"),
        }
        for name, contents in variants.items():
            with self.subTest(name=name):
                path = self.script(contents, f"{name}/model.csp")
                self.assertEqual(self.run_program("seq", path, "Count(0)").stdout, clean)

    def test_pasted_characters_are_named(self):
        for character, name in [("\u00a0", "NO-BREAK SPACE"), ("\u2013", "EN DASH")]:
            message = self.run_program("parse", self.script(f"x = 1 {character} 2"), status=2).stderr
            self.assertIn(name, message.upper())
