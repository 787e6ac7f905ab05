"""Reading and printing programs."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askschema.errors import AskSchemaError
from askschema.thingtalk import ast, print_program, read_condition, read_operand, read_program, read_value, show
from askschema.thingtalk.units import UNITS, convert
from tests.askschema.store.generated import invent_program

PROGRAMS = Path(__file__).with_name("programs.tt").read_text("utf-8").splitlines()
REFERENCE = os.environ.get("THINGTALK_JS", "")
PARSE_IN_REFERENCE = """
const {Syntax} = require(process.argv[1]);
for (const program of JSON.parse(require("fs").readFileSync(0, "utf8")))
  try { Syntax.parse(program, Syntax.SyntaxType.Normal, {timezone: "UTC"}); }
  catch (error) { console.log(program, error.message); }
"""
seeded = settings(max_examples=300, deadline=None, derandomize=True, database=None)


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_program_prints_as_it_was_read(program):
    assert print_program(read_program(program)) == program


@pytest.mark.skipif(not (REFERENCE and shutil.which("node")), reason="needs node, and npm's thingtalk in THINGTALK_JS")
def test_the_reference_library_parses_what_we_print():
    printed = [*PROGRAMS, *(print_program(invent_program(seed)) for seed in range(400))]
    printed += [f"@T() filter x == 1{unit};" for unit in UNITS]
    command = ["node", "-e", PARSE_IN_REFERENCE, str(Path(REFERENCE).resolve())]
    assert subprocess.run(command, input=json.dumps(printed), capture_output=True, text=True, check=True).stdout == ""


@pytest.mark.parametrize(
    ("written", "normal"),
    [
        (
            '[ a . b ] of @x.y . T ( ) filter c == null ^^x:P ( " ada byron " ) && d <= 5 mi && e >= 2 $usd ;',
            '[a.b] of @x.y.T() filter c == null^^x:P("ada byron") && d <= 5mi && e >= 2$usd;',
        ),
        ("@x . T ( ) filter geo == $location . current_location", "@x.T() filter geo == $location.current_location;"),
        ('now => @QA.restaurant(), cuisine =~ "Chinese" => notify;', '@QA.restaurant() filter cuisine =~ "Chinese";'),
        ("now => [a] of ((@T()), b == enum(c)) => notify", "[a] of @T() filter b == enum c;"),
        (
            "(@T() filter a == 1 && (b == 2 && c == 3)) filter d == 4",
            "@T() filter a == 1 && b == 2 && c == 3 && d == 4;",
        ),
        ("\ufeff@T()\r\n  filter a =~ 'x'\r\n", '@T() filter a =~ "x";'),
        ('@T() filter a == new Date("2019-03-14T00:00:00Z")', "@T() filter a == new Date(2019, 3, 14);"),
    ],
)
def test_other_syntaxes(written, normal):
    assert read_program(written) == read_program(normal)
    assert print_program(read_program(written)) == normal


def test_parts_of_programs():
    assert read_value("1h + 30min") == ast.Sum(ast.Measure(1, "h"), "+", ast.Measure(30, "min"))
    assert read_operand("count(yield_)") == ast.Count(ast.Property("yield"))
    a, b, c = (ast.Compare("==", ast.Property(name), ast.Boolean(True)) for name in "abc")
    assert read_condition("a == true || !b == true && c == true") == ast.Or((a, ast.And((ast.Not(b), c))))


def test_an_error_underlines_its_place():
    with pytest.raises(AskSchemaError) as error:
        read_program("@T() filter price > 5;")
    assert str(error.value).splitlines() == [
        "ThingTalk has no >, at character 19 of the ThingTalk:",
        "  @T() filter price > 5;",
        "                    ^",
        "Write !(x <= y).",
    ]


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("", "Expected a table such as @Restaurant.. but found the end"),
        ('@T() filter a =~ "open', "between two quotes"),
        ("@T() filter a <= 5miles", "no unit 'miles'"),
        ("@T() filter a <= 1e999", "Expected a value"),
        ("@T(); @T();", "Expected the end"),
        ("(" * 5000, "nests more than 32 deep"),
        ("@T() filter " + "!" * 5000, "nests more than 32 deep"),
        ("@T()" + "[1]" * 3000, "nests more than 32 deep"),
        ("@T() filter a == 1h" + " + 1h" * 1000, "at most 8 terms"),
        ("@T() filter a =~ '" + "x" * 10_000 + "'", "at most 10,000"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_programs(program, message):
    with pytest.raises(AskSchemaError, match=message):
        read_program(program)


@seeded
@given(
    st.text().map(lambda text: ast.Text(text.strip(" ")))
    | st.floats(allow_nan=False, allow_infinity=False).map(ast.Number)
)
def test_constants_read_back(value):
    assert read_value(show(value)) == value


@seeded
@given(program=st.sampled_from(PROGRAMS), start=st.integers(0, 150), length=st.integers(0, 9), text=st.text(max_size=3))
def test_a_damaged_program_is_refused_or_reads_back(program, start, length, text):
    try:
        query = read_program(program[:start] + text + program[start + length :])
    except AskSchemaError as error:
        assert "^" in str(error)
    else:
        assert read_program(print_program(query)) == query


def test_units_convert_exactly():
    assert [convert(12, "in", "ft"), convert(212, "F", "C"), convert(16, "tbsp", "cup")] == [1, 100, 1]
