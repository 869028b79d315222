"""The other random scripts, beneath `prioritise` or in a Timed section."""

import random
import re

import networks
import sharing
import tempting


def base(chance):
    return chance.choice([networks, networks, tempting, sharing]).script(chance.getrandbits(32))


def prioritised(seed):
    chance = random.Random(seed)
    source = base(chance).replace("SYSTEM(", "Plain(")
    first, second = chance.sample(["a", "b", "c"], 2)
    levels = chance.choice([
        f"{{}}, {{| {first} |}}",
        f"{{| {first} |}}, {{| {second} |}}",
        f"{{}}, {{| {first} |}}, {{| {second} |}}",
        "{}, Events",
    ])  # fmt: skip
    after = chance.choice(["", "", f" \\ {{| {second} |}}", f" [| {{| {first} |}} |] RUN({{| {first} |}})"])
    return f"external prioritise\n{source}SYSTEM(p) = prioritise(Plain(p), <{levels}>){after}\n"


def timed(seed):
    chance = random.Random(seed)
    source = base(chance).replace("SYSTEM(", "Plain(")
    channels = "".join(re.findall(r"^channel .*\n", source, flags=re.MULTILINE))
    definitions = re.sub(r"^channel .*\n", "", source, flags=re.MULTILINE)
    definitions = re.sub(
        r"\bSKIP\b", lambda _: chance.choice(["SKIP", "WAIT(1)", "WAIT(2)"]), definitions
    )
    slow = chance.choice(["0", "if event == a then 1 else 0", "if event == b then 2 else 0"])
    system = chance.choice(["timed_priority(Plain(p))"] * 3 + ["Plain(p)"])
    return (
        f"channel tock\n{channels}Duration(event) = {slow}\n"
        f"Timed(Duration) {{\n{definitions}SYSTEM(p) = {system}\n}}\n"
    )
