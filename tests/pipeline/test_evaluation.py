"""When programs are the same, and reading files of questions."""

import pytest

from askschema.errors import AskSchemaError
from askschema.question_file import Example
from pipeline.evaluation import same_program
from pipeline.evaluation.questions import read_questions

T = "@org.schema.Hotel.Hotel()"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (f'{T} filter a >= 4 && b =~ "Blue Fig";', '@x . Hotel ( ) filter b == " blue fig " && a >= 4 ;'),
        (f'{T} filter contains(a, null^^x:Person("Ada"));', f'{T} filter contains~(a, "ada");'),
        (f'{T} filter in_array~(a, ["x", "y"]);', f'{T} filter a =~ "y" || a =~ "x";'),
        (f"{T} filter a <= 100min;", f"{T} filter a <= 1h + 40min;"),
        (f"{T} filter a >= new Date(2019, 1, 1);", f"{T} filter a >= new Date(2019);"),
        (f"[id, b, a] of {T};", f"[a, b] of {T};"),
        (f"[id] of {T};", f"{T};"),
    ],
)
def test_the_same_programs(first, second):
    assert same_program(first, second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (f"{T} filter a >= 4;", f"{T} filter a <= 4;"),
        (f"{T} filter !(a <= 4);", f"{T} filter a >= 4;"),
        (f"{T} filter a >= 4;", f"{T} filter a == 4;"),
        (f"{T} filter a == true;", f"{T} filter a == 1;"),
        (f'{T} filter a =~ "x";', f'{T} filter !(a =~ "x");'),
        (f'{T} filter a =~ "x" && b =~ "y";', f'{T} filter a =~ "x" || b =~ "y";'),
        (f"{T} filter a >= $now - 1mon;", f"{T} filter a >= $now - 30day;"),
        (f"sort(a desc of {T})[1];", f"sort(a asc of {T})[1];"),
        (f"{T};", "@org.schema.Hotel.Review();"),
        ("not a program", "not a program"),
    ],
)
def test_different_programs(first, second):
    assert not same_program(first, second)


def test_bounds_may_be_compared_loosely_but_never_turned_round():
    assert same_program(f"{T} filter !(a <= 4)", f"{T} filter a >= 4", loose_bounds=True)
    assert not same_program(f"{T} filter !(a <= 4)", f"{T} filter a <= 4", loose_bounds=True)


def test_questions_are_read_as_a_person_would_type_them(tmp_path):
    path = tmp_path / "questions.tsv"
    path.write_text(f"1\tis joe 's open at TIME_0 ?\t{T} filter contains ( openingHours , TIME_0 ) ;\n")
    program = f"{T} filter contains ( openingHours , new Time(21, 30) ) ;"
    assert read_questions(path) == [Example("1", "is joe's open at 9:30 pm?", program)]


def test_a_spreadsheets_export_reads_the_same(tmp_path):
    path = tmp_path / "questions.txt"
    rows = ["Our questions\t\t", "Id\tQuestion\tProgram", f'7\tcafés\t"{T} filter id =~ ""café"";"', "\t\t"]
    path.write_bytes("\r\n".join(rows).encode("utf-16"))
    assert read_questions(path) == [Example("7", "cafés", f'{T} filter id =~ "café";')]


def test_a_bad_row_is_reported_with_its_line(tmp_path):
    path = tmp_path / "questions.tsv"
    path.write_text(f"1\thotels\t{T};\n2,inns,{T};\n")
    with pytest.raises(AskSchemaError, match="line 2"):
        read_questions(path)
