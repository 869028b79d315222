"""Random finite scripts over the data and the operators of the language. Each defines SYSTEM(p, q)."""

import random
import re

from rich_data import CONSTANTS, DECLARATIONS, FINITE, FORMS, NAMES

HOLE = re.compile(r"\[(=?)([a-zA-Z]+)(!?)((?: \w:\w*)*)\]")
STATE = ["int", "int", "int", "bool", "seq", "seq", "set", "set", "msg", "msg", "pair", "colour", "box", "port",
         "flag", "event"]
PARAMETERS = ["int", "int", "bool", "seq", "set", "msg", "pair", "colour"]

# [Next] follows an event, [Tail] may end in a recursion, and [Inner] must not.
PREFIXES = [
    "[event] -> [Next]", "a -> [Next]", "b -> [Next]", "h -> [Next]",
    "[port]![int!] -> [Next]", "c![int!] -> [Next]", "[port]?[x] -> [Next x:int]", "c?[x] -> [Next x:int]",
    "[port]?[x]:[set!] -> [Next x:int]", "[port]$[x] -> [Next x:int]", "g?[x] -> [Next x:int]",
    "g!([int!] - 1) -> [Next]", "[flag]?[x] -> [Next x:bool]", "[flag]![bool] -> [Next]",
    "e?[x]?[y] -> [Next x:int y:bool]", "e?[x]![bool x:int] -> [Next x:int]", "f?[x].true -> [Next x:int]",
    "e$[x]?[y] -> [Next x:int y:bool]", "e?[x]:[bits]?[y]:{[bool x:int]} -> [Next x:int y:bool]",
    "e?rest -> f!rest -> [Next]", "m?[x] -> [Next x:msg]", "m![msg] -> [Next]", "o![msg] -> [Next]",
    "m?Data.[x] -> [Next x:int]", "m.Data?[x]:[set!] -> [Next x:int]", "m?Tag.[x].[y] -> [Next x:bool y:int]",
    "m.Tag?[x]![bit x:bool] -> [Next x:bool]", "m?[x]:[msgs] -> [Next x:msg]", "plain?[x] -> [Next x:msg]",
    "plain.Data?[x] -> [Next x:int]", "box?[x]![bool x:box] -> [Next x:box]",
    "box?Full.Data.[x]?[y] -> [Next x:int y:bool]", "box.Full?[x]:[msgs]!true -> [Next x:msg]",
    "cell?[x]![bit x:colour] -> [Next x:colour]", "cell![colour]?_ -> [Next]", "pair?[x] -> [Next x:pair]",
    "pair?([x], [y]) -> [Next x:int y:bool]", "pair?(0, [x]) -> [Next x:bool]", "pair![pair] -> [Next]",
    "word?[x] -> [Next x:seq]", "word?(<[x]> ^ [y]) -> [Next x:int y:seq]", "word![seq!] -> [Next]",
    "bag?[x] -> [Next x:set]", "bag![bits] -> [Next]", "bag?{[x]} -> [Next x:int]",
    "not null([=seq]) & c!(head([=seq]) % 3) -> (let [x] = tail([=seq]) within [Next x:seq])",
    "([=int] >= 0 and [=int] < 3) & [port]![=int] -> [Next]", "[=int] != 0 & d!((4 / [=int]) % 3) -> [Next]",
    "carries([=msg]) & c!payload([=msg]) -> [Next]", "member([=msg], Plain) & plain![=msg] -> [Next]",
    "[] [x] : inter([events], {| a, b, c, d |}) @ [x] -> [Next x:event]",
]
CHOICES = [
    *["[Tail] [] [Tail]"] * 6, *["[bool] & [Tail]", "[Tail] |~| [Tail]", "if [bool] then [Tail] else [Tail]"] * 2,
    "([=bool] & [Tail]) [] (not [=bool] & [Tail])", "[] [x] : [set] @ [Tail x:int]",
    "[] [x] : [set], [bool x:int] @ [Tail x:int]", "[] Data.[x] : [msgs] @ [Tail x:int]",
    "not empty([=set]) & (|~| [x] : [=set] @ [Tail x:int])", "|~| [x] : {[msg], [msg]} @ [Tail x:msg]",
    "if empty([=set!]) then [Tail] else c$[x]:[=set!] -> [Next x:int]",
    "let [x] = [int x:] within [Tail x:int]", "let ([x], [y]) = [pair x: y:] within [Tail x:int y:bool]",
    "(\\ [x] @ [Tail x:seq])([seq])", "[Inner] ; [Tail]", "[Inner] ; [Tail]", "[Tail] [> [Tail]",
    "[Inner] /\\ [Tail]", "[Inner] [| [events] |> [Next]", "(; [x] : [seq!] @ [Inner x:int]) ; [Tail]",
    "let Loop([x]) = ([x] > 0 & [port x:int]![x] -> Loop([x] - 1)) [] [Tail x:int] within Loop([int!])",
]
NETWORKS = [
    *["[Inner] [| [events] |] [Inner]"] * 4, *["[Inner] ||| [Inner]", "[Inner] \\ [events]"] * 2,
    "([Inner] [| [=events] |] [Inner]) \\ [=events]", "[Inner] [ [events] || [events] ] [Inner]",
    "[Inner] [ c <-> d ] [Inner]", "[Inner] [ c <-> c, m <-> m ] [Inner]", "[Inner] [ [flag] <-> [flag] ] [Inner]",
    "[Inner] [ c.[x] <-> c.(([x] + [int x:]) % 3) | [x] <- [set!] ] [Inner]",
    "[Inner] [[ c <- d, d <- c ]]", "[Inner] [[ [port] <- [port], a <- b, a <- h ]]",
    "[Inner] [[ [event] <- [event], [flag] <- [flag] ]]", "[Inner] [[ c.[x] <- [event x:int] | [x] <- [set!] ]]",
    "[Inner] [[ m.Data <- c, e <- f, plain <- m ]]", "[Inner] [[ c <- m.Data, m <- o, m <- m ]]",
    "[Inner] [[ m.[x] <- [event x:msg] | [x] <- [msgs] ]]", "[Inner] [[ [x] <- a | [x] <- [events] ]]",
    "[Inner] [[ e.[x].[y] <- pair.([x], [y]) | [x] <- {0, 1}, [y] <- Bool, [bool x:int y:bool] ]]",
    "||| [x] : {0, 1} @ [Inner x:int]", "[| [events] |] [x] : {0, 1} @ [Inner x:int]",
    "|| [x] : {0, 1} @ [ [events x:int] ] [Inner x:int]", "[ c <-> d ] [x] : <0, 1> @ [Inner x:int]",
    "e?[x]!true -> (||| [y] : {0..[x]} @ [Inner x:int y:int])",
    "bag?[x] -> ([| [events x:set] |] [y] : [x] @ [Inner x:set y:int])",
    "RUN([events]) [| [events] |] [Inner]", "CHAOS([events]) [| [events] |] [Inner]",
]
WIRINGS = [
    "({} ||| {})", "({} [| {{| c |}} |] {})", "({} [| {{| a, d |}} |] {})", "({} [| {{| a, c, d |}} |] {})",
    "(({} [| {{| c, h |}} |] {}) \\ {{| c, h |}})", "(({} [| {{| d |}} |] {}) \\ {{| d |}})", "({} [ d <-> c ] {})",
    "({} [| {{| c, b |}} |] {} [[ c <- d, d <- c ]])", "({} [ {{| a, c, d.0, h |}} || {{| a, b, d, c.1 |}} ] {})",
]
# What is read from `wide` matters only by (x / 50) % 3, so INTEGERS can stand for all of Int.
INTEGERS = [*range(-1, 5), 50, 51, 100, 101]
WIDE_PREFIXES = [
    *["wide?[x] -> (let [y] = ([x] / 50) % 3 within [Next x: y:int])", "wide!(50 * [int!]) -> [Next]"] * 2,
    "wide?[x]:diff(Int, {50}) -> (([x] / 50) % 3 == [int! x:] & [Tail x:])",
    "[] [x] : Int @ ([x] / 50) % 3 == [int! x:] & wide![x] -> [Next x:]",
    "|~| [x] : Int @ let [y] = ([x] / 50) % 3 within c![y] -> [Next x: y:int]",
]
WIDE_WIRINGS = [
    "({} [| {{| wide |}} |] {})", "(({} [| {{| wide, a |}} |] {}) \\ {{| wide |}})", "({} [ wide <-> wide ] {})",
]
# Each input and each output of a script that is mostly data.
INPUTS = {"int": "g", "bool": "e.0", "seq": "word", "set": "bag", "msg": "m", "pair": "pair", "colour": "tint"}
OUTPUTS = [
    "c![int!] -> STOP", "d![int!] -> STOP", "word![seq!] -> STOP", "bag![bits] -> STOP", "o![msg] -> STOP",
    "f.1![bool] -> STOP", "c?[x]:[set!] -> ([bool x:int] & a -> STOP)", "[bool] & [bool] & a -> STOP",
    "[bool] & b -> ([bool] & a -> STOP)", "[bool] & h -> (if [bool] then a -> STOP else b -> STOP)",
    "([] [x] : [set] @ [bool x:int] & h -> c![int! x:int] -> STOP)",
]
# Updates that only their guards keep finite, so that the reduction needs invariants.
STEPS = {
    "int": [("@ < 3", "@ + 1"), ("@ > 0", "@ - 1"), ("@ >= 0 and @ < 2", "2 * @ + 1"), ("true", "@")],
    "bool": [("@", "false"), ("true", "not @")],
    "seq": [("#@ < 2", "@ ^ <1>"), ("@ != (<>)", "tail(@)"), ("null(@)", "<0>"), ("true", "@")],
    "set": [("card(@) < 2", "union(@, {card(@)})"), ("member(0, @)", "diff(@, {0})")],
}
CLAUSES = {
    "int": [("0", {}), ("1", {})],
    "bool": [("true", {})],
    "seq": [("<>", {}), ("<i> ^ j", {"i": "int", "j": "seq"}), ("j ^ <1>", {"j": "seq"})],
    "set": [("{}", {}), ("{i}", {"i": "int"})],
    "msg": [("Ack", {}), ("Data.i", {"i": "int"}), ("Tag.j.1", {"j": "bool"})],
    "box": [("Full.i", {"i": "msg"}), ("Full.Data.i", {"i": "int"})],
    "pair": [("(0, j)", {"j": "bool"}), ("(i, false)", {"i": "int"})],
    "colour": [("Red", {})],
}


class Writer:
    """Fills the holes of forms. Each script draws on a few forms only, so that its parts meet."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.prefixes = self.random.sample(PREFIXES, 7) + PREFIXES[1:2] + PREFIXES[5:8:2]
        self.wirings = WIRINGS
        self.names = NAMES[:3] + self.random.sample(NAMES[3:], 3)
        self.signatures, self.own, self.data_depths = {}, None, [0, 1, 1, 2]

    def fill(self, form, scope, depth, may_recur=False):
        names = dict(zip("xy", self.random.sample(self.names, 2)))
        outer = {name: kind for name, kind in scope.items() if name not in names.values()}
        repeated = {}

        def hole(match):
            same, kind, finite, bound = match.groups()
            if kind in names:
                return names[kind]
            if same and match[0] in repeated:
                return repeated[match[0]]
            inner = dict(outer if same and "let [x]" in form else scope)
            for variable, its_kind in (binding.split(":") for binding in bound.split()):
                inner[names[variable]] = its_kind
            if kind[0].isupper():
                return self.process(kind, inner, depth - 1, may_recur and kind != "Inner")
            data_depth = self.random.choice(self.data_depths) if form not in DATA_FORMS else depth - 1
            repeated[match[0]] = self.value(kind, inner, data_depth, finite)
            return repeated[match[0]]

        return f"({HOLE.sub(hole, form)})"

    def value(self, kind, scope, depth, finite=False):
        if kind in FINITE and (finite or kind not in FORMS):
            return self.fill(self.random.choice(FINITE[kind]), scope, depth + 1)
        variables = [name for name, its_kind in scope.items() if its_kind == kind]
        if depth <= 0 and variables and self.random.random() < 0.85:
            return self.random.choice(variables)
        present = set(scope.values())
        forms = [form for form in FORMS[kind] if any(f"{other}]" in form for other in present)]
        if depth < 0 or depth == 0 and (not forms or self.random.random() < 0.6):
            return self.random.choice(variables or CONSTANTS[kind])
        if self.random.random() < 0.1:
            parts = (self.value(its_kind, scope, depth - 1) for its_kind in ("bool", kind, kind))
            return "(if {} then {} else {})".format(*parts)
        forms = forms if forms and self.random.random() < 0.7 else FORMS[kind]
        return self.fill(self.random.choice(forms), scope, depth)

    def call(self, name, scope):
        arguments = (self.value(kind, scope, self.random.choice([0, 0, 1, 2]), True) for kind in self.signatures[name])
        return f"{name}({', '.join(arguments)})"

    def step(self, scope):
        guards, arguments = [], []
        for kind in self.signatures[self.own]:
            variables = [name for name, its_kind in scope.items() if its_kind == kind]
            guard, argument = self.random.choice(STEPS[kind]) if variables and kind in STEPS else ("true", "@")
            operand = self.random.choice(variables) if variables else self.value(kind, scope, 0, True)
            guards.append(guard.replace("@", operand))
            arguments.append(argument.replace("@", operand))
        event = self.fill(self.random.choice(["a", "b", "h", "c.[int!]", "d.[int!]"]), scope, 0)
        return f"({' and '.join(guards)} & {event} -> {self.own}({', '.join(arguments)}))"

    def process(self, place, scope, depth, may_recur):
        draw = self.random.random()
        others = [name for name in self.signatures if name != self.own]
        if place == "Next" and (depth <= 0 or draw < 0.4):
            if may_recur and self.own and self.random.random() < 0.85:
                return self.call(self.own, scope)
            if not self.own and self.random.random() < 0.7:
                return self.call(self.random.choice(others), scope)
            return self.random.choice(["SKIP", "SKIP", "SKIP", "STOP"])
        if others and draw < (0.1 if self.own else 0.75) and (place == "Inner" or depth <= 0):
            return self.call(self.random.choice(others), scope)
        if may_recur and self.own and 0.6 < draw < 0.9:
            return self.step(scope)
        if draw > 0.97:
            return self.random.choice(["SKIP", "SKIP", "SKIP", "STOP", "DIV"])
        if depth <= 0:
            return self.fill(self.random.choice(self.prefixes), scope, depth, may_recur)
        weights = [4, 5, 1] if self.own else [1, 2, 7]
        (forms,) = self.random.choices([self.prefixes, CHOICES, NETWORKS], weights)
        return self.fill(self.random.choice(forms), scope, depth, may_recur)

    def definitions(self, names, state):
        text = "".join(self.definition(name, state) for name in names)
        self.own = None
        return text

    def definition(self, name, state):
        kinds = self.random.choices(state, k=self.random.choice([1, 1, 2]))
        self.signatures[name], self.own = kinds, name
        variables = self.random.sample(self.names, len(kinds))
        clauses = [(variables, dict(zip(variables, kinds)))]
        if kinds[0] in CLAUSES and self.random.random() < 0.3:
            pattern, bound = self.random.choice(CLAUSES[kinds[0]])
            clauses.insert(0, ([pattern, *variables[1:]], bound | dict(zip(variables[1:], kinds[1:]))))
        bodies = ["[Tail] [] [Tail]", "[Tail] [] [Tail]", "[Tail]"]
        return "".join(f"{name}({', '.join(head)}) = {self.fill(self.random.choice(bodies), scope, 2, True)}\n"
                       for head, scope in clauses)

    def network(self, scope, size):
        if size == 1:
            return self.call(self.random.choice(list(self.signatures)), scope)
        left = self.random.randrange(1, size)
        return self.random.choice(self.wirings).format(self.network(scope, left), self.network(scope, size - left))

    def calculation(self, scope):
        self.data_depths = [1, 2, 2, 3]
        kinds = self.random.sample(list(INPUTS), 2)
        inputs = "".join(f"{INPUTS[kind]}?{name} -> " for kind, name in zip(kinds, "uv"))
        scope = dict(zip("uv", kinds)) | (scope if self.random.random() < 0.5 else {})
        return f"{inputs}({' [] '.join(self.fill(form, scope, 0) for form in self.random.sample(OUTPUTS, 4))})"


DATA_FORMS = {form for table in (FORMS, FINITE) for forms in table.values() for form in forms}
TYPE_NAMES = {"int": "Int", "bool": "Bool", "seq": "<Int>", "set": "{Int}", "msg": "Msg", "pair": "(Int, Bool)",
              "colour": "Colour"}


def script(seed):
    """The text, and some values for q."""
    writer = Writer(seed)
    text, kind = DECLARATIONS, writer.random.choice(PARAMETERS)
    if seed % 5 == 4:
        text = text.replace("Small = {0..2}", "Small = {0..(if K == 2 then 3 else 2)}")
    scope = {"p": "int", "q": kind}
    if seed % 3 == 0:
        body = writer.calculation(scope)
    elif seed % 3 == 1:
        text += writer.definitions("PQ", STATE)
        body = writer.process("Tail", scope, writer.random.choice([1, 1, 2]), False)
    else:
        writer.prefixes, writer.data_depths = [*PREFIXES[1:10], *writer.prefixes[:2], PREFIXES[-5]], [0, 0, 1]
        if seed % 2:
            text += "channel wide : Int\n"
            writer.prefixes, writer.wirings = writer.prefixes[::2] + WIDE_PREFIXES, WIRINGS[:4] + WIDE_WIRINGS
        text += writer.definitions("PQR", ["int", "int", "bool", "seq"])
        body = writer.network(scope, writer.random.choice([1, 2, 2, 3] if seed % 2 else [2, 3, 3, 4]))
    return f"{text}SYSTEM :: (Int, {TYPE_NAMES[kind]}) -> Proc\nSYSTEM(p, q) = {body}\n", CONSTANTS[kind][:4]
