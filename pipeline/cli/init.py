"""`askschema init`: write a commented domain folder from a source."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from askschema.errors import AskSchemaError
from pipeline.cli.installation import require_build_extra
from pipeline.cli.options import Outputs, Sources
from pipeline.domain.locations import DOMAIN_FILES, domain_name, outputs_root


def init(
    folder: Annotated[Path, typer.Argument(help="The folder to write. Its name becomes the domain's.")],
    source: Sources = None,
    outputs: Outputs = None,
) -> None:
    """Read a site, and write a domain folder that lists its properties, ready for your phrases and templates."""
    require_build_extra()
    from askschema.schema import Schema
    from pipeline.domain.starter import starter_files
    from pipeline.tasks.runner import run_stages
    from pipeline.tasks.schema import InferSchema
    from schemaorg.inference.findings import Findings
    from schemaorg.inference.profile import Profile

    folder = folder.expanduser().resolve()
    if taken := [path for path in (folder / name for name in DOMAIN_FILES) if path.exists()]:
        raise AskSchemaError(f"{taken[0]} already exists. Edit it, or choose another folder.")
    if folder.is_file():
        raise AskSchemaError(f"{folder} is a file. Use `askschema init FOLDER --source URL_OR_FILE`.")
    stage = InferSchema(domain=domain_name(folder.name), source=source or (), outputs=str(outputs_root(outputs)))
    run_stages([stage])
    files = starter_files(
        folder,
        stage.spec.sources,
        Schema.read(stage.folder / "schema.json"),
        Profile.read(stage.folder / "profile.json"),
        Findings.read(stage.folder / "inference.json"),
    )
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
        print(folder / name)
    print(f"Edit these files, then run `askschema build {folder}`.", file=sys.stderr)
