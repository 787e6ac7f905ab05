"""`askschema paraphrases`: have people reword questions, and train on their words."""

import re
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from askschema.errors import AskSchemaError
from pipeline.cli.installation import require_build_extra
from pipeline.cli.options import DomainArgument, Outputs
from pipeline.cli.terminal import one_line, print_table
from pipeline.domain.locations import agent_folder

paraphrases = typer.Typer(help="Have people reword questions, and train on their words.", no_args_is_help=True)


@paraphrases.command("export")
def export_sheet(
    domain: DomainArgument,
    file: Annotated[Path, typer.Argument(help="The sheet to write: NAME.xlsx or NAME.csv.")],
    count: Annotated[int, typer.Option(min=1, max=10_000, help="How many cards.")] = 100,
    wordings: Annotated[int, typer.Option(min=1, max=10, help="How many wordings to ask for on each.")] = 2,
    seed: Annotated[int, typer.Option(help="Another seed gives other cards.")] = 0,
    outputs: Outputs = None,
) -> None:
    """Write a spreadsheet of varied meanings, for people to put into their own words."""
    require_build_extra()
    from askschema.schema import Schema
    from pipeline.paraphrases.cards import sample_cards
    from pipeline.paraphrases.sheets import write_sheet
    from pipeline.synthesis.examples import read_examples

    folder = _built_folder(domain, outputs)
    cards = sample_cards(read_examples(folder / "synthesized.tsv"), Schema.read(folder / "schema.json"), count, seed)
    write_sheet(file, cards, wordings)
    print(f"Wrote {len(cards):,} cards to {file}.")


@paraphrases.command("import")
def import_sheets(
    domain: DomainArgument,
    files: Annotated[list[Path], typer.Argument(help="Filled sheets, or Schema2QA's paraphrase files.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check and report, but keep nothing.")] = False,
    outputs: Outputs = None,
) -> None:
    """Check people's wordings, and keep the sound ones for the next build."""
    require_build_extra()
    from askschema.parser.labels import Labels
    from askschema.schema import Schema
    from pipeline.paraphrases.intake import PARAPHRASES, keep, take_in
    from pipeline.paraphrases.sheets import read_paraphrases
    from schemaorg.inference.profile import Profile

    folder = _built_folder(domain, outputs)
    wordings = [each._replace(place=f"{file}, {each.place}") for file in files for each in read_paraphrases(file)]
    if not wordings:
        raise AskSchemaError("The question columns are empty. Fill them in, and save the sheet.")
    labels = Labels.read(folder / "agent" / "parser" / "labels.json")
    intake = take_in(
        wordings, Schema.read(folder / "schema.json"), Profile.read(folder / "profile.json"), {*labels.fixed}
    )
    for wording, reason in intake.rejected:
        print(one_line(f"{wording.place}: “{wording.question[:200]}” is rejected. {reason}"), file=sys.stderr)
    if not intake.kept:
        raise AskSchemaError("Every wording was rejected. Is the file for this domain?")
    reasons = Counter(re.split(r"[:.] |, at character", reason)[0] for _, reason in intake.rejected)
    figures = {"Accepted": f"{len(intake.kept):,}", "Rejected": f"{len(intake.rejected):,}"}
    figures |= {f"- {reason}": f"{count:,}" for reason, count in reasons.most_common()}
    print_table(("Wordings", f"{len(wordings):,}"), list((figures | intake.variety(labels.known_words)).items()))
    if not dry_run:
        print(f"{keep(folder, intake.kept):,} are new in {folder / PARAPHRASES}. The next build trains on them.")


def _built_folder(domain: str, outputs: str | None) -> Path:
    folder = agent_folder(domain, outputs).resolve().parent
    if not all((folder / name).is_file() for name in ("schema.json", "profile.json", "synthesized.tsv")):
        raise AskSchemaError(f"{folder} holds an agent, but not the rest of its build. Run `askschema build` first.")
    return folder
