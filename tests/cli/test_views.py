"""The ways into a large system, and its structure."""

import re
import shlex
from collections import defaultdict

import networks
from support import ROOT, SANITIZED, ProgramTest

SEEDS = range(5 if SANITIZED else 30)
CALCULATOR = ROOT / "csp" / "calculator.csp"
DINERS = ROOT / "csp" / "philosophers.csp"

PLANT = """
external prioritise
channel tock, go
channel wire : {0..3}.{0..1}
channel inner : {0..1}
Plant(n) =
  let In(i) = wire.(i - 1)?x -> inner!x -> In(i)
      Out(i) = inner?x -> wire.i!x -> Out(i)
      Unit(i) = (In(i) [| {| inner |} |] Out(i)) \\ {| inner |}
      Line = || i : {1..n} @ [{| wire.(i - 1), wire.i |}] Unit(i)
      Clock = tock -> Clock
  within prioritise((Line \\ {| wire.1 |}) ||| Clock, <{}, {tock}>)
Late = let Pair = (go -> STOP) ||| (tock -> STOP) within wire.0.0 -> Pair
"""


class Machine:
    """A graph in Aldebaran's format. Events that `hidden` matches count as internal."""

    def __init__(self, text, hidden="tau"):
        self.start = re.search(r"\d+", text)[0]
        self.moves = defaultdict(list)
        for source, event, target in re.findall(r'\((\d+),"(.*)",(\d+)\)', text):
            self.moves[source].append(("tau" if re.match(hidden, event) else event, target))

    def close(self, states):
        states = list(set(states))
        for state in states:
            states += {to for event, to in self.moves[state] if event == "tau"} - set(states)
        return frozenset(states)

    def successors(self, states):
        targets = defaultdict(list)
        for event, target in (move for state in states for move in self.moves[state]):
            targets[event].append(target)
        return {event: self.close(each) for event, each in targets.items() if event != "tau"}

    def after(self, trace=()):
        states = self.close([self.start])
        for event in trace:
            states = self.successors(states)[event]
        return states

    def acceptances(self, states):
        offers = [frozenset(event for event, _ in self.moves[state]) for state in states]
        stable = {each for each in offers if not each & {"tau", "tick"}}
        stable |= {frozenset({"tick"}) for each in offers if "tick" in each}
        return {each for each in stable if not any(other < each for other in stable)}


class ViewTest(ProgramTest):
    def graph(self, *words, command="graph"):
        return self.run_json(command, *words)

    def events(self, *words):
        return {move["event"] for move in self.graph(*words)["transitions"]}

    def machine(self, *words, hidden="tau"):
        return Machine(self.run_program("graph", *words, "--format", "aut").stdout, hidden)

    def assert_same(self, first, second, trace=(), failures=True):
        """That `first` after the trace is `second`."""
        pairs = [(first.after(trace), second.after())]
        for one, other in pairs:
            if failures:
                self.assertEqual(first.acceptances(one), second.acceptances(other))
            ones, others = first.successors(one), second.successors(other)
            self.assertEqual(ones.keys(), others.keys())
            pairs += {(ones[event], others[event]) for event in ones} - set(pairs)

    def random_systems(self):
        """Those that are small, each with its graph."""
        count = 0
        for seed in SEEDS:
            words = (self.script(networks.script(seed)), "SYSTEM(1)")
            whole = self.machine(*words, "--concrete", "--no-reduce")
            if len(whole.moves) <= 300:
                count += 1
                with self.subTest(seed=seed):
                    yield words, whole
        self.assertGreater(count, len(SEEDS) // 3)


class Traces(ViewTest):
    def test_peterson(self):
        words = (ROOT / "csp" / "mutex.csp", "PETERSON", "--focus", "enter,leave", "--view", "traces")
        graph = self.graph(*words)
        self.assertEqual((len(graph["states"]), graph["keeps"]), (3, "traces"))
        self.assertIn("only its traces", self.run_program("graph", *words).stdout)

    def test_exactly_the_traces_in_the_smallest_deterministic_graph(self):
        for words, whole in self.random_systems():
            view = self.machine(*words, "--view", "traces")
            self.assert_same(whole, view, failures=False)
            moves = {state: dict(each) for state, each in view.moves.items()}
            self.assertEqual([len(moves[state]) for state in moves], list(map(len, view.moves.values())))
            self.assertNotIn("tau", {event for each in moves.values() for event in each})
            ended = {each["tick"] for each in moves.values() if "tick" in each}
            classes = {state: state in ended for state in moves}
            for _ in moves:
                classes = {
                    state: hash((classes[state], *sorted((e, classes[to]) for e, to in each.items())))
                    for state, each in moves.items()
                }
            self.assertEqual(len(set(classes.values())), len(moves))

    def test_depth(self):
        words = (ROOT / "csp" / "scheduler.csp", "Starts(5)")
        for options in (["--view", "traces"], ["--minimise"]):
            for depth, kinds in ((2, ["ordinary"] * 2 + ["frontier"]), (9, ["ordinary"] * 5)):
                graph = self.graph(*words, *options, "--depth", depth)
                self.assertEqual([state["kind"] for state in graph["states"]], kinds)

    def test_infinite_data_that_the_reduction_removes(self):
        script = self.script("channel c : Int\nchannel a\nP = (c?x -> a -> P) \\ {| c |}\n")
        self.assertEqual(self.events(script, "P", "--view", "traces"), {"a"})


class After(ViewTest):
    def test_it_is_what_is_left_of_the_process(self):
        for words, whole in self.random_systems():
            trace = []
            for turn in range(3):
                events = sorted(whole.successors(whole.after(trace)).keys() - {"tick"})
                trace += events[turn % len(events) :][:1] if events else []
            after = ("--after", f"<{', '.join(trace)}>")
            self.assert_same(whole, self.machine(*words, *after, "--minimise"), trace)
            self.assert_same(whole, self.machine(*words, *after, "--view", "traces"), trace, False)

    def test_with_a_parameter(self):
        graph = self.graph(CALCULATOR, "Calculator(N)", "--after", "input.3, show.9")
        self.assertEqual(graph["where"], "N > 0")
        self.assertEqual(graph["initial"][0]["assignments"], {"n": "N - 1", "sum": "9"})

    def test_a_system_of_many_states(self):
        words = (ROOT / "csp" / "pipeline.csp", "Pipeline(40)", "--after", ", ".join(["left.1"] * 40))
        self.assertEqual(self.events(*words, "--depth", "1"), {"right.1"})

    def test_events_that_the_options_hide(self):
        words = (CALCULATOR, "Calculator(1)", "--focus", "total", "--after", "input.3")
        self.assertEqual(self.events(*words), {"total.9"})

    def test_what_is_no_trace(self):
        for trace, message in (
            ("input.3, show.8", "<after>:1:10: error: the process cannot do show.8 here; it can do input, show.9"),
            ("input", "needs whole events"),
        ):
            result = self.run_program("graph", CALCULATOR, "Calculator(2)", "--after", trace, status=2)
            self.assertIn(message, result.stderr)


class Reveal(ViewTest):
    def test_hiding_again_gives_the_process(self):
        for words, _ in self.random_systems():
            words = (words[0], "Network(1)")
            hidden = "tau|wire|signal"
            whole = self.machine(*words, "--concrete", "--no-reduce", hidden=hidden)
            revealed = self.machine(*words, "--reveal", "wire,signal.0", "--minimise", hidden=hidden)
            self.assert_same(whole, revealed)

    def test_no_operator_above_blocks_or_overtakes_it(self):
        script, process = self.script(PLANT), "Plant(2)"
        whole = self.machine(script, process, "--concrete", "--no-reduce")
        revealed = self.machine(script, process, "--reveal", "inner", "--minimise")
        for moves in revealed.moves.values():
            events = {event.split(".")[0] for event, _ in moves}
            self.assertFalse({"inner", "tock"} <= events)
        revealed = self.machine(script, process, "--reveal", "inner", "--minimise", hidden="tau|inner")
        self.assert_same(whole, revealed)

    def test_a_prefix_with_other_options(self):
        words = (ROOT / "csp" / "pipeline.csp", "Pipeline(3)")
        for options, expected in (
            (["--reveal", "wire.2", "--focus", "left"], {"left", "wire.2"}),
            (["--reveal", "wire", "--hide", "wire.2,left"], {"wire.1", "right"}),
        ):
            shown = {re.split("[?!]", event)[0] for event in self.events(*words, *options)}
            self.assertEqual(shown - {"tau"}, expected)

    def test_script(self):
        text = self.run_program("seq", CALCULATOR, "Calculator(N)", "--reveal", "digit").stdout
        self.assertIn("digit!", text)
        self.run_program("typecheck", self.script(text))


class Parts(ViewTest):
    def test_every_name_of_the_structure_can_be_drawn(self):
        words = (self.script(PLANT), "Plant(2)")
        structure = self.graph(*words, command="structure")
        for each in structure["components"]:
            self.assertEqual(len(self.graph(*words, "--part", each["name"])["states"]), each["states"])
        names = [each["name"] for each in structure["subsystems"]]
        self.assertEqual(names, ["Plant", "Line", "Unit(1)", "Unit(2)"])
        self.assertLessEqual({"wire.1?x", "wire.2!x"}, self.events(*words, "--part", "Unit( 2 )"))

    def test_a_local_subsystem_that_starts_later(self):
        self.assertEqual(self.events(self.script(PLANT), "Late", "--part", "Pair"), {"go", "tock"})

    def test_only_its_own_parameters(self):
        for part, parameters in (("Digits", ["N"]), ("Square(N)", ["N"]), ("Sum", [])):
            self.assertEqual(self.graph(CALCULATOR, "Calculator(N)", "--part", part)["parameters"], parameters)

    def test_wrong_names(self):
        for part, message in (("Unit", "they are Unit(1), Unit(2)"), ("Nobody", "its parts are Plant, Line")):
            result = self.run_program("graph", self.script(PLANT), "Plant(2)", "--part", part, status=2)
            self.assertIn(message, result.stderr)


class Structure(ViewTest):
    def test_links(self):
        structure = self.graph(self.script(PLANT), "Plant(2)", command="structure")
        links = [[link[key] for key in ("events", "hidden", "from", "to")] for link in structure["links"]]
        self.assertCountEqual(
            links,
            [
                [["wire.0"], False, [], ["In(1)"]],
                [["inner"], True, ["In(1)"], ["Out(1)"]],
                [["wire.1"], True, ["Out(1)"], ["In(2)"]],
                [["inner"], True, ["In(2)"], ["Out(2)"]],
                [["wire.2"], False, ["Out(2)"], []],
                [["tock"], False, [], []],
            ],
        )

    def test_an_input_set_limits_the_partners(self):
        script = self.script(
            "channel c : {0..9}\nP = c?x:{0..4} -> P\nSend(n) = c!n -> Send(n)\n"
            "System = P [| {| c |} |] (Send(1) ||| Send(7))\n"
        )
        (link,) = self.graph(script, "System", command="structure")["links"]
        self.assertEqual(link["components"], ["P", "Send(1)"])

    def test_pictures(self):
        words = ("structure", self.script(PLANT), "Plant(2)")
        self.assertRegex(self.run_program(*words).stdout, r'(?s)subgraph cluster.*label="Unit\(1\)')
        svg = self.run_program(*words, "--graphs", "--format", "svg").stdout
        self.assertEqual(len(re.findall(r"<text[^>]*>\W*inner[?!]x", svg)), 4)

    def test_links_between_two_families_are_bundled(self):
        script = self.script(
            "channel use : {0..3}.{0..3}\nUser(i) = use.i?j -> User(i)\n"
            "Tool(j) = use?i!j -> Tool(j)\nPicky(j) = use?i:{k | k <- {0..3}, k + j > 0}!j -> Picky(j)\n"
            "With(T) = (||| i : {0..3} @ User(i)) [| {| use |} |] (||| j : {0..3} @ T(j))\n"
        )
        for tool, lines in (("Tool", 4 + 4), ("Picky", 4 * 4 - 1)):
            dot = self.run_program("structure", script, f"With({tool})").stdout
            self.assertEqual(len(re.findall(r"^\t+\w+ -> \w+", dot, re.M)), lines)

    def test_a_family_is_drawn_once(self):
        dot = self.run_program("structure", DINERS, "Table(20, true)", "--graphs").stdout
        self.assertEqual(dot.count("and 19 more"), 2)


class Names(ViewTest):
    MODEL = """channel a, b, c
channel d : {0..1}
A = a -> A
Inner = b -> STOP ||| c -> STOP
Lone = A ||| b -> STOP
Mixed = (Inner ; STOP) ||| a -> STOP
Var(values, i) = d.i -> Var(values, i)
Vars = ||| i : {0..1} @ Var({2 * k + i | k <- {0..40}}, i)
"""

    def names(self, process):
        parts = self.graph(self.script(self.MODEL), process, command="structure")
        return [component["name"] for component in parts["components"]]

    def test_a_transition_and_the_structure_agree(self):
        for process, event in (("Lone", "b"), ("Mixed", "a")):
            moves = self.graph(self.script(self.MODEL), process, "--symbolic")["transitions"]
            labels = {tuple(move["components"]) for move in moves if move["event"] == event}
            self.assertEqual(labels, {(self.names(process)[-1],)})

    def test_a_long_argument_is_left_out(self):
        self.assertEqual(self.names("Vars"), ["Var(0)", "Var(1)"])


class Depth(ViewTest):
    def test_it_does_not_wait_for_a_large_network_beneath_a_priority(self):
        script = self.script(
            "external prioritise\nchannel tock\nchannel up, down : {0..19}\n"
            "Switch(i) = up.i -> down.i -> Switch(i)\n"
            "P = tock -> prioritise(||| i : {0..19} @ Switch(i), <{}, {tock}>)\n"
        )
        kinds = [state["kind"] for state in self.graph(script, "P", "--depth", "2")["states"]]
        self.assertEqual(kinds, ["ordinary"] * 2 + ["frontier"] * 20)


class Advice(ViewTest):
    def test_each_suggested_command_finishes(self):
        words = ("graph", DINERS, "Table(6, true)", "--max-states", "60")
        said = self.run_program(*words, status=3).stderr
        self.assertRegex(said, r"It has 12 components. The largest.*: Diner\(\d\) \(\d+ states\)")
        self.assertEqual(said.count("largest"), 1, said)
        commands = re.findall(r"^  symcsp (.*)  # (\d+) states?$", said, re.M)
        self.assertTrue(commands, said)
        for command, states in commands:
            self.assertEqual(len(self.graph(*shlex.split(command)[1:])["states"]), int(states))

    def test_a_picture_that_is_hard_to_read(self):
        script = self.script("channel c : Int\nN = 1\nP(n) = n < N & c!n -> P(n + 1)\n")
        words = ("graph", script, "P(0)", "--concrete", "--set", "N=130")
        said = self.run_program(*words, "-o", "big.svg").stderr
        self.assertRegex(said, r"(?s)too large to read.* 'P\(0\)' --set N=130  # 1 state")
        self.assertNotIn("too large", self.run_program(*words).stderr)
