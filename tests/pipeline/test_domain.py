"""Domain folders: their settings, and the mistakes that people make in them."""

import re
from pathlib import Path

import pytest

from askschema.errors import AskSchemaError
from pipeline.domain.domain import load_domain
from pipeline.domain.locations import BUNDLED, domain_outputs
from pipeline.domain.settings_file import setting_names

SETTINGS = """\
# Café guide
sources: site.jsonl
crawl:
  max_pages: 50
  exclude: ['*/tag/*']
tables:
  - Restaurant
mining:
  gpt2: no
origins: [https://Www.Example.com:443/]
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "guide").mkdir()
    (tmp_path / "guide" / "site.jsonl").touch()
    return tmp_path / "guide"


def load(folder, text, encoding="utf-8", **options):
    (folder / "domain.yaml").write_bytes(text.encode(encoding))
    return load_domain(str(folder), folder.parent / "outputs", options=options)


def test_settings_are_read_and_the_command_line_wins(folder):
    domain = load(folder, SETTINGS + "seed: 3\nexamples: 500\n", examples=900, seed=None)
    assert (domain.name, domain.sources) == ("guide", (str(folder / "site.jsonl"),))
    settings = domain.settings
    assert (settings.crawl.max_pages, settings.mining.gpt2, settings.examples, settings.seed) == (50, False, 900, 3)
    assert settings.origins == ("https://www.example.com",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(folder, encoding):
    saved = SETTINGS.replace("\n", "\r\n").replace("max_pages", "Max-Pages")
    assert load(folder, saved, encoding).settings == load(folder, SETTINGS).settings


@pytest.mark.parametrize(
    ("addition", "message"),
    [
        ("exampels: 500", "line 11: there is no setting 'exampels'. Did you mean 'examples'?"),
        ("models:\n  encodr: x", "line 12: there is no setting 'models.encodr'. Did you mean 'encoder'?"),
        ("examples: lots", "line 11: examples should be a valid integer"),
        ("wording: ful", "line 11: wording should be 'heuristic', 'mined' or 'full', not 'ful'"),
        ("tables: [Hotel]", "line 11: 'tables' is already set on line 6"),
        ("evaluation: gone.tsv", "line 11: the file"),
        ("pin:\n\t- a", "line 12: found character '\\t'"),
        ("pin: &a [x]\ndrop: *a", "line 12: aliases are not read"),
        ("models: big", "line 11: models is a section"),
    ],
)
def test_a_mistake_is_reported_with_its_line(folder, addition, message):
    with pytest.raises(AskSchemaError, match=re.escape(f"domain.yaml, {message}")):
        load(folder, SETTINGS + addition)


def test_a_wrong_mining_setting_or_source_is_reported(folder):
    with pytest.raises(AskSchemaError, match=r"line 9: .* Did you mean 'gpt2'"):
        load(folder, SETTINGS.replace("gpt2", "gpt"))
    with pytest.raises(AskSchemaError, match=r"line 2: .*sight\.jsonl does not exist"):
        load(folder, SETTINGS.replace("site.", "sight."))


def test_a_name_a_folder_and_its_settings_file_share_outputs(folder):
    assert len({domain_outputs(way, "out") for way in ("guide", f"{folder}/", str(folder / "domain.yaml"))}) == 1


def test_a_bundled_domain_has_a_sample_and_a_new_name_needs_a_source(tmp_path):
    assert load_domain("people", tmp_path).sources == (str(BUNDLED / "people" / "sample.jsonl"),)
    with pytest.raises(AskSchemaError, match=r"--source.*Did you mean 'restaurants'"):
        load_domain("restaurant", tmp_path)


def test_every_setting_is_documented():
    page = (Path(__file__).parents[2] / "docs" / "domains.md").read_text("utf-8")
    sections = ("crawl", "models", "mining")
    names = [name for name in setting_names() if name not in sections]
    names += [f"{section}.{name}" for section in sections for name in setting_names(section)]
    assert [name for name in names if f"`{name}`" not in page] == []
