"""`askschema evaluate`: score the agent as it is built."""

from pathlib import Path
from typing import Annotated

import typer

from pipeline.cli.installation import require_build_extra
from pipeline.cli.options import AsJson, DomainArgument, Outputs, load_agent
from pipeline.cli.terminal import one_line, print_table
from pipeline.domain.locations import outputs_root


def evaluate(
    domain: DomainArgument,
    file: Annotated[
        Path | None, typer.Argument(help="Id, question and program, between tabs. By default the domain's own file.")
    ] = None,
    misses: Annotated[bool, typer.Option("--misses/--no-misses", help="List each wrong parse.")] = True,
    as_json: AsJson = False,
    outputs: Outputs = None,
) -> None:
    """Score a domain's parser by exact match. With no file of real questions, on fresh synthetic ones."""
    from pipeline.evaluation import scoring
    from pipeline.evaluation.questions import read_questions

    agent = load_agent(domain, outputs)
    if file:
        questions = read_questions(file)
    else:
        require_build_extra()
        from pipeline.tasks.agent import Evaluate

        stage = Evaluate(domain=domain, outputs=str(outputs_root(outputs)))
        file, questions = stage.file, stage.questions()
    result = scoring.evaluate(agent, questions, file.name if file else None)
    if as_json:
        print(result.to_json())
        return
    for miss in result.misses if misses else ():
        print(
            one_line(miss.question),
            f"  right {one_line(miss.expected)}",
            f"  got   {one_line(miss.predicted)}",
            sep="\n",
        )
    scores = {f"Properties: {count}": score for count, score in result.by_properties.items()}
    scores |= {"Answered": result.answered, "Right when answered": result.right_when_answered}
    scores |= {"Declined, of those to decline": result.declined}
    print_table(("Questions", "Score"), [(name, str(score)) for name, score in scores.items() if score.total])
    print(one_line(result.headline()))
