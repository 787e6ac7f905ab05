"""The stages up to the store, through the plain `luigi` command."""

import re
import shutil
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from askschema.schema import Schema
from pipeline.domain.domain import load_domain
from pipeline.domain.locations import BUNDLED
from pipeline.tasks.swap import swap_in


@pytest.fixture
def luigi(tmp_path):
    def run(task, *arguments):
        command = [Path(sys.executable).with_name("luigi"), "--module", "pipeline", task, "--local-scheduler"]
        result = subprocess.run([*command, *map(str, arguments)], capture_output=True, text=True, cwd=tmp_path)
        assert "Traceback" not in result.stderr, result.stderr
        result.stages = re.findall(r"\] (\w+) took", result.stderr)
        return result

    return run


def test_only_what_changed_is_built_again(tmp_path, luigi):
    source = Path(shutil.copy(BUNDLED / "people" / "sample.jsonl", tmp_path))
    first = luigi("InferSchema", "--domain", "staff", "--source", source)
    assert (first.returncode, first.stages) == (0, ["Ingest", "InferSchema"])
    schema = tmp_path / "outputs" / "staff" / "schema.tt"
    assert "list query Person extends Thing" in schema.read_text()

    source.touch()
    assert luigi("InferSchema", "--domain", "staff").stages == []  # and the source is remembered
    schema.write_text("damaged")
    assert luigi("InferSchema", "--domain", "staff").stages == ["InferSchema"]

    (tmp_path / "staff").mkdir()
    (tmp_path / "staff" / "domain.yaml").write_text("drop: [award]")
    assert luigi("InferSchema", "--domain", "staff").stages == ["InferSchema"]
    assert "award" not in schema.read_text()

    (tmp_path / "staff" / "domain.yaml").write_text("drop:\n  - award\n  - jobTitel")
    failed = luigi("InferSchema", "--domain", "staff")
    assert failed.returncode == 1
    assert "domain.yaml, line 3: The data has no property 'jobTitel'. Did you mean 'jobTitle'?" in failed.stderr
    assert "jobTitle" in schema.read_text()
    assert not list(schema.parent.glob(".state/*.scratch"))


def test_a_setting_reruns_its_own_stage_and_retrain_reruns_them_all(luigi):
    command = ("Synthesize", "--domain", "people", "--wording", "heuristic", "--examples")
    assert luigi(*command, 100).returncode == 0
    assert luigi(*command, 150).stages == ["Synthesize"]
    assert luigi(*command, 150, "--retrain").stages == ["Annotate", "Synthesize"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("a.json", None, "does not exist"), ("a.jsonl", "", "empty"), ("a.html", "<p>Hi</p>", "No schema.org markup")],
)
def test_a_bad_source_gets_a_message_and_a_failing_exit(tmp_path, luigi, run_askschema, name, content, message):
    if content is not None:
        (tmp_path / name).write_text(content)
    plain = luigi("Build", "--domain", "shop", "--source", name)
    ours = run_askschema("build", "shop", "--source", name, cwd=tmp_path, check=False)
    assert (plain.returncode, ours.returncode) == (1, 1)
    assert message in plain.stderr
    assert ours.stderr.count("Error") == 1
    assert message in ours.stderr.splitlines()[-1]


@pytest.mark.parametrize("domain", ["restaurants", "people"])
def test_a_bundled_folder_fits_its_sample_and_is_set_aside_for_another_site(tmp_path, luigi, domain):
    assert luigi("InferSchema", "--domain", domain).returncode == 0
    schema, bundled = Schema.read(tmp_path / "outputs" / domain / "schema.json"), load_domain(domain, tmp_path)
    assert bundled.wording_folder(schema) == BUNDLED / domain
    assert bundled.wording_folder(Schema("org.schema.Book", (replace(schema.tables[0], name="Book"),))) is None


def test_a_wrong_phrase_file_is_reported_before_any_work(tmp_path, run_askschema):
    run_askschema("init", "staff", "--source", BUNDLED / "people" / "sample.jsonl", cwd=tmp_path)
    phrases = tmp_path / "staff" / "phrases.txt"
    assert "// [Person.jobTitle]" in phrases.read_text()
    assert "already exists" in run_askschema("init", "staff", cwd=tmp_path, check=False).stderr

    for path in (phrases, tmp_path / "staff" / "templates.txt"):  # what it suggests is valid
        path.write_text(re.sub(r"(?m)^// (?=[\[(]|\w+: )", "", path.read_text()))
    schema = Schema.read(tmp_path / "outputs" / "staff" / "schema.json")
    assert load_domain(str(phrases.parent), tmp_path).wording_folder(schema) == phrases.parent

    phrases.write_text("Person.jobTitel base: role\n")
    result = run_askschema("build", "staff", cwd=tmp_path, check=False)
    assert "phrases.txt, line 1" in result.stderr
    assert "Did you mean 'jobTitle'" in result.stderr
    assert not re.search("Store|Annotate", result.stderr)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't exchange two folders")
def test_a_folder_is_never_missing_while_it_is_swapped(tmp_path):
    def version(number):
        (tmp_path / f"new{number}").mkdir()
        (tmp_path / f"new{number}" / "manifest").write_text(str(number))
        return tmp_path / f"new{number}"

    swap_in(version(0), tmp_path / "agent")
    swapper = threading.Thread(target=lambda: [swap_in(version(n), tmp_path / "agent") for n in range(1, 300)])
    swapper.start()
    seen = []
    while swapper.is_alive():
        seen.append(int((tmp_path / "agent" / "manifest").read_text()))
    assert seen == sorted(seen)
    assert (tmp_path / "agent" / "manifest").read_text() == "299"


def test_two_folders_of_one_name_never_share_outputs(tmp_path, luigi, run_askschema):
    for parent in "ab":
        (tmp_path / parent / "site").mkdir(parents=True)
        (tmp_path / parent / "site" / "domain.yaml").write_text(f"sources: {BUNDLED / 'people' / 'sample.jsonl'}")
    assert luigi("InferSchema", "--domain", "a/site").returncode == 0
    for command in (("build", "b/site"), ("ask", "b/site", "anyone")):
        refused = run_askschema(*command, cwd=tmp_path, check=False)
        assert refused.returncode == 1
        assert f"belongs to the domain in {tmp_path / 'a' / 'site'}" in refused.stderr

    copy = shutil.copytree(tmp_path, tmp_path.with_name(f"{tmp_path.name}-copy"))  # the whole project
    assert load_domain("site", copy / "outputs").folder == copy / "a" / "site"
    shutil.rmtree(tmp_path / "a")  # as when a folder has moved
    assert luigi("InferSchema", "--domain", "b/site").returncode == 0


def test_a_main_table_with_no_names_or_properties_is_pointed_out(tmp_path, luigi):
    lines = (f'{{"@type": "Product", "url": "https://shop.example/{n}"}}\n' for n in range(5))
    (tmp_path / "bare.jsonl").write_text("".join(lines))
    said = luigi("InferSchema", "--domain", "bare", "--source", "bare.jsonl").stderr
    assert "Most products have no name" in said
    assert "The products have no properties to ask about" in said
