#!/usr/bin/env python3
"""Time planted and its peers on the same matrices, and print Markdown tables.

    python docs/benchmark/compare.py [peers] [nuclear] [scale]

Needs planted on the PATH, and numpy, cvxpy and scs. Times run from W in memory
to the answer. With no argument it prints all three tables.
"""
import os
import sys
import tempfile
import time
from statistics import geometric_mean

import numpy as np

import peers
from meter import header, metered, row, seconds

SEEDS = (1, 2, 3)
# n, observation rate, values of μ, peers
CASES = (
    (200, 0.8, (0.12, 0.27, 0.32, 0.52), (peers.admm, peers.scs)),
    (1000, 0.5, (0.17, 0.32), (peers.admm,)),
    (2000, 0.5, (0.32,), (peers.admm,)),
)
# n, and a μ at which about half the graphs are recovered at rate 0.5
THRESHOLDS = ((200, 0.46), (500, 0.27), (1000, 0.19), (2000, 0.13), (5000, 0.09))


def setting(n, obs, mu, seed):
    return f"--nodes {n} --clusters 4 --mu {mu} --nu 0.02 --obs {obs} --seed {seed}".split()


def planted(*args):
    """Run planted; return its JSON and, on Linux, its peak memory in MiB."""
    run = metered("planted", *args, "--json")
    return run.report, run.memory


def race(n, obs, mu, program, rivals):
    """Print one case, as geometric means over the seeds, and return each seed's speed-up."""
    ours, theirs, objectives, differences = [], {rival: [] for rival in rivals}, [], []
    for seed in SEEDS:
        with tempfile.TemporaryDirectory() as folder:
            path = os.path.join(folder, "W.csv")
            planted("sample", *setting(n, obs, mu, seed), "--weights-out", path)
            time.sleep(0.5)  # BLAS threads spin for a while after their last call
            solve = planted("solve", path, "--program", program)[0]["solve"]
            weights = np.loadtxt(path, delimiter=",")
        if solve["status"] != "optimal":
            sys.exit(f"n = {n}, μ = {mu}, seed {seed}: planted stopped at its limit")
        ours.append(solve["seconds"])
        objectives.append(solve["objective"])
        for rival in rivals:
            start = time.perf_counter()
            solution = rival(weights, program)
            theirs[rival].append(time.perf_counter() - start)
            differences.append(abs(solve["objective"] / np.vdot(weights, solution) - 1))
    ratios = [min(times) / own for own, *times in zip(ours, *theirs.values())]
    times = [seconds(geometric_mean(theirs[rival])) if rival in theirs else "–" for rival in (peers.admm, peers.scs)]
    row(n, mu, seconds(geometric_mean(ours)), *times, f"{geometric_mean(ratios):.3g}×", f"{min(ratios):.3g}×",
        f"{np.mean(objectives):.1f}", f"{max(differences):.1e}")
    return ratios


COLUMNS = ("n", "μ", "planted", "ADMM", "SCS", "Speed-up", "Worst seed", "Objective", "Differs by")


def against_peers():
    header(*COLUMNS)
    means = {n: geometric_mean(r for mu in mus for r in race(n, obs, mu, "psd", rivals)) for n, obs, mus, rivals in CASES}
    print("\nGeometric mean speed-up:", ", ".join(f"{mean:.0f}× at n = {n}" for n, mean in means.items()))


def nuclear():
    header(*COLUMNS)
    n, obs, mus, _ = CASES[0]
    for mu in mus:
        race(n, obs, mu, "nuclear", (peers.admm,))


def scale():
    header("n", "Easy (μ = 0.7)", "Memory", "Threshold μ", "Two threads", "One thread", "Steps", "Memory")
    for n, threshold in THRESHOLDS:
        cells = []
        for mu, threads in ((0.7, "2"), (threshold, "2"), (threshold, "1")):
            runs = [planted("run", *setting(n, 0.5, mu, seed), "--threads", threads) for seed in SEEDS]
            solves = [report["solve"] for report, _ in runs]
            cells.append((seconds(geometric_mean(s["seconds"] for s in solves)), round(geometric_mean(s["iterations"] for s in solves)),
                          f"{max(memory for _, memory in runs):.0f} MiB"))
        easy, two, one = cells
        row(n, easy[0], easy[2], threshold, two[0], one[0], two[1], two[2])


if __name__ == "__main__":
    tables = {"peers": against_peers, "nuclear": nuclear, "scale": scale}
    if not set(sys.argv[1:]) <= tables.keys():
        sys.exit(__doc__)
    for name in sys.argv[1:] or tables:
        tables[name]()
