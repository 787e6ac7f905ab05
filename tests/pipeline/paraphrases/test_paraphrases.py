import csv
import gzip
import io
import shutil

import pytest
from openpyxl import load_workbook

from askschema import AskSchemaError
from askschema.schema import Schema
from pipeline.paraphrases.cards import Card
from pipeline.paraphrases.sheets import read_paraphrases, write_sheet
from pipeline.training.tagging import tag
from pipeline.training.taught import taught_examples

THAI = '@Restaurant() filter contains~(servesCuisine, "thai") && aggregateRating.ratingValue >= 4;'
HEADING = ["id", "card", "values to keep", "question 1", "program"]


@pytest.fixture
def folder(demo_outputs, tmp_path):
    return shutil.copytree(demo_outputs / "demo", tmp_path / "outputs" / "demo")


@pytest.fixture
def paraphrases(folder, run_askschema):
    def run(command, *arguments, **how):
        return run_askschema("paraphrases", command, "demo", *arguments, "--outputs", folder.parent, **how)

    return run


def trained_on(folder):
    schema = Schema.read(folder / "schema.json")
    examples = taught_examples(folder, schema)
    assert all(tag(example, schema) for example in examples)
    return examples


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def test_a_sheet_goes_out_and_comes_back_filled(paraphrases, folder, tmp_path):
    path = tmp_path / "sheet.xlsx"
    paraphrases("export", path, "--count", 40, "--wordings", 1)
    assert "exists" in paraphrases("export", path, check=False).stderr
    book = load_workbook(path)
    rows = list(book.active.iter_rows(min_row=3))
    assert len({row[1].value for row in rows}) == 40
    for number, row in enumerate(rows):
        row[3].value = f"{'very ' * (number % 8)}{'nice ' * (number // 8)}ones for {row[2].value or 'me'}"
    book.save(path)
    report = paraphrases("import", path)
    assert "lost" not in report.stderr and len(trained_on(folder)) >= 36
    assert "0 are new" in paraphrases("import", path).stdout


def test_a_value_may_end_a_wording_with_its_own_closing_mark(paraphrases, folder, tmp_path):
    program = '@Restaurant() filter geo == new Location("Elm St.");'
    said = ("somewhere to eat on Elm St.", "is Elm St. any good for food?")
    (tmp_path / "sheet.csv").write_text(as_csv([HEADING, *(["c", "", "", each, program] for each in said)]))
    assert "rejected" not in paraphrases("import", tmp_path / "sheet.csv").stderr
    assert len(trained_on(folder)) == 2


def test_wordings_that_change_the_values_are_rejected_with_the_reason(paraphrases, folder, tmp_path):
    said = [
        "Thai grub rated 4 or up",
        "asian grub rated 4 or up",
        "good thai grub",
        "thai, 4 up, for 20",
        "thai grub rated 4 or up?",
    ]
    (tmp_path / "sheet.csv").write_text(as_csv([HEADING, *(["c", "", "", each, THAI] for each in said)]))
    result = paraphrases("import", tmp_path / "sheet.csv")
    reasons = [line.partition("rejected. ")[2] for line in result.stderr.splitlines()]
    assert reasons == [
        "It lost a value: thai",
        "It lost a value: 4",
        "It adds a value: 20",
        "It repeats an earlier wording",
    ]
    assert "row 3, question 1" in result.stderr
    assert "Vocabulary\t4 words\nType-token ratio\t1.000\nOverlap with the cards\t0.0%" in result.stdout
    assert [example.question for example in trained_on(folder)] == ["thai grub rated 4 or up"]


def test_placeholders_get_the_sites_values(paraphrases, folder, tmp_path):
    table = "@org.schema.Restaurant . Restaurant ( ) filter"
    rows = [
        f"1\tQUOTED_STRING_0 grub , more than NUMBER_0 reviews .\t{table} "
        "aggregateRating . reviewCount >= NUMBER_0 && servesCuisine =~ QUOTED_STRING_0 ;",
        "2\twhat GENERIC_ENTITY_org.schema.Restaurant:Person_0 wrote\t@org.schema.Restaurant . Review ( ) "
        "filter author == GENERIC_ENTITY_org.schema.Restaurant:Person_0 ;",
        f"3\tgrub by my office\t{table} geo == $location . work ;",
        f"4\tany grub\t{table} servesCuisine =~ QUOTED_STRING_0 ;",
    ]
    (tmp_path / "published.tsv.gz").write_bytes(gzip.compress("\n".join(rows).encode()))
    result = paraphrases("import", tmp_path / "published.tsv.gz")
    assert "home or work" in result.stderr and "lost a value: QUOTED_STRING_0" in result.stderr
    grub, wrote = trained_on(folder)
    site = (folder / "profile.json").read_text().lower()
    assert f'"{grub.question.partition(" grub")[0]}"' in site and wrote.question[5:-6] in site
    assert "!(aggregateRating.reviewCount <=" in grub.program


@pytest.mark.parametrize(
    ("encoding", "delimiter"), [("utf-8", ","), ("utf-8-sig", ";"), ("utf-16", "\t"), ("cp1252", ";")]
)
def test_a_sheet_reads_the_same_however_it_was_saved(tmp_path, encoding, delimiter):
    question = "what’s a café; or, “thai” at 4"
    rows = [["Our sheet"], [], [name.upper() for name in HEADING], ["c", "About:\nx", "", question, "'" + THAI], []]
    (tmp_path / "sheet.csv").write_bytes(as_csv(rows, delimiter).encode(encoding))
    assert [each[:4] for each in read_paraphrases(tmp_path / "sheet.csv")] == [
        ("row 4, question 1", "c", question, THAI)
    ]


def test_a_sites_text_is_never_a_formula(tmp_path):
    cards = [Card("c", "=1+1", ("+1 555 0100",), THAI)]
    write_sheet(tmp_path / "sheet.csv", cards, 1)
    write_sheet(tmp_path / "sheet.xlsx", cards, 1)
    _, row = csv.reader((tmp_path / "sheet.csv").read_text("utf-8-sig").splitlines())
    assert row == ["c", "'=1+1", "'+1 555 0100", "", "'" + THAI]
    cell = load_workbook(tmp_path / "sheet.xlsx").active["B3"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xlsx", b"PK\x03\x04", "workbook"),
        ("a.csv", b"id,question\n1,hi", "headings"),
        ("a.tsv.gz", b"hi", "unpacked"),
    ],
)
def test_a_file_that_is_no_sheet_is_refused(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(AskSchemaError, match=cause):
        read_paraphrases(tmp_path / name)
