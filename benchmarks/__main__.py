"""Runs the benchmarks and prints their table. Exits 1 if a target is missed."""

import argparse
import math
import os
import platform
import sys
import tempfile
import time
import traceback
from importlib import import_module

from benchmarks.figures import Figure

PARTS = (
    "rendering",
    "moves",
    "against_release",
    "pad",
    "load",
    "overload",
    "huge_boards",
    "review",
    "page",
    "pages",
    "watchers",
    "growth",
    "start",
    "tables",
    "exclusion",
    "tables_postgres",
    "memory",
    "mydata",
    "solver",
    "puzzles",
    "race",
    "doodle_daily",
    "stars",
    "kills",
    "announcements",
    "midnight",
    "fleet",
)
_VERDICTS = {True: "yes", False: "**no**", None: ""}
_SOAK = "soak"  # too long to run unless it is named


def main() -> int:
    names = ", ".join((*PARTS, _SOAK))
    parser = argparse.ArgumentParser(prog="run.py benchmark", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {names}; by default all but the last")
    parser.add_argument("--minutes", type=float, default=10, help="the length of the soak (default: %(default)s)")
    parser.add_argument("--kills", type=int, default=200, help="how often the bot is killed (default: %(default)s)")
    arguments = parser.parse_args()
    if unknown := [part for part in arguments.parts if part not in (*PARTS, _SOAK)]:
        parser.error(f"there is no benchmark called {unknown[0]}: choose from {names}")
    if not 0 < arguments.minutes < math.inf or arguments.kills < 1:
        parser.error("--minutes and --kills must be numbers above 0")
    options = {_SOAK: {"minutes": arguments.minutes}, "kills": {"kills": arguments.kills}}
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Work | Measured | Target | Met |\n|---|---|---|---|", flush=True)
    all_met = True
    for part in arguments.parts or PARTS:
        for figure in _measure(part, **options.get(part, {})):
            print(f"| {figure.work} | {figure.measured} | {figure.target} | {_VERDICTS[figure.met]} |", flush=True)
            all_met &= figure.met is not False
    return 0 if all_met else 1


def _measure(part: str, **options: float) -> list[Figure]:
    """Runs one part. One that fails is a missed target, and does not stop the others."""
    began = time.monotonic()
    try:
        return import_module(f"benchmarks.{part}").measure(**options)
    except Exception as error:
        traceback.print_exc()
        return [Figure(f"The part `{part}`", f"Failed with {type(error).__name__}", "It runs", met=False)]
    finally:
        print(f"{part} took {time.monotonic() - began:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    # The bots that are measured must not touch the user's own data folder.
    with tempfile.TemporaryDirectory() as data_folder:
        os.environ["XDG_DATA_HOME"] = os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = data_folder
        sys.exit(main())
