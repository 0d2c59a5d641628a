"""What the benchmarks share: running a program under a meter, and printing Markdown tables."""
import json
import subprocess
import sys
from typing import NamedTuple

# A child starts with its parent's peak memory, so a small process stands in between.
METER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print("\\n", time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(bool(status))
"""


class Run(NamedTuple):
    report: dict
    seconds: float  # of the whole process
    cpu: float
    memory: float  # the peak in MiB, on Linux


def metered(*command):
    """Run a command that prints one JSON object."""
    child = subprocess.run([sys.executable, "-S", "-c", METER, *map(str, command)], capture_output=True, text=True)
    if child.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed: {child.stderr}")
    report, figures = child.stdout.rstrip().rsplit("\n", 1)
    return Run(json.loads(report), *map(float, figures.split()))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells):
    print()
    row(*cells)
    row(*["--:"] * len(cells))


def seconds(value):
    return f"{1000 * value:.3g} ms" if value < 0.9995 else f"{value:.3g} s"
