"""`askschema preview`: the questions that a domain would be trained on, with no training."""

from dataclasses import replace
from random import Random
from typing import Annotated

import typer

from askschema.errors import AskSchemaError
from pipeline.cli.installation import require_build_extra
from pipeline.cli.options import DomainArgument, Outputs, Sources
from pipeline.cli.terminal import one_line
from pipeline.domain.locations import outputs_root


def preview(
    domain: DomainArgument,
    field: Annotated[str | None, typer.Option("--property", help="Only questions about this property.")] = None,
    template: Annotated[
        str | None, typer.Option(help="Only those of this family (`own` is yours), or of templates with these words.")
    ] = None,
    count: Annotated[int, typer.Option(min=1, max=10_000, help="How many questions to show.")] = 20,
    seed: Annotated[int, typer.Option(help="Another seed gives other questions.")] = 0,
    source: Sources = None,
    outputs: Outputs = None,
) -> None:
    """Show sample questions with their ThingTalk, from the domain's phrases and templates as they are now."""
    require_build_extra()
    from annotations.annotate import annotate
    from annotations.settings import Level
    from pipeline.synthesis.grammar import Grammar
    from pipeline.synthesis.preview import preview as sample_questions
    from pipeline.synthesis.template_file import load_templates
    from pipeline.tasks.learn import Annotate
    from pipeline.tasks.runner import run_stages

    stage = Annotate(domain=domain, source=source or (), outputs=str(outputs_root(outputs)))
    run_stages(stage.requires())
    schema, profile, folder, given = stage.schema(), stage.profile(), stage.own_folder, stage.spec.settings
    level = Level.FULL if given.wording is Level.FULL else Level.HEURISTIC
    phrasebook = annotate(
        schema, profile, level, replace(given.mining, bert=False, gpt2=False, paraphrase=False), folder
    )
    grammar = Grammar(load_templates(folder), schema, profile, phrasebook, Random(seed))
    examples = sample_questions(grammar, profile, count, field, template)
    if not examples:
        raise AskSchemaError("No question came of that. It needs a phrase or a type of value that this site lacks.")
    for example in examples:
        print(f"{one_line(example.question)}\n    {one_line(example.program)}")
