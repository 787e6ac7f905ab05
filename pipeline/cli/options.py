"""The arguments and options that several commands share."""

from typing import TYPE_CHECKING, Annotated

import typer

from pipeline.domain.locations import OUTPUTS_VARIABLE, agent_folder

if TYPE_CHECKING:
    from askschema import Agent

DomainArgument = Annotated[str, typer.Argument(metavar="DOMAIN", help="A domain's name, or the path of its folder.")]
Outputs = Annotated[
    str | None,
    typer.Option("--outputs", metavar="DIR", envvar=OUTPUTS_VARIABLE, help="The outputs folder, instead of ./outputs."),
]
Sources = Annotated[
    list[str] | None,
    typer.Option("--source", metavar="URL_OR_FILE", help="A site, dump, folder or glob. May be given many times."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Near = Annotated[
    str | None, typer.Option("--near", metavar="PLACE", help='Where "near me" is: a place, or LATITUDE,LONGITUDE.')
]
Limit = Annotated[int, typer.Option("--limit", min=1, help="How many rows to show.")]
Offset = Annotated[int, typer.Option("--offset", min=0, help="How many rows to skip.")]


def load_agent(domain: str, outputs: str | None) -> "Agent":
    folder = agent_folder(domain, outputs)
    from askschema import Agent

    return Agent.load(folder)


def position(near: str | None) -> tuple[float, float] | str | None:
    """--near as coordinates where it is two numbers, and otherwise as a place's name."""
    try:
        latitude, longitude = map(float, (near or "").split(","))
    except ValueError:
        return near
    return latitude, longitude
