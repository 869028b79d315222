"""Prints the benchmark's tables in Markdown: those of the topics named, or else all."""

import importlib
import os
import sys
from pathlib import Path


def print_table(rows: list[list[str]]) -> None:
    header, *body = rows
    for row in [header, ["---"] * len(header), *body]:
        print("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |")


def main() -> int:
    topics = sorted({path.stem for path in Path(__file__).parent.glob("*.py")} - {"run", "measure"})
    chosen = sys.argv[1:] or topics
    if not set(chosen) <= set(topics):
        print("usage: ./dev bench [TOPIC]...\ntopics:", *topics, file=sys.stderr)
        return 2
    for topic in chosen:
        module = importlib.import_module(topic)
        print(f"## {module.TITLE}\n", flush=True)
        print_table(module.run(os.environ["SYMCSP"]))
        print(flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
