"""Time `planted cluster` against igraph's Leiden on a planted graph, and compare their accuracy.

    python clusters.py PLANTED [--nodes 200000 --edges 1600000 --blocks 40 --mixing 0.3 --runs 3]

planted is timed as a whole process: reading, choosing the number of clusters, testing against
chance, and writing. Leiden is timed alone, on modularity at its default of two passes, with the
graph already built. Needs numpy, scikit-learn and igraph.
"""
import argparse
import os
import random
import statistics
import subprocess
import tempfile
import time

import numpy as np


def draw(nodes, edges, blocks, mixing):
    """Equal blocks in a random order, with a share `mixing` of the edges laid without regard to them."""
    rng = np.random.default_rng(1)
    size = nodes // blocks
    nodes = size * blocks
    i, j = rng.integers(nodes, size=(2, edges))
    inside = rng.random(edges) >= mixing
    j[inside] = i[inside] // size * size + rng.integers(size, size=inside.sum())
    name = rng.permutation(nodes)
    i, j = name[i[i != j]], name[j[i != j]]
    pairs = rng.permutation(np.unique(np.minimum(i, j) * nodes + np.maximum(i, j)))
    truth = np.empty(nodes, int)
    truth[name] = np.arange(nodes) // size
    return np.c_[pairs // nodes, pairs % nodes], truth


def write(path, pairs):
    with open(path, "w") as file:
        file.write("source,target\n")
        for part in np.array_split(pairs, 100):
            file.write("".join(f"{i},{j}\n" for i, j in part.tolist()))


def run_planted(binary, graph, out, nodes):
    began = time.perf_counter()
    # GNU time measures the peak: a child of this process would inherit ours.
    usage = out + ".usage"
    command = ["/usr/bin/time", "-o", usage, "-f", "%U %S %M", binary, "cluster", graph, "--out", out]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    seconds = time.perf_counter() - began
    with open(usage) as file:
        user, system, kibibytes = map(float, file.read().split())
    rows = np.loadtxt(out, int, delimiter=",", skiprows=1)
    clusters = -1 - np.arange(nodes)
    clusters[rows[:, 0]] = rows[:, 1]
    return seconds, user + system, clusters, kibibytes / 2**20


def run_leiden(graph, seed):
    random.seed(seed)
    began, cpu = time.perf_counter(), time.process_time()
    clusters = graph.community_leiden("modularity").membership
    return time.perf_counter() - began, time.process_time() - cpu, clusters


def report(name, runs, truth):
    from sklearn.metrics import adjusted_rand_score
    seconds, cpu = (statistics.median(run[k] for run in runs) for k in (0, 1))
    ari = statistics.median(adjusted_rand_score(truth, run[2]) for run in runs)
    print(f"{name:8} {seconds:6.2f} s, {cpu:6.2f} s of CPU, ARI {ari:.4f}, {len(set(runs[0][2]))} clusters")
    return seconds, cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("planted")
    for flag, default in dict(nodes=200_000, edges=1_600_000, blocks=40, mixing=0.3, runs=3).items():
        parser.add_argument("--" + flag, type=type(default), default=default)
    parser.add_argument("--alone", action="store_true", help="leave Leiden out")
    parser.add_argument("--keep", metavar="FILE", help="write the graph here")
    args = parser.parse_args()
    pairs, truth = draw(args.nodes, args.edges, args.blocks, args.mixing)
    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as folder:
        path = args.keep or os.path.join(folder, "graph.csv")
        write(path, pairs)
        if not args.alone:
            import igraph
            graph = igraph.Graph(len(truth), pairs)
        for seed in range(args.runs):
            ours.append(run_planted(args.planted, path, os.path.join(folder, "out.csv"), len(truth)))
            if not args.alone:
                theirs.append(run_leiden(graph, seed))
    seconds, cpu = report("planted", ours, truth)
    print(f"peak memory {max(run[3] for run in ours):.2f} GiB")
    if theirs:
        leiden_seconds, leiden_cpu = report("Leiden", theirs, truth)
        print(f"ratio {seconds / leiden_seconds:.2f} in time, {cpu / leiden_cpu:.2f} in CPU")


if __name__ == "__main__":
    main()
