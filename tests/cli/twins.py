"""Random networks in which some components have copies."""

import random
import re

import networks

# Small systems are searched as they are, so this adds states that change no verdict.
BALLAST = """channel ballast : {0..2}.{0..2}
Ballast(i) = ballast.i.0 -> ballast.i.1 -> ballast.i.2 -> SKIP
SYSTEM(p) = Small(p) ||| ((||| i : {0..2} @ Ballast(i)) \\ {| ballast |})
"""


def script(seed):
    """Defines SYSTEM(p), for p = 0 or 1."""
    chance = random.Random(seed)
    head, network = networks.script(chance.getrandbits(32)).split("Network(p) = ")
    starts = re.findall(r"\b[P-T]0\(.\)", network)
    for start in chance.sample(starts, chance.randint(1, 2)):
        parallel = chance.choice([" ||| ", " ||| ", " [| {a, signal.0} |] "])
        network = network.replace(start, "(" + parallel.join([start] * 2) + ")")
    return f"{head}Network(p) = {network}"
