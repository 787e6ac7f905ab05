"""`askschema build`: run the stages that are out of date."""

import sys
import time
from typing import Annotated

import typer

from annotations.settings import Level
from pipeline.cli.installation import require_build_extra
from pipeline.cli.options import Outputs, Sources
from pipeline.domain.locations import outputs_root


def build(
    domains: Annotated[
        list[str], typer.Argument(metavar="DOMAIN...", help="A bundled domain, a domain folder's path, or a new name.")
    ],
    source: Sources = None,
    wording: Annotated[Level | None, typer.Option(case_sensitive=False, help="Where phrases come from.")] = None,
    examples: Annotated[int | None, typer.Option(help="How many questions to synthesize and train on.")] = None,
    seed: Annotated[int | None, typer.Option(help="Seeds mining, synthesis and training.")] = None,
    evaluation: Annotated[str, typer.Option(metavar="FILE", help="Questions and programs to score on.")] = "",
    refresh: Annotated[bool, typer.Option("--refresh", help="Fetch the site again.")] = False,
    retrain: Annotated[bool, typer.Option("--retrain", help="Learn again from today's data.")] = False,
    workers: Annotated[int, typer.Option(min=1, help="How many stages may run at once.")] = 1,
    scheduler: Annotated[str | None, typer.Option(metavar="URL", help="Share the work through this luigid.")] = None,
    outputs: Outputs = None,
) -> None:
    """Compile sites into agents. Only what has changed is built again."""
    require_build_extra()
    from pipeline.tasks.build import Build
    from pipeline.tasks.runner import run_stages

    request = Build(
        domain=domains[0],
        source=source or (),
        outputs=str(outputs_root(outputs)),
        wording=str(wording or ""),
        examples=examples,
        seed=seed,
        evaluation=evaluation,
        refresh=refresh,
        retrain=retrain,
        requested_at=time.time(),
    )
    stages = request.for_domains(domains)
    run_stages(stages, workers, scheduler)
    for name, folder in {stage.spec.name: stage.folder for stage in stages}.items():
        print(f"[{name}] Ready. Ask it with `askschema ask {name}`.", file=sys.stderr)
        print(folder / "agent")
