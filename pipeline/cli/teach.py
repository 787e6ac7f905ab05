"""`askschema teach`: correct the agent, with no training."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from askschema.errors import AskSchemaError
from pipeline.cli.options import DomainArgument, Near, Outputs, load_agent, position
from pipeline.cli.terminal import one_line, print_table

if TYPE_CHECKING:
    from askschema import Agent
    from askschema.teaching.by_answer import Candidate


def teach(
    domain: DomainArgument,
    question: Annotated[str | None, typer.Argument(help="The question, as someone would ask it.")] = None,
    program: Annotated[str | None, typer.Option(metavar="THINGTALK", help="Its right program.")] = None,
    means: Annotated[
        str | None, typer.Option(metavar="QUESTION", help="Another question that means the same, and is understood.")
    ] = None,
    answer: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="Its right answer. Give it once for each name or value.")
    ] = None,
    choose: Annotated[int | None, typer.Option(min=1, help="Which of the readings that give the answer.")] = None,
    near: Near = None,
    file: Annotated[Path | None, typer.Option(metavar="TSV", help="Ids, questions and programs, between tabs.")] = None,
    show: Annotated[bool, typer.Option("--list", help="List the lessons.")] = False,
    remove: Annotated[list[str] | None, typer.Option(metavar="ID", help="Remove a lesson, by id or question.")] = None,
    outputs: Outputs = None,
) -> None:
    """Teach what a question means, by a rewording, its answer or its program. The lesson holds at once."""
    from askschema.answers import describe
    from askschema.question_file import Example
    from askschema.teaching.teacher import add_lessons, checked_lesson, remove_lessons
    from askschema.thingtalk import print_program, read_program

    modes = sum(map(bool, (program, means, answer, file, show, remove)))
    if modes != 1 or bool(question) != bool(program or means or answer) or ((choose or near) and not answer):
        raise AskSchemaError("Give a QUESTION with --means, --answer or --program; or else --file, --list or --remove.")
    agent = load_agent(domain, outputs)
    if file:
        _teach_file(agent, file)
    elif show:
        _list(agent)
    elif remove:
        for removed in remove_lessons(agent.lessons, remove):
            print(one_line(f"Removed lesson {removed.id}: {removed.question}"))
    elif question:
        if means:
            program = agent.program_for(means)
        elif answer:
            from askschema.teaching.by_answer import programs_for

            program = print_program(_chosen(programs_for(agent, question, answer, position(near)), choose).query)
        [lesson] = add_lessons(agent.lessons, [checked_lesson(Example("", question, program or ""), agent.schema)])
        print(one_line(f"Lesson {lesson.id}: {lesson.question}"))
        print(one_line(f"Understood as: {describe(read_program(lesson.program), agent.schema)}"))


def _chosen(candidates: "list[Candidate]", number: int | None) -> "Candidate":
    from askschema.teaching.by_answer import is_clear

    if not candidates:
        raise AskSchemaError(
            "No likely reading of the question gives that answer. Write each name or value as the site does, in an "
            "--answer of its own; give --near for a question about where you are; or use --program."
        )
    must_choose = number is None and not is_clear(candidates)
    if must_choose or (number is None and len(candidates) > 1):
        print(
            "These readings give that answer"
            + (":" if must_choose else ". The first fits best; --choose takes another:")
        )
        for at, each in enumerate(candidates, 1):
            print(f"  {at}.", one_line(f"{each.understood} ({each.total:,} found)"), flush=True)
    if must_choose:
        if not sys.stdin.isatty():
            raise AskSchemaError("Nothing was taught yet. Run the command again with --choose and a reading's number.")
        number = typer.prompt("Which is right? (0 for none)", type=int)
    if number is not None and not 1 <= number <= len(candidates):
        raise AskSchemaError(f"Nothing was taught. The readings are numbered from 1 to {len(candidates)}.")
    return candidates[(number or 1) - 1]


def _teach_file(agent: "Agent", file: Path) -> None:
    from askschema.question_file import examples_in
    from askschema.teaching.teacher import add_lessons, checked_lesson
    from askschema.textfile import read_lines
    from pipeline.evaluation.questions import untokenized

    if not file.is_file():
        raise AskSchemaError(f"The file {file} does not exist. Correct the path.")
    good, bad = [], 0
    for number, row in examples_in(read_lines(file)):
        try:
            good.append(checked_lesson(untokenized(row), agent.schema))
        except AskSchemaError as error:
            print(one_line(f"{file}, line {number}: {error}"), file=sys.stderr)
            bad += 1
    if not good:
        raise AskSchemaError(
            f"{file} has no lesson to teach. Give each a line: id, question and program, between tabs."
        )
    print(f"Lessons taught: {len(add_lessons(agent.lessons, good)):,}")
    if bad:
        raise AskSchemaError(f"Lines left out: {bad:,}. Correct them, and teach the file again.")


def _list(agent: "Agent") -> None:
    from askschema.teaching.listing import listed_lessons

    rows = [(each.id, each.question, each.meaning, each.holds_for) for each in listed_lessons(agent.lessons)]
    if rows:
        print_table(("Id", "Question", "Meaning", "Holds for"), rows)
    print(f"Lessons in {agent.lessons.source}: {len(rows):,}", file=sys.stderr)
