"""The benchmarks of speed, in one run. Each module also runs alone, and has options of its own."""

import argparse
import subprocess
import sys
from pathlib import Path

from benchmarks.accuracy import built

SITE = "restaurants"

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("data", type=Path, help="holds sets/, sites/ and schema2qa/, as docs/accuracy.md describes")
parser.add_argument("--outputs", type=Path, default=Path("outputs"))
given = parser.parse_args()
built(SITE, given.data, given.outputs)
for module, *arguments in (
    ("parsing", given.data, "--site", SITE, "--outputs", given.outputs),
    ("serving", SITE, "--outputs", given.outputs),
    ("stages", given.data),
    ("search", given.data / "sets" / "store", "--outputs", given.outputs),
    ("features", "--outputs", given.outputs),
    ("store_scale",),
    ("search_scale",),
    ("extraction",),
):
    print(f"\n{module}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{module}", *map(str, arguments)], check=True)
