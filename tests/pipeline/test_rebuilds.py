"""Whole builds of a user's own domain. They train on few examples, so accuracy is not tested here."""

import json
import re
import shutil

from pipeline.domain.locations import BUNDLED


def test_new_data_updates_the_store_alone_and_a_failed_build_keeps_the_agent(tmp_path, run_askschema):
    folder, lines = tmp_path / "sites" / "staff", (BUNDLED / "people" / "sample.jsonl").read_text().splitlines()
    folder.mkdir(parents=True)
    (folder / "domain.yaml").write_text("sources: people.jsonl\nwording: heuristic\nexamples: 200\n")

    def build(domain, *options):
        log = run_askschema("build", domain, *options, cwd=tmp_path).stderr
        return set(re.findall(r"\] (\w+) took", log)) - {"Report"}

    def count(domain):
        return json.loads(run_askschema("query", domain, "count(@Person());", "--json", cwd=tmp_path).stdout)["value"]

    (folder / "people.jsonl").write_text("\n".join(lines[:50]))
    assert build(folder) >= {"Annotate", "Synthesize", "Train", "Agent", "Evaluate"}
    assert count(folder) == count("staff") == 50
    assert build("staff") == set()
    assert json.loads((tmp_path / "outputs" / "staff" / "evaluation.json").read_bytes())["synthetic"]
    shutil.copytree(tmp_path / "outputs" / "staff" / "agent", tmp_path / "copy")

    (folder / "people.jsonl").write_text("\n".join(lines))
    assert build(folder) == {"Ingest", "InferSchema", "Store", "IndexSearch", "Agent", "Evaluate"}
    assert (count("staff"), count(tmp_path / "copy")) == (len(lines), 50)

    (folder / "people.jsonl").write_text("")
    assert run_askschema("build", folder, cwd=tmp_path, check=False).returncode == 1
    assert count("staff") == len(lines)
