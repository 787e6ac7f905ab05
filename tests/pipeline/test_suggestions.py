"""Example questions, and the invented shop."""

from contextlib import closing

from askschema import Agent
from askschema.browsing.cards import picture_of
from askschema.followups import Parts
from askschema.schema import Schema
from askschema.store import Store
from askschema.thingtalk import ast, read_program
from pipeline.suggestions.subjects import subjects_of
from pipeline.tasks import schema as stages
from pipeline.tasks.runner import run_stages
from schemaorg.inference.profile import Profile


def test_the_examples_show_a_search_a_ranking_and_one_row_and_all_find_something(demo_outputs):
    with closing(Agent.load(demo_outputs / "demo" / "agent")) as agent:
        answers = [agent.ask(question) for question in agent.suggestions]
    assert len(answers) >= 6 and all(answer.status == "answered" and answer.total for answer in answers)
    parts = [Parts.of(read_program(answer.program)) for answer in answers]
    assert parts[0].conditions and not parts[0].asked
    assert any(each.slice for each in parts) and any(isinstance(each.asked, ast.Project) for each in parts)


def test_the_invented_shop_has_pictures_that_need_no_network_and_things_to_ask_about(tmp_path):
    run_stages([stages.Store(domain="shop-demo", outputs=str(tmp_path))])
    built = tmp_path / "shop-demo"
    schema = Schema.read(built / "schema.json")
    with Store(built / "store", schema) as store:
        assert {picture_of(row).partition(",")[0] for row in store.rows("Product")} == {"data:image/svg+xml"}
    subjects = subjects_of(schema.tables[0], Profile.read(built / "profile.json").tables["Product"])
    assert subjects[0] == "coffee mugs" and "teapots" in subjects
