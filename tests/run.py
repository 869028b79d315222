"""Runs the given cmocka programs and the tests in tests/cli, on all cores, and prints the totals."""

import os
import re
import subprocess
import sys
import unittest
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

CLI_TESTS = Path(__file__).resolve().parent / "cli"
UNIT_TIMEOUT_SECONDS = 600


def run_unit_program(path):
    """Returns the counts of its tests, and what to print."""
    try:
        result = subprocess.run(
            [os.path.abspath(path)],
            env={**os.environ, "CMOCKA_MESSAGE_OUTPUT": "STDOUT"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            timeout=UNIT_TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return Counter(failed=1), f"FAILED {path}: timed out\n"
    # cmocka's summary repeats some names.
    marks = re.findall(r"\[ +(RUN|OK|SKIPPED) +\] ([^\d\n].*)", result.stdout)
    found = Counter(mark for mark, _ in marks)
    skipped = len({name for mark, name in marks if mark == "SKIPPED"})
    failed = max(found["RUN"] - found["OK"] - skipped, int(result.returncode != 0 or not marks))
    report = f"FAILED {path}: exit {result.returncode}\n{result.stdout}\n" if failed else ""
    return Counter(passed=found["OK"], skipped=skipped, failed=failed), report


def flatten(suite):
    for item in suite:
        yield from flatten(item) if isinstance(item, unittest.TestSuite) else [item]


def cli_classes():
    """A class is run as a whole, so that it is set up once."""
    classes = {}
    for test in flatten(unittest.TestLoader().discover(str(CLI_TESTS))):
        classes.setdefault(type(test), unittest.TestSuite()).addTest(test)
    return list(classes.values())


def run_cli_class(index):
    result = unittest.TestResult()
    suite = cli_classes()[index]
    names = {test.id() for test in suite}
    suite.run(result)
    problems = result.errors + result.failures
    problems += [(test, "passed, but was expected to fail") for test in result.unexpectedSuccesses]
    # A subtest counts towards the test that holds it.
    failed = {getattr(test, "test_case", test).id() for test, _ in problems}
    skipped = {getattr(test, "test_case", test).id() for test, _ in result.skipped} - failed
    skipped |= {test.id() for test, _ in result.expectedFailures}
    passed = result.testsRun - len(names & (failed | skipped))
    report = "".join(f"FAILED {test}\n{trace}\n" for test, trace in problems)
    return Counter(passed=passed, skipped=len(skipped), failed=len(failed)), report


def main(unit_programs):
    totals = Counter()
    class_count = len(cli_classes())
    with ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        jobs = [pool.submit(run_unit_program, path) for path in unit_programs]
        jobs += [pool.submit(run_cli_class, index) for index in range(class_count)]
        for job in jobs:
            counts, report = job.result()
            totals += counts
            print(report, end="", flush=True)
    print(f"{totals['skipped']} skipped")
    print(f"{totals['passed']} passed, {totals['failed']} failed")
    return 1 if totals["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
