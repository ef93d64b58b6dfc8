"""Runs the benchmarks and prints their table. Exits 1 if a target is missed."""

import argparse
import os
import platform
import sys
from importlib import import_module

PARTS = (
    "rendering",
    "moves",
    "pad",
    "load",
    "overload",
    "review",
    "growth",
    "memory",
    "solver",
    "doodle_daily",
    "kills",
    "fleet",
)
_VERDICTS = {True: "yes", False: "**no**", None: ""}


def main() -> int:
    parser = argparse.ArgumentParser(prog="run.py benchmark", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parts = parser.parse_args().parts or PARTS
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"there is no benchmark called {unknown[0]}: choose from {', '.join(PARTS)}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Work | Measured | Target | Met |\n|---|---|---|---|", flush=True)
    all_met = True
    for part in parts:
        for figure in import_module(f"benchmarks.{part}").measure():
            print(f"| {figure.work} | {figure.measured} | {figure.target} | {_VERDICTS[figure.met]} |", flush=True)
            all_met &= figure.met is not False
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
