"""The commands that use a built agent, on the demo."""

import json
import os
import pty
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from askschema.answers import Answer, AnswerColumn
from pipeline.cli.answers import print_answer

THAI = '@Restaurant() filter contains~(servesCuisine, "thai");'


@pytest.fixture
def demo(run_askschema, demo_outputs):
    def run(command, *arguments, **options):
        return run_askschema(command, "demo", *arguments, "--outputs", demo_outputs, **options)

    return run


def test_the_demo_answers_its_questions(run_askschema, demo_outputs, tmp_path):
    shutil.copytree(demo_outputs / "demo", tmp_path / "demo")
    answers = run_askschema("demo", "--outputs", tmp_path).stdout.split("\n> ")[1:]
    assert ["Understood as:" in answer for answer in answers] == [True] * 5 + [False]  # it books no tables
    assert "+1 415 555 0110" in answers[3]


def test_ask_and_query_agree(demo):
    asked = json.loads(demo("ask", "show me thai restaurants", "--json").stdout)
    queried = json.loads(demo("query", THAI, "--json").stdout)
    assert (asked["status"], asked["total"]) == ("answered", 6)
    assert "Blue Fig" in {row["name"] for row in asked["rows"]} & {row["name"] for row in queried["rows"]}


def test_ask_reads_questions_from_standard_input(demo):
    lines = demo("ask", "--json", stdin="thai restaurants\n\nthe nearest restaurant\n").stdout.splitlines()
    assert [json.loads(line)["status"] for line in lines] == ["answered", "needs_location"]


@pytest.mark.parametrize("near", ["Chicago", "41.88, -87.63"])
def test_near_takes_a_place_or_coordinates(demo, near):
    program = "[address.addressLocality] of sort(distance(geo, $location.current_location) asc of @Restaurant())[1];"
    assert "Chicago" in demo("query", program, "--near", near).stdout


def test_parse_prints_one_line_for_each(demo):
    lines = demo(
        "parse", stdin=f"\ufeffthai restaurants\r\n\n{'very ' * 5000}\n?\nplaces named a\u2028b"
    ).stdout.splitlines()
    assert len(lines) == 5
    assert "servesCuisine" in lines[0]
    assert lines[1] == ""


def test_evaluate_scores_a_file_and_lists_the_misses(demo, tmp_path):
    (tmp_path / "real.tsv").write_text(f"1\tthai restaurants\t{THAI}\n2\tshow me all restaurants\t{THAI}\n")
    printed = demo("evaluate", tmp_path / "real.tsv").stdout
    assert printed.startswith("show me all restaurants\n")
    assert printed.endswith("Exact match on real.tsv: 1/2 50.0%\n")
    assert "synthetic" in demo("evaluate", "--no-misses").stdout.splitlines()[-1]


def test_mistakes_get_a_remedy(demo, run_askschema, demo_outputs):
    assert "Did you mean 'servesCuisine'" in demo("query", "[servesCuisin] of @Restaurant();", check=False).stderr
    missing = run_askschema("ask", "demos", "anything", "--outputs", demo_outputs, check=False)
    assert missing.returncode == 1
    assert "Did you mean 'demo'" in missing.stderr


def test_asking_imports_nothing_heavy(demo_outputs):
    command = [sys.executable, "-X", "importtime", "-m", "pipeline.cli", "ask", demo_outputs / "demo", "thai places"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert not re.findall(r"\| +(torch|transformers|spacy|luigi|scrapy)$", imported, re.MULTILINE)


def test_the_prompt_pages_and_keeps_history(demo_outputs, tmp_path):
    (tmp_path / "demo").symlink_to(tmp_path)
    (tmp_path / "agent").symlink_to(demo_outputs / "demo" / "agent")
    (tmp_path / ".history").write_text("\n# 2026-01-01 12:00:00\n+thai restaurants\n")
    ours, theirs = pty.openpty()
    command = [Path(sys.executable).with_name("askschema"), "ask", "demo", "--limit", "4", "--outputs", tmp_path]
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "150"}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as process:
        os.close(theirs)
        screen = b""
        for prompts, keys in enumerate((b"\x1b[A\r", b"more\r", b"pizza\r", b"exit\r"), 1):  # the first is the up arrow
            while screen.count(b"> ") < prompts:
                screen += os.read(ours, 4096)
            os.write(ours, keys)
    os.close(ours)
    assert process.returncode == 0
    assert "─" in screen.decode(errors="replace")
    assert b"Rows 5 to 6 of 6" in screen
    assert (tmp_path / ".history").read_text().endswith("+pizza\n")


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_sites_text_stays_text(capsys, monkeypatch, is_terminal):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    name = "[red]Fig[/x]\x1b]0;title\x07\x9b2J"
    rows = ({"name": name, "url": "https://example.com/\x1b[2J"},)
    print_answer(
        Answer("answered", name, name, total=1, rows=rows, display=rows, columns=(AnswerColumn("name", name, "name"),))
    )
    printed = capsys.readouterr().out
    assert printed.count("[red]Fig[/x]]0;title2J") == 4
