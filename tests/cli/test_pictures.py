"""Graphs as DOT, pictures, JSON and Aldebaran."""

import json
import signal
from xml.etree import ElementTree

from support import ROOT, ProgramTest

CALCULATOR = ROOT / "csp" / "calculator.csp"
SVG = "{http://www.w3.org/2000/svg}"
LINK_TITLE = "{http://www.w3.org/1999/xlink}title"

MARKED = """
channel a, b, c, h
channel out : Int
Spin = h -> Spin
P(n) = (a -> SKIP [] b -> Spin [] c -> (n > 0 & out!n -> P(n)) [] n == 7 & out!0 -> head(<>)) \\ {h}
"""


class Formats(ProgramTest):
    def graph(self, *words):
        return self.run_program("graph", *words).stdout

    def test_it_draws_where_the_status_of_children_is_ignored(self):
        def ignore():
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)

        words = (CALCULATOR, "Calculator(N)", "--format", "svg")
        drawn = self.run_program("graph", *words, preexec_fn=ignore).stdout
        self.assertEqual(drawn, self.graph(*words))

    def test_extension_picks_the_format(self):
        starts = {"dot": b"digraph", "SVG": b"<?xml", "png": b"\x89PNG", "pdf": b"%PDF", "json": b"{"}
        for extension, start in starts.items():
            pictures = [self.folder / f"{name}.{extension}" for name in ("first", "second")]
            for picture in pictures:
                self.graph(CALCULATOR, "Calculator(N)", "-o", picture)
            self.assertTrue(pictures[0].read_bytes().startswith(start), extension)
            self.assertEqual(pictures[0].read_bytes(), pictures[1].read_bytes(), extension)

    def test_json(self):
        script = self.script(
            "channel input, show : Int\n"
            "P(n, sum) = n > 0 & input?x -> P(n - 1, sum + x) [] n == 0 & show!sum -> P(n, sum)\n"
        )
        graph = json.loads(self.graph(script, "P(N, 0)", "--format", "json"))
        self.assertEqual((graph["process"], graph["parameters"]), ("P(N, 0)", ["N"]))
        start = {"to": 0, "guard": "true", "assignments": {"n": "N", "sum": "0"}}
        self.assertEqual(graph["initial"], [start])
        (state,) = graph["states"]
        self.assertEqual((state["variables"], state["stuck"]), (["n", "sum"], "n < 0"))
        shown = [
            [move[field] for field in ("choose", "event", "guard", "assignments")]
            for move in graph["transitions"]
        ]
        self.assertCountEqual(
            shown,
            [
                [{"x": "Int"}, "input?x", "n > 0", {"n": "n - 1", "sum": "sum + x"}],
                [{}, "show!sum", "n == 0", {}],
            ],
        )
        self.assertEqual(graph["transitions"][0]["sources"], [{"file": str(script), "line": 2}])

    def test_aldebaran(self):
        script = self.script("channel c : {0..1}\nP = c.0 -> c.1 -> SKIP\n")
        self.assertEqual(
            self.graph(script, "P", "--concrete", "--format", "aut"),
            'des (0,3,4)\n(0,"c.0",1)\n(1,"c.1",2)\n(2,"tick",3)\n',
        )

    def test_marks(self):
        result = self.run_program("graph", self.script(MARKED), "P(N)")
        self.assertRegex(result.stderr, r"model\.csp:5:\d+: warning: ")
        for mark in ("stuck if N <= 0", "color=red", "livelock", "dashed", "error: ", "✓"):
            self.assertIn(mark, result.stdout)
        self.assertIn("frontier", self.graph(CALCULATOR, "Calculator(N)", "--depth", "1"))

    def test_only_the_first_design_can_be_stuck(self):
        for process, expected in (("First", ["true"]), ("Mended", [])):
            graph = json.loads(self.graph(ROOT / "csp" / "transfer.csp", process, "--format", "json"))
            self.assertEqual([s["stuck"] for s in graph["states"] if s["stuck"] != "false"], expected)

    def test_a_choice_from_a_conditional_set_is_not_stuck(self):
        script = self.script(
            "channel c : Int\n"
            "P(n) = [] x : (if n > 0 then {0, 1} else {1, 2}) @ x != n & c!x -> P(n + x)\n"
        )
        self.assertNotIn("stuck", self.graph(script, "P(N)"))

    def test_the_legend_names_a_component_that_no_transition_shows(self):
        self.assertIn("of ((Square LastDigit) Sum)", self.graph(CALCULATOR, "Calculator(N)"))

    def test_the_loops_of_a_state_share_an_arrow(self):
        script = self.script(
            "channel c, h : Int\n"
            "P(first, second) = first > second & c?x -> P(first + x, second * x)\n"
            "                [] h!first -> P(second, first)\n"
        )
        dot = self.graph(script, "P(A, B)", "--hide", "h")
        self.assertEqual((dot.count("0 -> 0"), dot.count("•")), (1, 2))

    def test_many_initial_arrows_share_one(self):
        branches = " |~| ".join(f"Q({i * i})" for i in range(40))
        script = self.script(f"channel c : Int\nQ(n) = c!n -> Q(n + 1)\nP = {branches}\n")
        dot = self.graph(script, "P")
        self.assertEqual(dot.count("start -> "), 1)
        self.assertIn("and 32 more", dot)

    def test_frames_keep_their_order(self):
        names = [f"P{'x' * (7 * i % 23)}" for i in range(20)]
        definitions = "".join(f"{name} = c.{i} -> {name}\n" for i, name in enumerate(names))
        script = self.script(f"channel c : Int\n{definitions}All = {' ||| '.join(names)}\n")
        dot = self.run_program("structure", script, "All", "--graphs").stdout
        numbers = [int(line.split()[1][7:]) for line in dot.splitlines() if "subgraph" in line]
        self.assertEqual(numbers, list(range(20)))

    def test_less_detail(self):
        def labels(detail):
            svg = self.graph(CALCULATOR, "Calculator(N)", "--format", "svg", "--detail", detail)
            return " ".join(text.text or "" for text in ElementTree.fromstring(svg).iter(SVG + "text"))

        for detail, expected in (("full", [1, 1, 1]), ("guards", [1, 1, 0]), ("events", [1, 0, 0])):
            text = labels(detail)
            self.assertEqual([part in text for part in ("input?x", "[n > 0]", ":=")], expected)

    def test_many_components_are_named(self):
        self.assertIn("@ Stage(1)", self.graph(ROOT / "csp" / "pipeline.csp", "Pipeline(9)"))

    def test_too_large_to_draw(self):
        script = self.script("channel c : {0..9999}\nP = c?x -> P\n")
        result = self.run_program("graph", script, "P", "--concrete", "--format", "svg", status=3)
        self.assertIn("--focus", result.stderr)


class TextStaysText(ProgramTest):
    STRING = r'"\N\G\l&amp;&lt;<b></script>\"é"'.replace("\\N", "\\\\N")
    COMMENT = r"-- \N \G \l \\ &amp; <!-- ]]> </script> ' \" " + "\x01 end\\"
    NAME = "a\"b\\N&<c>.csp"

    def run_on(self, *words):
        script = f"channel say : Seq(Char)\nP = say!{self.STRING} -> STOP {self.COMMENT}\n"
        self.script(script, self.NAME)
        self.value = self.run_program("eval", self.NAME, self.STRING).stdout.strip()
        return self.run_program(words[0], self.NAME, "P", *words[1:]).stdout

    def test_svg(self):
        svg = ElementTree.fromstring(self.run_on("graph", "--format", "svg"))
        self.assertIn("say." + self.value, [text.text.strip() for text in svg.iter(SVG + "text")])
        tooltips = "\n".join(link.get(LINK_TITLE) for link in svg.iter(SVG + "a"))
        self.assertIn(self.NAME + ":2: P = say!" + self.STRING, tooltips)
        self.assertIn(self.COMMENT.replace("\x01", " "), tooltips.replace("\xa0", " "))

    def test_json(self):
        (move,) = json.loads(self.run_on("graph", "--format", "json"))["transitions"]
        self.assertEqual(move["event"], "say." + self.value)
        self.assertEqual(move["sources"][0]["file"], self.NAME)

    def test_script(self):
        for options in ([], ["--name", "Flat"]):
            text = self.run_on("seq", *options)
            self.assertIn("say." + self.value, text)
            self.run_program("typecheck", self.script(text, "flat.csp"))
