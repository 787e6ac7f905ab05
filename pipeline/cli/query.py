"""`askschema query`: run a ThingTalk program."""

from typing import Annotated

import typer

from pipeline.cli.answers import print_answer
from pipeline.cli.options import AsJson, DomainArgument, Limit, Near, Offset, Outputs, load_agent, position


def query(
    domain: DomainArgument,
    program: Annotated[str, typer.Argument(help="Such as 'count(@Restaurant());'")],
    as_json: AsJson = False,
    near: Near = None,
    limit: Limit = 10,
    offset: Offset = 0,
    outputs: Outputs = None,
) -> None:
    """Run a ThingTalk program on a domain's data."""
    print_answer(load_agent(domain, outputs).query(program, near=position(near), offset=offset, limit=limit), as_json)
