import re
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from annotations.phrasebook import Phrasebook
from askschema.errors import AskSchemaError
from askschema.parser.bounds import stated_operator
from askschema.parser.frame import compared_field
from askschema.parser.programs import CONDITIONS, build_program, checked_program
from askschema.question_file import DECLINE
from askschema.schema import Kind
from askschema.sentence import split
from askschema.thingtalk import check, read_program
from askschema.values import READ_KINDS
from pipeline.evaluation import same_program
from pipeline.synthesis.examples import split_turn
from pipeline.synthesis.grammar import Grammar
from pipeline.synthesis.own_templates import check_templates
from pipeline.synthesis.synthesize import sample, synthesize
from pipeline.synthesis.template_file import Templates, load_templates
from pipeline.training.tagging import tag
from tests.pipeline.synthesis.sites import SITES, annotated

ROOTS = {"utterance": 0.75, "followup": 0.15, "decline": 0.1}


def favouring(lines, loaded):
    """Templates by part, weighted so that these lines are the likeliest, and next those that lead to their parts."""
    parts = re.compile("|".join(rf"[{{:>]{t.part}}}" for t in loaded if t.line in lines))

    def weight(template):
        return 20 if template.line in lines else 10 if parts.search(template.line.text) else 1

    return {part: [replace(t, weight=weight(t)) for t in own] for part, own in loaded.by_part.items()}


def test_every_template_fires_and_type_checks():
    loaded = load_templates()
    unfired = {template.line for template in loaded if "{own" not in template.line.text}
    assert len({(template.part, template.line.text) for template in loaded}) >= 500
    for seed, name in enumerate([*SITES] * 6):
        if not unfired:
            break
        weighted = favouring(unfired, loaded)
        schema, profile, book = annotated(name)
        grammar = Grammar(Templates(weighted, loaded.per_property), schema, profile, book, Random(seed))
        for example, draft in islice(sample(grammar, profile, ROOTS), 3000):
            if not example.program.startswith(DECLINE):
                check(read_program(split_turn(example.program)[1]), schema)
            if not example.program.startswith(f"{DECLINE}lacking "):
                unfired.difference_update(template.line for template in draft.templates)
    assert not unfired, "\n".join(line.text for line in unfired)


@pytest.mark.parametrize("name", SITES)
def test_a_program_survives_the_trip_through_its_frame(name):
    schema, profile, book = annotated(name)
    examples = [e for e in synthesize(schema, profile, book, None, 2000, 1) if not e.program.startswith(DECLINE)]
    frames = [(example, tagged.frame) for example in examples if (tagged := tag(example, schema))]
    assert len(frames) > 0.97 * len(examples)
    built = [(example, checked_program(frame, split(example.question), schema)) for example, frame in frames]
    assert sum(query is None for _, query in built) <= 2  # such as two lower bounds on one date
    for example, query in built:
        if query and not example.question.endswith("."):  # a value loses its full stop there
            assert same_program(query, split_turn(example.program)[1]), example


@pytest.mark.parametrize("name", SITES)
def test_questions_are_grammatical(name):
    slips = re.compile(
        r"[#{}<>|]|\ba (?:a|an|the|both|either|(?!on[ce])[aio]\w+)\b"
        r"|^(?:find|show me) (?:people|songs) that (?:is|has)\b"
    )
    schema, profile, book = annotated(name)
    questions = [example.question for example in synthesize(schema, profile, book, None, 2000, 2)]
    assert [question for question in questions if slips.search(question)] == []


@pytest.mark.parametrize("name", SITES)
def test_the_templates_agree_with_the_reader_of_comparisons(name):
    schema, profile, book = annotated(name)
    read = 0
    for example in synthesize(schema, profile, book, None, 2000, 3):
        sentence, tagged = split(example.question), tag(example, schema)
        for start, end, slot, operator, _ in tagged.frame.mentions if tagged and tagged.frame else ():
            kind = compared_field(schema, tagged.frame.table, slot).kind
            stated = stated_operator(sentence.before(start), sentence.span(start, end), sentence.after(end), kind)
            if stated and kind in READ_KINDS and kind != Kind.HOURS and slot.role in CONDITIONS:
                read += 1
                assert stated == operator, example
    assert read > 20


def test_a_question_has_at_most_one_rare_phrase(tmp_path):
    rare = {
        "servesCuisine": "verb: slings #",
        "geo": "preposition: abutting #",
        "priceRange": "== enum cheap adjective: thrifty",
    }
    schema, profile, book = annotated("restaurants")
    (tmp_path / "rare.txt").write_text(
        "\n".join(f"Restaurant.{name} {line} // domain 0.2" for name, line in rare.items())
    )
    book = Phrasebook([*book, *Phrasebook.read(tmp_path / "rare.txt")])
    questions = [example.question for example in synthesize(schema, profile, book, None, 8000, 0)]
    assert {len(re.findall("sling|abutting|thrifty", question)) for question in questions} == {0, 1}


def test_an_own_phrase_may_bound_a_price_level(tmp_path):
    (tmp_path / "phrases.txt").write_text("Restaurant.priceRange <= enum moderate adjective: sensible")
    examples = synthesize(*annotated("restaurants", tmp_path), None, 2000, 0)
    programs = [e.program for e in examples if "sensible" in e.question and not e.program.startswith(DECLINE)]
    assert programs
    assert all("priceRange <= enum moderate" in program for program in programs)


def test_a_seed_decides_the_examples():
    first, again, other = (list(synthesize(*annotated("people"), None, 300, seed)) for seed in (1, 1, 2))
    assert first == again != other


def own_examples(tmp_path, text):
    (tmp_path / "templates.txt").write_text(text)
    schema, profile, book = annotated("restaurants")
    check_templates(tmp_path, None)
    check_templates(tmp_path, schema)
    return list(synthesize(schema, profile, book, tmp_path, 6000, 0))


def test_an_own_template_takes_its_wording_from_the_built_in_ones(tmp_path):
    program = "sort(aggregateRating.reviewCount desc of @Restaurant())[1]"
    found = [
        e
        for e in own_examples(tmp_path, f"the best restaurant => {program}")
        if "the best restaurant " in f"{e.question} "
    ]
    assert len(found) > 20
    assert all(example.id.startswith("own-") and same_program(example.program, program) for example in found)


def test_an_own_template_may_fix_what_its_wording_does_not_say(tmp_path):
    program = 'sort(distance(geo, new Location("sedgeby")) asc of @Restaurant())[1 : 5]'
    example = next(e for e in own_examples(tmp_path, f"handy picks => {program}") if e.id.startswith("own-"))
    schema = annotated("restaurants")[0]
    assert same_program(build_program(tag(example, schema).frame, split(example.question), schema), program)


def test_own_templates_take_slots_and_join_the_grammar(tmp_path):
    text = (
        "i could eat some {servesCuisine.value} => {servesCuisine.match}\n"
        + "[before]\nromantic => priceRange == enum luxury"
    )
    examples = [example for example in own_examples(tmp_path, text) if not example.program.startswith(DECLINE)]
    assert any("could eat some lao" in e.question and 'servesCuisine, "lao"' in e.program for e in examples)
    romantic = [example.program for example in examples if "romantic " in example.question]
    assert all("enum luxury" in program for program in romantic)
    assert any(program.startswith("count(") for program in romantic)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("the best => sort(aggregateRating.ratingValu desc of {rows})[1]", "aggregateRating.ratingValue"),
        ("some {servesCusine.value} => {servesCusine.match}", "Did you mean 'servesCuisine'"),
        ("the (best => {rows}[1]", "left open"),
        ("the best {thngs} => {rows}[1]", "Did you mean 'things'"),
        ("the best", "wording => ThingTalk"),
        ("the best => sort(of {rows}", "expected"),
        ("some food => {servesCuisine.match}", "no slot that says it"),
        ("[befor]\nromantic => smokingAllowed == false", "Did you mean 'before'"),
        ("odd => count((@Restaurant())[1 : 3] filter smokingAllowed == true)", "shape"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, line, complaint):
    with pytest.raises(AskSchemaError, match=r"templates.txt, line [23]") as raised:
        own_examples(tmp_path, f"// mine\n{line}")
    assert complaint.lower() in str(raised.value).lower()
