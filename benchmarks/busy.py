"""Training on a quiet machine, and beside a busy process on every core, where its fair share is half."""

import argparse
import multiprocessing
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from askschema.cores import usable_cores
from benchmarks.stages import cost_of
from pipeline.synthesis.examples import COMMON_NAMES, read_examples, write_examples
from pipeline.training.__main__ import FILES

EXAMPLES = 6000
THREADS = {
    "One thread": ("OMP_NUM_THREADS=1",),
    "All threads": (),
    "All, spinning as OpenMP does by default": ("GOMP_SPINCOUNT=300000",),
}


def spin() -> None:
    while True:
        pass


@contextmanager
def busy(processes: int) -> Iterator[None]:
    rivals = [multiprocessing.Process(target=spin, daemon=True) for _ in range(processes)]
    for rival in rivals:
        rival.start()
    yield
    for rival in rivals:
        rival.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("built", type=Path, help="a built domain's folder, such as outputs/restaurants")
    built = parser.parse_args().built
    for name in ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OMP_WAIT_POLICY", "GOMP_SPINCOUNT"):
        os.environ.pop(name, None)
    print("| Training | Quiet, s | Its CPU s | Busy, s | Its CPU s | Slower by |\n" + "| --- " * 6 + "|")
    with TemporaryDirectory() as folder:
        for name in (*FILES, COMMON_NAMES):
            shutil.copy(built / name, folder)
        write_examples(Path(folder, "synthesized.tsv"), read_examples(built / "synthesized.tsv")[:EXAMPLES])
        for what, variables in THREADS.items():
            command = ("env", *variables, sys.executable, "-m", "pipeline.training", folder, Path(folder, "parser"))
            quiet = cost_of(*command)
            with busy(usable_cores()):
                loaded = cost_of(*command)
            seconds = " | ".join(f"{each:.0f}" for each in (*quiet[:2], *loaded[:2]))
            print(f"| {what} | {seconds} | {loaded.seconds / quiet.seconds:.1f}x |", flush=True)


if __name__ == "__main__":
    main()
