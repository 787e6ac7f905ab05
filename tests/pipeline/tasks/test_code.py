"""An upgrade runs again the stages whose code it changes, and no others."""

import os
import re
import shutil
import subprocess
import sys

from pipeline.tasks.code import PACKAGES, ROOT, code_files


def test_a_changed_module_or_data_file_reruns_the_stages_that_use_it(tmp_path):
    installed = tmp_path / "installed"
    for package in (*PACKAGES, "domain_templates"):
        shutil.copytree(ROOT / package, installed / package)

    def build():
        command = [sys.executable, "-P", "-m", "luigi", "--module", "pipeline", "Store", "--domain", "people"]
        environment = os.environ | {"PYTHONPATH": str(installed)}
        result = subprocess.run(
            [*command, "--local-scheduler"], capture_output=True, text=True, cwd=tmp_path, env=environment, check=True
        )
        return re.findall(r"\] (\w+) took", result.stderr)

    def edit(name):
        with (installed / name).open("a") as file:
            file.write("# changed\n")

    assert build() == ["Ingest", "InferSchema", "Store"]
    edit("askschema/server/app.py")
    assert build() == []
    edit("askschema/records.py")  # no stage imports it directly
    assert build()[-2:] == ["InferSchema", "Store"]
    (installed / "askschema/store/words-to-skip.txt").write_text("new")
    assert build()[-1:] == ["Store"]


def test_every_module_that_training_loads_is_in_its_fingerprint():
    script = "import sys, pipeline.training.train\n"
    script += "print(*(getattr(module, '__file__', '') for module in list(sys.modules.values())), sep='\\n')"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    folders = tuple(str(ROOT / package) for package in PACKAGES)
    ours = {path for path in loaded.splitlines() if path.startswith(folders) and not path.endswith("__init__.py")}
    assert len(ours) > 10
    assert ours <= set(map(str, code_files("pipeline.tasks.learn")))
