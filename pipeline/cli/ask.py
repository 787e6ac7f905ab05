"""`askschema ask`: one question, one for each line of standard input, or a prompt."""

import json
import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from askschema.errors import AskSchemaError
from pipeline.cli.answers import print_answer
from pipeline.cli.options import AsJson, DomainArgument, Limit, Near, Offset, Outputs, load_agent, position
from pipeline.cli.terminal import complain, input_lines, one_line
from pipeline.domain.locations import domain_outputs

if TYPE_CHECKING:
    from askschema.answers import Answer

HISTORY_FILE = ".history"


def ask(
    domain: DomainArgument,
    question: Annotated[list[str] | None, typer.Argument(help="With none, one a line from standard input.")] = None,
    as_json: AsJson = False,
    near: Near = None,
    limit: Limit = 10,
    offset: Offset = 0,
    outputs: Outputs = None,
) -> None:
    """Answer questions about a domain."""
    agent = load_agent(domain, outputs)
    answer = partial(agent.ask, near=position(near), offset=offset, limit=limit)
    if question:
        print_answer(answer(" ".join(question)), as_json)
    elif sys.stdin.isatty():
        print("Ask a question; `more` shows the next rows, and Ctrl-D leaves. For example:", file=sys.stderr)
        print(*(f"  {one_line(example)}" for example in agent.suggestions[:3]), sep="\n", file=sys.stderr)
        _converse(answer, domain_outputs(domain, outputs) / HISTORY_FILE, limit, as_json)
    elif not _answer_each(answer, filter(None, input_lines()), as_json):
        raise typer.Exit(1)


def _answer_each(answer: Callable[..., "Answer"], questions: Iterable[str], as_json: bool) -> bool:
    """Whether every question could be asked. One that can't doesn't cost the others."""
    succeeded = True
    for question in questions:
        try:
            print_answer(answer(question), as_json)
        except AskSchemaError as error:
            complain(error)
            succeeded = False
            if as_json:
                print(json.dumps({"error": str(error)}))
        print(end="" if as_json else "\n", flush=True)
    return succeeded


def _converse(answer: Callable[..., "Answer"], history: Path, limit: int, as_json: bool) -> None:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
    from prompt_toolkit.history import FileHistory

    kept = FileHistory(history) if os.access(history.parent, os.W_OK) else None
    session: PromptSession[str] = PromptSession("> ", history=kept, auto_suggest=AutoSuggestFromHistory())
    last, offset = "", 0
    while True:
        try:
            line = session.prompt().strip()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if line.lower() in ("exit", "quit"):
            return
        if line:
            last, offset = (last, offset + limit) if last and line.lower() == "more" else (line, 0)
            _answer_each(partial(answer, offset=offset), [last], as_json)
