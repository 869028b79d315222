"""Random well-typed expressions that never fail. A scope maps each variable to its type."""

DECLARATIONS = """\
K = 1
nametype Small = {0..2}
datatype Colour = Red | Green | Blue
datatype Msg = Ack | Data.Small | Tag.Bool.{0, 1}
datatype Box = Empty | Full.Msg
subtype Plain = Ack | Data.{0, 1}
nametype Pair = ({0, 1}, Bool)
nametype Cell = Colour.{0, 1}
Words = {<>, <0>, <1>, <0, 0>, <0, 1>, <1, 0>, <1, 1>}
channel a, b, h
channel c, d : Small
channel e, f : {0, 1}.Bool
channel g : { -1..1}
channel m, o : Msg
channel plain : Plain
channel box : Box.Bool
channel cell : Cell
channel tint : Colour
channel pair : Pair
channel word : Words
channel bag : Set({0, 1})
clamp(n) = if n < 0 then 0 else if n > 2 then 2 else n
cut(<>) = <>
cut(<x>) = <x % 2>
cut(<x, y> ^ _) = <x % 2, y % 2>
total(<>) = 0
total(<x> ^ s) = x + total(s)
last(_ ^ <x>) = x + 0
reverse(s) = if null(s) then <> else reverse(tail(s)) ^ <head(s) + 0>
each(op, s) = <op(x) | x <- s>
twice(op)(x) = op(op(x))
weight(Ack) = 0
weight(Data.0) = 5
weight(Data.n) = n
weight(Tag.true.n) = -n
weight(Tag._._) = 2
carries(Data._) = true
carries(_) = false
payload(Data.n) = n
opened(Empty) = Ack
opened(Full.x) = x
deep(Full.Data.n) = n
deep(Full.Tag.x.n) = if x then n else 1 - n
deep(_) = -1
next(Red) = Green
next(Green) = Blue
next(_) = Red
table(0, _) = 1
table(_, true) = 2
table(-1, false) = 0
table(n, _) = n - 1
left((x, _)) = x + 0
right((_, y)) = y and true
only({}) = -1
only({x}) = x
only(s) = card(s)
both(s @@ (<x> ^ _)) = x + #s
both(_) = 0
"""

# The later ones are names that a sequential script may want for itself.
NAMES = ["x", "y", "s", "x2", "first", "second", "S1", "SEQ", "internal", "from_Data", "is_Data", "AllEvents",
         "Words", "length", "n"]

# In a form, [type] is an expression and [type!] is one within the type's finite part.
# [type x:t y:u] has new variables in scope, and [x] names one. [=type] is the same text each time.
FORMS = {
    "int": [
        "[int] + [int]", "[int] - [int]", "[int] * [int]", "-[int]", "[int] + 1", "[int] - 1", "2 * [int]",
        "[int] / 2", "[int] % 3", "[int] % 2", "[int] / (-2)", "[int] % (-3)", "clamp([int])",
        "if [=int] == 0 then [int] else [int] / [=int]", "if [=int] != 0 then [int] % [=int] else [int]",
        "#[seq]", "card([set])", "total([seq])", "both([seq])", "only([set])",
        "if null([=seq]) then [int] else head([=seq])", "if #[=seq] > 0 then last([=seq]) else [int]",
        "if #[=seq] >= 2 then head(tail([=seq])) else [int]",
        "weight([msg])", "deep([box])", "if carries([=msg]) then payload([=msg]) else [int]",
        "table([int], [bool])", "left([pair])", "(\\ [x] @ [int x:int])([int])",
        "twice(\\ [x] @ [int x:int])([int])", "let ([x], [y]) = [pair x: y:] within [int x:int y:bool]",
        "let op(0) = [int]\n  op([x]) = [int x:int] within op([int])", "card({[int x:int] | [x] <- [set]})",
    ],
    "bool": [
        "[int] == [int]", "[int] != [int]", "[int] < [int]", "[int] <= [int]", "[int] > [int]", "[int] >= [int]",
        "[int] == 0", "[int] > 0", "[int] < 2", "not [bool]", "[bool] and [bool]", "[bool] or [bool]",
        "[bool] == [bool]", "[msg] == [msg]", "[msg] != [msg]", "[box] == [box]", "[colour] == [colour]",
        "[pair] == [pair]", "[seq] == [seq]", "[seq] != [seq]", "[seq] <= [seq]", "[seq] < [seq]",
        "[set] == [set]", "[set] <= [set]", "[set] < [set]", "[set] >= [set]", "([int], [int]) < ([int], [int])",
        "member([int], [set])", "elem([int], [seq])", "null([seq])", "empty([set])", "carries([msg])",
        "member([msg], Plain)", "member([msg], {| Tag |})", "member([event], [events])", "[event] == [event]",
        "right([pair])", "not null([=seq]) and head([=seq]) == [int]", "[=int] == 0 or [int] / [=int] > 0",
        "carries([=msg]) and payload([=msg]) > [int]",
    ],
    "colour": ["next([colour])", "twice(next)([colour])"],
    "msg": ["Data.[int!]", "Tag.[bool].[bit]", "opened([box])"],
    "box": ["Full.[msg]", "Full.Data.[int!]"],
    "pair": ["([bit], [bool])", "let ([x], [y]) = [pair x: y:] within (1 - [x], not [y])"],
    "seq": [
        "<[int]>", "<[int], [int]>", "[seq] ^ [seq]", "[seq] ^ <[int]>", "<[int]> ^ [seq]", "reverse([seq])",
        "if null([=seq]) then [seq] else tail([=seq])", "<[int x:int] | [x] <- [seq]>",
        "<[x] | [x] <- [seq], [bool x:int]>", "<[int!]..[int!]>", "each(\\ [x] @ [int x:int], [seq])",
        "concat(<[seq], [seq]>)", "concat(<[seq x:int] | [x] <- [seq]>)", "<[x] | Data.[x] <- <[msg], [msg]> >",
    ],
    "set": [
        "{[int]}", "{[int], [int]}", "{[int!]..[int!]}", "union([set], [set])", "inter([set], [set])",
        "diff([set], [set])", "union([set], {[int]})", "diff([set], {[int]})", "set([seq])",
        "{[int x:int] | [x] <- [set]}", "{[x] | [x] <- [set], [bool x:int]}",
        "{[int x:int y:int] | [x] <- [set], [y] <- [set x:int]}", "Union({[set x:int] | [x] <- [set]})",
        "Inter({[set], [set]})", "{[x] | Data.[x] <- [msgs]}", "{[x] | ([x], true) <- {[pair], [pair]}}",
    ],
    "msgs": ["{[msg], [msg]}", "{Data.[x] | [x] <- [set!]}", "diff(Plain, {[msg]})", "{| Tag.[bool] |}",
             "{[x] | [x] <- Msg, [bool x:msg]}"],
    "port": ["if [bool] then c else d"],
    "flag": ["e.[bit]", "f.[bit]", "box.[box]"],
    "event": ["[port].[int!]", "[flag].[bool]", "m.[msg]", "cell.[colour].[bit]", "pair.[pair]"],
    "events": [
        "{[event]}", "{[event], [event]}", "{| [port] |}", "{| [flag], a |}", "{| [port], [flag] |}",
        "union([events], [events])", "diff([events], [events])", "inter([events], [events])",
        "diff(Events, [events])", "{[port x:int].[x] | [x] <- [set!]}", "{| e.[x] | [x] <- [bits] |}",
        "{m.[x] | [x] <- [msgs]}", "{| m.Tag.[bool], [port] |}", "{| cell.[colour], h |}",
    ],
}
CONSTANTS = {
    "int": ["0", "1", "2", "(-1)", "3", "K"],
    "bool": ["true", "false"],
    "colour": ["Red", "Green", "Blue"],
    "msg": ["Ack", "(Data.0)", "(Data.2)", "(Tag.true.1)", "(Tag.false.0)"],
    "box": ["Empty", "(Full.Ack)", "(Full.Data.1)", "(Full.Tag.false.1)"],
    "pair": ["(0, true)", "(1, false)", "(1, true)"],
    "seq": ["(<>)", "(<0>)", "(<1, 0>)", "(<1, 1>)"],
    "set": ["{}", "{0}", "{1, 2}", "{0..2}"],
    "msgs": ["Plain", "{| Data |}", "{Ack}"],
    "port": ["c", "d"],
    "flag": ["(e.0)", "(e.1)", "(f.1)", "(box.Empty)"],
    "event": ["a", "b", "h", "(c.0)", "(d.1)", "(m.Ack)"],
    "events": ["{a}", "{a, b}", "{| c |}", "{| c, h |}", "{| d, e |}", "{| m |}", "{| m.Data, c, d |}",
               "{| box.Full, pair, word, bag, g |}", "{| a, b, c, d, e, m |}", "Events"],
}
FINITE = {
    "int": ["[int] % 3", "clamp([int])"],
    "bit": ["[int] % 2", "if [bool] then 1 else 0"],
    "seq": ["cut([seq])"],
    "set": ["inter([set], {0..2})", "{[x] % 3 | [x] <- [set]}"],
    "bits": ["inter([set], {0, 1})"],
}
