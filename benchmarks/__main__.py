"""Time Warroom against its targets, and print the tables of docs/speed.md. Exits 1 if a target is missed."""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from benchmarks import cases, tables
from benchmarks.timing import Bench


async def run(bench, names):
    rows = []
    for name in names:
        print(f"Running {name}", file=sys.stderr)
        rows += [row async for row in cases.load(name).run(bench)]
    return rows


def main():
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="CASE", help=f"any of {', '.join(cases.names())}")
    parser.add_argument("--all", action="store_true", help="list all that was timed, and not just the worst ten")
    options = parser.parse_args()
    if unknown := set(options.names) - set(cases.names()):
        parser.error(f"there is no case called {min(unknown)}")
    # Not the system's temporary folder, which may be in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=".") as folder:
        bench = Bench(Path(folder).resolve())
        rows = asyncio.run(run(bench, options.names or cases.USUAL))
        floor = bench.floor.now(tries=1000)
    print(f"The floor is {floor * 1000:.3f} ms.\n\n{tables.targets(rows)}")
    if bench.timings:
        print(f"\n{tables.slowest(bench.timings, floor, None if options.all else 10)}")
    sys.exit(any(row.missed for row in rows))


if __name__ == "__main__":
    main()
