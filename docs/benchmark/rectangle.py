#!/usr/bin/env python3
"""Time the penalised program against the paper's ADMM on 200 × 300 rectangles, and print a Markdown table.

    env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE python docs/benchmark/rectangle.py

Needs planted on the PATH, and numpy. Both run on one thread, to a tolerance of 10⁻⁴, and are timed in
user CPU seconds. Both read the file. planted's time is its whole process, and the peer's leaves out Python's start.
The last line is from W in memory to the answer. There planted's time is by the clock, so it needs a quiet machine.
"""
import json
import os
import resource
import subprocess
import tempfile
from statistics import geometric_mean

os.environ["OPENBLAS_NUM_THREADS"] = "1"
import numpy as np

TOLERANCE = 1e-4
SEEDS = (1, 2, 3)
DEFAULT_ETA = round(600**0.5, 3)
# μ, ν and η: recovered, on the threshold, lost to the penalty, and two lower penalties
CASES = ((0.7, 0.1, DEFAULT_ETA), (0.5, 0.1, DEFAULT_ETA), (0.32, 0.02, DEFAULT_ETA), (0.4, 0.1, DEFAULT_ETA), (0.4, 0.1, 14), (0.2, 0.02, 14))


def admm(weights, eta):
    """The published algorithm: one LAPACK singular value decomposition a step. It returns the objective."""
    size = np.linalg.norm
    boxed, multiplier, penalty = np.zeros_like(weights), np.zeros_like(weights), 1.0
    for _ in range(5000):
        left, values, right = np.linalg.svd(boxed - multiplier + weights / penalty, full_matrices=False)
        values = values[values > eta / penalty] - eta / penalty
        shrunk = (left[:, :values.size] * values) @ right[:values.size]

        update = (shrunk + multiplier).clip(0, 1)
        mismatch = shrunk - update
        apart, moved = size(mismatch), size(update - boxed)
        boxed = update
        multiplier += mismatch
        if apart <= TOLERANCE * max(size(shrunk), size(boxed), 1) and moved <= TOLERANCE * size(multiplier):
            break
        # Keep the two residuals within a factor of ten of each other.
        dual = penalty * moved
        change = 2.0 if apart > 10 * dual else 0.5 if dual > 10 * apart else 1.0
        penalty *= change
        multiplier /= change
    return np.vdot(weights, shrunk) - eta * values.sum()


def timed(who, work):
    before = resource.getrusage(who).ru_utime
    result = work()
    return result, max(resource.getrusage(who).ru_utime - before, 1e-3)


def planted(line):
    return json.loads(subprocess.run(["planted", *line.split(), "--json"], check=True, capture_output=True).stdout)


def race(mu, nu, eta, path):
    """Print one case, as geometric means over the seeds, and return each seed's speed-ups with and without the reading."""
    ours, theirs, differences, in_memory = [], [], [], []
    for seed in SEEDS:
        planted(f"sample -n 200 --column-sizes 75,75,75,75 --mu {mu} --nu {nu} --seed {seed} --weights-out {path}")
        report, own = timed(resource.RUSAGE_CHILDREN, lambda: planted(f"solve {path} --program penalised --eta {eta} --threads 1"))
        assert report["solve"]["status"] == "optimal"
        weights, reading = timed(resource.RUSAGE_SELF, lambda: np.loadtxt(path, delimiter=","))
        objective, solving = timed(resource.RUSAGE_SELF, lambda: admm(weights, eta))
        in_memory.append(solving / report["solve"]["seconds"])
        ours.append(own)
        theirs.append(reading + solving)
        differences.append(abs(report["solve"]["objective"] - objective) / max(abs(objective), 1))
    ratios = [other / own for own, other in zip(ours, theirs)]
    print(f"| {mu} | {nu} | {eta:.3g} | {1000 * geometric_mean(ours):.0f} ms | {1000 * geometric_mean(theirs):.0f} ms "
          f"| {geometric_mean(ratios):.1f}× | {min(ratios):.1f}× | {max(differences):.0e} |", flush=True)
    return zip(ratios, in_memory)


if __name__ == "__main__":
    print("| μ | ν | η | planted | ADMM | Speed-up | Worst seed | Objectives differ by |\n" + "|--:" * 8 + "|")
    with tempfile.TemporaryDirectory() as folder:
        whole, alone = zip(*(pair for case in CASES for pair in race(*case, os.path.join(folder, "W.csv"))))
    print(f"\nGeometric mean speed-up: {geometric_mean(whole):.1f}×")
    print(f"From W in memory: {geometric_mean(alone):.1f}×, and {min(alone):.1f}× at worst")
