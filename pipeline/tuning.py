"""Process-wide settings for a build. The user's own environment variables win."""

import gc
import os
from pathlib import Path

from askschema.cores import usable_cores

MOST_THREADS = 8  # a batch of short questions has no work for more
BRIEF_SPIN = 3000  # a hundredth of OpenMP's default. Waking a thread that sleeps at once makes training 40% slower
COLLECTION_THRESHOLD = 200_000  # new objects; Python's default is 700 or 2,000


def tune_process() -> None:
    """Call it before torch is imported, since OpenMP reads its settings only once."""
    threads = min(usable_cores(), MOST_THREADS)
    # A thread that spins while it waits takes the time from the one that it waits for, when the machine is busy.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    if _idle_cores() >= threads:
        os.environ.setdefault("GOMP_SPINCOUNT", str(BRIEF_SPIN))
    if threads < (os.cpu_count() or 1):  # else torch takes one a physical core
        os.environ.setdefault("OMP_NUM_THREADS", str(threads))
    # Stages hold many small objects with no cycles, which the collector would walk again and again.
    gc.set_threshold(COLLECTION_THRESHOLD)


def _idle_cores() -> int:
    """Those that no other process is running on at this moment. Only Linux tells."""
    load = Path("/proc/loadavg")
    if not load.exists():
        return 0
    running = int(load.read_text("ascii").split()[3].partition("/")[0])
    return (os.cpu_count() or 1) - (running - 1)
