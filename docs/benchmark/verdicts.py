#!/usr/bin/env python3
"""Compare planted's verdicts with the published ADMM's, graph by graph.

    python docs/benchmark/verdicts.py GRAPHS [setting flags]

Solves seeds 1 to GRAPHS, the graphs of a sweep, with the psd program.
Needs planted on the PATH, and numpy and cvxpy.
"""
import os
import sys
import tempfile

import numpy as np

import peers
from compare import planted


def verdicts(flags):
    """Return whether planted and ADMM each recover the graph."""
    with tempfile.TemporaryDirectory() as folder:
        weights_path, truth_path = os.path.join(folder, "W.csv"), os.path.join(folder, "truth.csv")
        planted("sample", *flags, "--weights-out", weights_path, "--truth-out", truth_path)
        weights = np.loadtxt(weights_path, delimiter=",")
        truth = np.loadtxt(truth_path, delimiter=",", skiprows=1, usecols=1)
    rounded = peers.admm(weights, "psd") > 0.5
    return planted("run", *flags)[0]["recovered"], np.array_equal(rounded, truth[:, None] == truth)


def main():
    if len(sys.argv) < 2 or not sys.argv[1].isdigit():
        sys.exit(__doc__)
    results = {seed: verdicts([*sys.argv[2:], "--seed", str(seed)]) for seed in range(1, int(sys.argv[1]) + 1)}
    for column, name in enumerate(("planted", "ADMM")):
        alone = [seed for seed, result in results.items() if result[column] and not result[1 - column]]
        print(f"{name} recovers {sum(result[column] for result in results.values())} of {len(results)}; alone on seeds {alone}")


if __name__ == "__main__":
    main()
