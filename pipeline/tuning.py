"""Process-wide settings for a build. The user's own environment variables win."""

import gc
import os

from askschema.cores import usable_cores

MOST_THREADS = 8  # a batch of short questions has no work for more
COLLECTION_THRESHOLD = 200_000  # new objects; Python's default is 700 or 2,000


def tune_process() -> None:
    """Call it before torch is imported, since OpenMP reads its settings only once."""
    # A thread that spins while it waits takes the time from the one that it waits for, when the machine is busy.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    threads = min(usable_cores(), MOST_THREADS)
    if threads < (os.cpu_count() or 1):  # else torch takes one a physical core
        os.environ.setdefault("OMP_NUM_THREADS", str(threads))
    # Stages hold many small objects with no cycles, which the collector would walk again and again.
    gc.set_threshold(COLLECTION_THRESHOLD)
