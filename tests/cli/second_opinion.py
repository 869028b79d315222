"""Compares symcsp with the reference checker on the scripts of rich.py.

`python3 second_opinion.py seq|check FROM TO` names each seed that fails, and
`python3 second_opinion.py SEED` prints a script.
"""

import importlib
import json
import random
import re
import sys
import tempfile
from pathlib import Path

import rich
from support import REFCHECK, symcsp

SMALL, LARGE = 400, 20000
NO_ANSWER = 3
NEEDS_A_VALUE = re.compile("error: .*needs a value, since it decides|depends on a parameter; give that a value")
DATATYPE = re.compile("^datatype .*", re.MULTILINE)
WAYS = [[], ["--symbolic"], ["--symbolic"], ["--symbolic"], ["--no-reduce"], ["--minimise"]]
VIEWS = [("--hide", "c,a"), ("--hide", "m.Data,e.0,h,b"), ("--focus", "d,a,m"), ("--focus", "c.1,b")]
ENGINES = ["auto", "explicit", "symbolic", "flow", "slice"]
CLAIMS = [
    "{0} :[deadlock free [F]]", "{0} :[deadlock free]", "{0} :[divergence free]", "{0} :[deterministic [F]]",
    "{0} \\ {{| a, c, m |}} :[divergence free]", "{0} ; RUN({{a}}) :[deterministic]",
    "{0} [T= {1}", "{0} [F= {1}", "{1} [FD= {0}", "{0} |~| {1} [FD= {0}", "{0} [F= {0} ; SKIP",
    "RUN(diff(Events, {{c.1, d.2}})) /\\ SKIP [T= {0}", "RUN(diff(Events, {{| b, m.Data, e.1 |}})) /\\ SKIP [T= {0}",
    "(c?x -> RUN({{| c, a |}}) [] a -> SKIP) /\\ SKIP [T= {0} \\ diff(Events, {{| c, a |}})",
    "{0} [| {{| c, d |}} |] RUN({{c.0, c.1, d.1}}) :[deadlock free [F]]",
]
# Claims that the reference checker lacks, each with a refinement that says the same.
RESTATED = {
    '{0} :[never]: ".* [c.1] [a]"':
        "let N = c.1 -> M [] a -> N [] SKIP  M = c.1 -> M [] SKIP within N [T= {0} \\ diff(Events, {{c.1, a}})",
    '{0} :[always]: "([c] [d, a])*"':
        "let N = SKIP [] c?_ -> (SKIP [] d?_ -> N [] a -> N) within N [T= {0} \\ diff(Events, {{| c, d, a |}})",
    '{0} |= LTL: "G not [c.2, m.Data]"': "SKIP [T= {0} \\ diff(Events, {{| c.2, m.Data |}})",
    '{0} |= LTL: "F [a, c]"': "b -> DIV [FD= (({0} ; STOP) \\ diff(Events, {{| a, c |}})) [[x <- b | x <- Events]]",
    '{0} |= LTL: "G F [a, c, d]"':
        "RUN({{b}}) [FD= (({0} ; STOP) \\ diff(Events, {{| a, c, d |}})) [[x <- b | x <- Events]]",
    "{0} :[invariant]: count({{| c |}}) <= 2": "(c?_ -> c?_ -> STOP) /\\ SKIP [T= {0} \\ diff(Events, {{| c |}})",
    "{0} :[has trace [T]]: <c.0, a>": "{0} [T= c.0 -> a -> STOP",
}
CLAIMS += RESTATED


class Disagreement(AssertionError):
    pass


class NoOpinion(Exception):
    """The script is too large for one of the two."""


def said(result):
    return f"{result['verdict']} {result.get('reason', '')}"


class Reference:
    """The reference checker, run in this process."""

    def __init__(self):
        if str(REFCHECK.parent) not in sys.path:
            sys.path.append(str(REFCHECK.parent))
        sys.setrecursionlimit(10000)
        self.checks, self.evaluate, self.syntax, self.values, semantics = map(
            importlib.import_module, ["checks", "evaluate", "syntax", "values", "semantics"])
        semantics.INTERNED.clear()
        self.checks.DIVERGES.clear()

    def ask(self, question, most_states=LARGE):
        self.checks.most_states = most_states
        try:
            return question(self.checks)
        except self.syntax.Unsupported as error:
            raise (NoOpinion if "more than" in str(error) else Disagreement)(error) from error
        except self.values.ScriptError as error:
            raise Disagreement(f"the reference checker meets an error: {error}") from error

    def load(self, path):
        return self.ask(lambda _: self.evaluate.Script(path, rich.INTEGERS))

    def holds(self, script, claim):
        _, _, *parts = self.syntax.Parser(f"assert {claim}").declaration()[0].kids
        return self.ask(lambda checks: checks.verdict(script, *parts)) is None


class Trial:
    def __init__(self, folder, seed, text=None):
        self.folder, self.random, self.reference = Path(folder), random.Random(seed), Reference()
        self.text, values = rich.script(seed)
        self.text = text or self.text
        self.instances = [(p, self.random.choice(values), k) for p, k in [("0", 1), ("1", 0), ("2", 1), ("(-1)", 2)]]
        self.path = self.write("source.csp", self.text)
        self.sources = {}
        for p, q, k in self.instances:
            self.reference.ask(lambda checks: checks.size(self.source(k).process(f"SYSTEM({p}, {q})")), SMALL)

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def source(self, k):
        if k not in self.sources:
            self.sources[k] = self.reference.load(self.write("instance.csp", self.text.replace("K = 1", f"K = {k}", 1)))
        return self.sources[k]

    def run(self, *arguments, allowed=(0,)):
        result = symcsp(*arguments)
        if "internal error" not in result.stdout + result.stderr:
            if result.returncode in allowed:
                return result.stdout
            if result.returncode == NO_ANSWER or NEEDS_A_VALUE.search(result.stderr):
                raise NoOpinion(result.stderr)
        raise Disagreement(f"{arguments[0]} {arguments[2:]}: exit {result.returncode}: {result.stderr}{result.stdout}")

    def seq(self, *limits):
        for way in self.random.sample(WAYS, 3):
            options, hidden = way, "{}"
            if self.random.random() < 0.4:
                option, events = self.random.choice(VIEWS)
                options = [*way, option, events]
                hidden = f"{{| {events} |}}" if option == "--hide" else f"diff(Events, {{| {events} |}})"
            if way in ([], ["--minimise"]) or self.random.random() < 0.2:
                p, q, k = self.random.choice(self.instances)
                process, options, calls = f"SYSTEM({p}, {q})", [*options, "--set", f"K={k}"], {"SEQ": (p, q, k)}
            elif self.random.random() < 0.5:
                process, options = "SYSTEM(p, q)", [*options, "--param", "K"]
                calls = {f"SEQ({p}, {q}, {k})": (p, q, k) for p, q, k in self.instances}
            else:
                process, calls = "SYSTEM(p, q)", {f"SEQ({p}, {q})": (p, q, 1) for p, q, _ in self.instances}
            self.compare_script([process, *options, "--max-states", "2000", *limits], hidden, calls)

    def compare_script(self, arguments, hidden, calls):
        text = self.run("seq", self.path, *arguments)
        path = self.write("sequential.csp", text)
        try:
            self.run("typecheck", path)
            sequential = self.reference.load(path)
            for call, (p, q, k) in calls.items():
                constructor = re.match(r"\(?([A-Z]\w*)", q)
                if constructor and not re.search(rf"[=|] {constructor[1]}\b", "".join(DATATYPE.findall(text))):
                    call = call.replace(q, "0")  # The script has no use for q, nor for its datatype.
                difference = self.reference.ask(lambda checks: checks.differ(
                    self.source(k).process(f"SYSTEM({p}, {q}) \\ {hidden}"), sequential.process(call)))
                if difference:
                    raise Disagreement(f"{call}: {difference}")
        except Disagreement as error:
            raise Disagreement(f"seq {arguments}: {error}") from error

    def verdicts(self, claims, *options):
        asserted = [word for claim in claims for word in ("--assert", claim)]
        output = self.run("check", self.path, "--format=json", "--threads=1", *options, *asserted, allowed=range(4))
        return zip(claims, json.loads(output)["results"], strict=True)

    def expected(self, form, operands, k):
        return "pass" if self.reference.holds(self.source(k), RESTATED.get(form, form).format(*operands)) else "fail"

    def check(self, *limits):
        self.check_instances(limits)
        self.check_parameters(limits)

    def check_instances(self, limits):
        systems = [f"SYSTEM({p}, {q})" for p, q, _ in self.instances]
        cases = [(form, self.random.sample(systems, 2)) for form in self.random.sample(CLAIMS, 5)]
        expected = {form.format(*operands): self.expected(form, operands, 1) for form, operands in cases}
        is_infinite = "channel wide" in self.text
        for engine in ENGINES:
            for claim, result in self.verdicts(list(expected), "--engine", engine, *limits):
                may_be_unknown = engine != "auto" or is_infinite or "limit" in result.get("reason", "")
                undecided = result["verdict"] == "unknown" and may_be_unknown
                if result["verdict"] != expected[claim] and not undecided:
                    raise Disagreement(f"{engine}: {claim}: {said(result)}")

    def check_parameters(self, limits):
        """A pass must hold at each instance, and a failure at the values that it names."""
        forms = {form.format("SYSTEM(p, q)", "SYSTEM(p + 1, q)"): form for form in self.random.sample(CLAIMS, 2)}
        options = ["--engine", self.random.choice(["auto", "symbolic"]), *self.random.choice([[], ["--param", "K"]])]
        for claim, result in self.verdicts(list(forms), *options, *limits):
            instances = [(p, q, k if "K" in options else 1) for p, q, k in self.instances]
            if result["verdict"] == "fail":
                found = result["counterexample"]["parameters"]
                instances = [(f"({found['p']})", f"({found['q']})", found.get("K", 1))]
            if result["verdict"] == "unknown":
                continue
            for p, q, k in instances:
                if result["verdict"] != self.expected(forms[claim], [f"SYSTEM({p}, {q})", f"SYSTEM({p} + 1, {q})"], k):
                    raise Disagreement(f"{options}: {claim} at {p, q, k}: {said(result)}")


def agrees(folder, verb, seed, *limits):
    """False if there is no opinion. Raises Disagreement."""
    try:
        getattr(Trial(folder, seed), verb)(*limits)
    except NoOpinion:
        return False
    return True


def main(verb, first=None, last=None):
    if first is None:
        print(rich.script(int(verb))[0], end="")
        return 0
    outcomes = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(int(first), int(last)):
            try:
                outcomes.append(agrees(folder, verb, seed, "--timeout", "3"))
            except Disagreement as error:
                outcomes.append(None)
                print(f"{seed}: {str(error)[:600]}", flush=True)
    print(f"{outcomes.count(True)} passed, {outcomes.count(None)} failed, {outcomes.count(False)} too large")
    return int(None in outcomes)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
