#!/usr/bin/env python3
"""Time whole processes against an older build, in turn, and print Markdown tables.

    python docs/benchmark/worst.py OLDER_PLANTED [worst] [usual] [crowded]

Needs planted on the PATH. Each time is the median of five runs.
"""
import os
import subprocess
import sys
import tempfile
from statistics import median

from meter import header, metered, row, seconds

REPEATS = 5
WORST = (
    "run -n 1000 -r 4 --mu 0.07 --nu 0.02 --obs 0.5",
    "run -n 1000 -r 2 --mu 0.005 --nu 0.001 --obs 1",
    "run -n 1000 -r 4 --mu 0.17 --nu 0.02 --obs 0.5 --weights uniform",
    "run -n 500 --mu 0.4 --program nuclear",
    "run -n 500 --program nuclear",
    "solve W.csv",
)
USUAL = tuple(f"run -n {n} -r 4 --mu {mu} --nu 0.02 --obs 0.5" for n, mu in (
    (200, 0.12), (200, 0.46), (200, 0.7), (500, 0.27), (1000, 0.19), (1000, 0.7), (2000, 0.13), (2000, 0.7), (5000, 0.09), (5000, 0.7)))


def against(older, lines):
    header("Command", "Older", "Now", "Speed-up", "Of the solve alone", "Objective differs by")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        metered("planted", "sample", "-n", 1000, "--weights-out", "W.csv", "--json")
        for line in lines:
            runs = [[metered(program, *line.split(), "--json") for program in (older, "planted")] for _ in range(REPEATS)]
            before, now = (median(pair[k].seconds for pair in runs) for k in (0, 1))
            solve_before, solve_now = (median(pair[k].report["solve"]["seconds"] for pair in runs) for k in (0, 1))
            old, new = (run.report["solve"] for run in runs[0])
            if old["status"] != new["status"]:
                sys.exit(f"{line}: {old['status']}, but now {new['status']}")
            row(f"`{line}`", seconds(before), seconds(now), f"{before / now:.2f}×", f"{solve_before / solve_now:.2f}×",
                f"{abs(new['objective'] / old['objective'] - 1):.0e}")


def crowded(older):
    """Beside a busy loop on every core, how much more processor time does a solve take than on one thread?"""
    header("GOMAXPROCS", "Older", "Now")
    line = "run -n 1000 -r 4 --mu 0.12 --nu 0.02 --obs 0.5 --json".split()
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(os.cpu_count())]
    try:
        for threads in (2, 64):
            def cpu(program, count):
                return median(metered("env", f"GOMAXPROCS={count}", program, *line).cpu for _ in range(5))
            row(threads, *(f"{cpu(program, threads) / cpu(program, 1) - 1:.0%}" for program in (older, "planted")))
    finally:
        for loop in loops:
            loop.kill()


if __name__ == "__main__":
    tables = {"worst": lambda older: against(older, WORST), "usual": lambda older: against(older, USUAL), "crowded": crowded}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= tables.keys():
        sys.exit(__doc__)
    older_build = os.path.abspath(sys.argv[1])
    for name in sys.argv[2:] or tables:
        tables[name](older_build)
