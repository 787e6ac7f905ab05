"""The `askschema` command. Each subcommand has a file, which imports its heavy parts only when it runs."""

import io
import os
import sys

import typer

from askschema.errors import AskSchemaError
from pipeline.cli.ask import ask
from pipeline.cli.build import build
from pipeline.cli.demo import demo
from pipeline.cli.evaluate import evaluate
from pipeline.cli.extract import extract
from pipeline.cli.fetch import fetch
from pipeline.cli.init import init
from pipeline.cli.paraphrases import paraphrases
from pipeline.cli.parse import parse
from pipeline.cli.preview import preview
from pipeline.cli.query import query
from pipeline.cli.serve import serve
from pipeline.cli.teach import teach
from pipeline.cli.terminal import complain
from pipeline.cli.watch import watch

app = typer.Typer(
    help="Compile a website's schema.org markup into a small agent that answers questions about it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(demo)
app.command()(build)
app.command()(ask)
app.command()(query)
app.command()(parse)
app.command()(evaluate)
app.command()(serve)
app.command()(extract)
app.command()(init)
app.command()(fetch)
app.command()(teach)
app.command()(watch)
app.add_typer(paraphrases, name="paraphrases")
app.command()(preview)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="askschema")
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (AskSchemaError, OSError) as error:
        complain(error)
        sys.exit(1)
