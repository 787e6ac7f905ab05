"""A site's data changes from build to build. Its agent's names, lessons and secrets must last."""

import json
import re
import time

import pytest

from askschema import Agent, AskSchemaError
from askschema.answers import respond
from askschema.schema import Schema
from askschema.store import Store
from askschema.thingtalk import read_program
from pipeline.tasks import schema as stages
from pipeline.tasks.learn import Synthesize
from pipeline.tasks.runner import run_stages
from pipeline.tasks.stamps import STRUCTURE_FILE
from tests.schemaorg.reading import dump


def restaurant(number, **more):
    return {
        "@type": "Restaurant",
        "name": f"Table {number}",
        "servesCuisine": ("Thai", "Greek", "Cuban")[number % 3],
        "telephone": f"555-01{number:02}",
        "email": f"sekrit{number}@example.com",
    } | more


RESTAURANTS = [restaurant(number) for number in range(60)]
BAKERIES = [restaurant(number, **{"@type": "Bakery"}) for number in range(60, 100)]


class Site:
    """A domain that is built as far as its store."""

    def __init__(self, folder):
        self.folder, self.outputs = folder / "eats", folder / "outputs" / "eats"
        self.folder.mkdir()

    def write(self, records, settings=""):
        (self.folder / "site.jsonl").write_text(dump(*records))
        (self.folder / "domain.yaml").write_text(f"sources: site.jsonl\n{settings}")

    def build(self, records, settings="", last_stage=stages.Store):
        self.write(records, settings)
        last_stage.clear_instance_cache()
        run_stages([last_stage(domain=str(self.folder), outputs=str(self.outputs.parent), requested_at=time.time())])
        self.schema = Schema.read(self.outputs / "schema.json")
        return (self.outputs / STRUCTURE_FILE).read_text()

    def query(self, program):
        with Store(self.outputs / "store", self.schema) as store:
            return respond(store, read_program(program))

    def count(self, rows):
        return self.query(f"count({rows});").value or 0


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


def files_with(folder, text):
    return [path.name for path in folder.rglob("*") if path.is_file() and text in path.read_bytes().lower()]


def test_a_refresh_keeps_the_parser_the_lessons_and_the_secrets(site, run_askschema):
    settings = "drop: [Restaurant.email]\nwording: heuristic\nexamples: 200"

    def build(records):
        site.write(records, settings)
        log = run_askschema("build", site.folder, cwd=site.folder.parent).stderr
        assert "not in force" not in log
        assert not files_with(site.outputs / "agent", b"@example.com")
        return re.findall(r"\] (\w+) took", log)

    question, program = "whose line ends in seven", '@Restaurant() filter telephone =~ "555-0107";'
    site.outputs.mkdir(parents=True)
    (site.outputs / "lessons.tsv").write_text(f"1\t{question}\t{program}\n")
    assert "Train" in build(RESTAURANTS)

    two_phones = restaurant(0, telephone=["555-0100", "555-0999"], servesCuisine=["Thai", "Lao"])
    assert "Train" not in build([two_phones, *RESTAURANTS[1:], BAKERIES[0]])
    agent = Agent.load(site.outputs / "agent")
    assert agent.query("count(@Restaurant());").value == 61
    assert agent.query('count(@Restaurant() filter telephone =~ "555-0999");').value == 1
    assert [row["name"] for row in agent.ask(question).rows] == ["Table 7"]


def test_a_stray_row_names_no_table_and_is_not_lost(site):
    site.build([BAKERIES[0], *RESTAURANTS])
    assert list(site.schema.by_name) == ["Restaurant"]
    assert site.count("@Restaurant()") == site.count("@FoodEstablishment()") == 61


def test_a_table_that_must_be_renamed_answers_to_its_old_name(site):
    settings = "drop: [Restaurant.email]\npin: [Restaurant.telephone]"
    site.build(RESTAURANTS, settings)
    site.build(RESTAURANTS + BAKERIES[:10], settings)
    assert site.count('@Restaurant() filter contains~(category, "bakery")') == 10
    assert list(site.schema.by_name) == ["Restaurant"]
    for _ in range(2):
        site.build(RESTAURANTS[:30] + BAKERIES, settings)
        (site.outputs / "profile.json").unlink()
    assert list(site.schema.by_name) == ["FoodEstablishment"]
    assert site.count("@Restaurant()") == 70
    assert not files_with(site.outputs / "store", b"sekrit")
    with pytest.raises(AskSchemaError, match="no table 'Winery'"):
        site.count("@Winery()")


def test_the_owners_phrases_outlast_a_new_name_and_a_field_without_values(site):
    (site.folder / "phrases.txt").write_text("[Restaurant.telephone]\nbase: blower\n")
    settings = "examples: 2000\nmining: {bert: false, gpt2: false}"
    events = [{"@type": "Event", "name": f"Tasting {number}", "startDate": "2031-05-01"} for number in range(5)]
    site.build([record | {"slogan": "Good food", "seats": 4} for record in RESTAURANTS] + events, settings)
    site.build(RESTAURANTS[:30] + BAKERIES, settings, Synthesize)
    questions = (site.outputs / "synthesized.tsv").read_text()
    assert list(site.schema.by_name) == ["FoodEstablishment", "Event"]
    assert "blower" in questions


def test_properties_and_tables_outlast_their_values(site):
    def rare(number):
        return restaurant(number, slogan="Good food", seats=str(number), petsAllowed=True)

    events = [{"@type": "Event", "name": f"Tasting {number}", "duration": "PT1H"} for number in range(5)]
    settings = "pin: [petsAllowed]\ndrop: [email]"
    structure = site.build([*map(rare, range(10)), *RESTAURANTS[10:], *events], settings)
    drifted = [restaurant(number, seats=str(number) if number > 1 else "many", email=None) for number in range(60)]
    drifted[0] |= {"slogan": "Good food", "telephone": ["555-0100", "555-0999"]}
    for records in (drifted + events[:1], drifted[:10] + [record | {"seats": None} for record in drifted[10:]]):
        assert site.build(records, settings) == structure
        assert site.count('@Restaurant() filter slogan =~ "good" && seats >= 0') == 0
        assert site.count("@Restaurant() filter seats <= 5") == 4
        assert site.count("@Restaurant() filter petsAllowed == true") == 0
    assert site.count("@Event()") == 0

    (site.outputs / "schema.json").unlink()
    site.build(drifted)
    assert (list(site.schema.by_name), "slogan" in site.schema.tables[0].by_name) == (["Restaurant"], False)


@pytest.mark.parametrize(
    "program", ['telephone == "555-0107"', 'contains(telephone, "555-0107")', 'contains~(telephone, "555-0107")']
)
def test_a_program_holds_for_one_value_or_many(site, program):
    for phones in ("555-0100", ["555-0100", "555-0999"]):
        site.build([restaurant(0, telephone=phones), *RESTAURANTS[1:]])
        assert site.count(f"@Restaurant() filter {program}") == 1


def offer(**more):
    return {"@type": "Offer", "price": 5, "priceCurrency": "EUR"} | more


@pytest.mark.parametrize(
    ("settings", "markup"),
    [
        ("drop: [email]", {"founder": {"@type": "Person", "name": "Ada", "email": "sekrit@example.com"}}),
        (
            "drop: [Person.email, Restaurant.email]",
            {"founder": {"@type": "Person", "name": "A", "email": "sekrit@a.b"}},
        ),
        (
            "drop: [email, address.streetAddress]",
            {"address": {"streetAddress": "1 Sekrit Lane", "addressLocality": "Ely"}},
        ),
        ("drop: [email, address.streetAddress]", {"address": "1 Sekrit Lane, Ely"}),
        ("drop: [email, geo]", {"latitude": 51.7654321, "longitude": 1.5}),
        ("drop: [email, openingHours]", {"openingHoursSpecification": {"dayOfWeek": "Mo", "name": "Sekrit hours"}}),
        (
            "drop: [email, additionalProperty.doorCode]",
            {"additionalProperty": {"name": "Door code", "value": "sekrit"}},
        ),
        ("drop: [email, offers.price]", {"offers": {"@type": "AggregateOffer", "offers": offer(price=7654321)}}),
        ("drop: [email, offers]\npin: [offers.price]", {"offers": offer(description="Sekrit deal")}),
        ("drop: [email, Restaurant.slogan]", {"review": {"itemReviewed": restaurant(1, slogan="Sekrit")}}),
    ],
)
def test_what_is_dropped_is_nowhere_in_the_store(site, settings, markup):
    records = [record | markup for record in RESTAURANTS[:5]]
    site.build(records)
    assert files_with(site.outputs / "store", b"sekrit")
    site.build(records, settings)
    assert not files_with(site.outputs / "store", b"sekrit") + files_with(site.outputs / "store", b"7654321")
    assert b"sekrit" not in (site.outputs / "profile.json").read_bytes().lower()
    shown = json.loads(site.query("@Restaurant();").markup[0])
    assert shown["telephone"] == "555-0100"
    if "pin" in settings:
        assert shown["offers"] == offer()
