"""`askschema ask`: one question, or a conversation on standard input or at a prompt."""

import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from askschema.errors import AskSchemaError
from pipeline.cli.answers import print_answer
from pipeline.cli.options import AsJson, DomainArgument, Limit, Near, Offset, Outputs, load_agent, position
from pipeline.cli.terminal import complain, input_lines, one_line
from pipeline.domain.locations import domain_outputs

if TYPE_CHECKING:
    from askschema.agent import Agent
    from askschema.agent import Near as Position

HISTORY_FILE = ".history"
HISTORY_MARK = "+"  # starts each line of it that holds a question


@dataclass
class Conversation:
    agent: "Agent"
    near: "Position"
    limit: int
    offset: int
    as_json: bool
    explains: bool
    previous: str | None  # the program that the next question follows

    def answer(self, question: str, skipped: int = 0) -> None:
        """Print the answer, with so many more rows skipped."""
        from askschema.conversation import next_previous
        from askschema.explanation import explain

        answer = self.agent.ask(question, self.near, self.offset + skipped, self.limit, previous=self.previous)
        print_answer(answer, self.as_json, explain(self.agent, question, answer, self.near) if self.explains else None)
        self.previous = next_previous(answer, self.previous)

    def say(self, question: str, skipped: int = 0) -> bool:
        """Print the answer or the error, and return whether the question could be asked."""
        try:
            self.answer(question, skipped)
        except AskSchemaError as error:
            complain(error)
            print(json.dumps({"error": str(error)}) if self.as_json else "", flush=True)
            return False
        print(end="" if self.as_json else "\n", flush=True)
        return True


def ask(
    domain: DomainArgument,
    question: Annotated[list[str] | None, typer.Argument(help="With none, one a line from standard input.")] = None,
    previous: Annotated[
        str | None, typer.Option(metavar="PROGRAM", help="The last answer's program, which the question follows.")
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Say why: the readings, each word's part, the lesson, the rows' order.")
    ] = False,
    as_json: AsJson = False,
    near: Near = None,
    limit: Limit = 10,
    offset: Offset = 0,
    outputs: Outputs = None,
) -> None:
    """Answer questions about a domain."""
    agent = load_agent(domain, outputs)
    conversation = Conversation(agent, position(near), limit, offset, as_json, explain, previous)
    if question:
        conversation.answer(" ".join(question))
    elif sys.stdin.isatty():
        print("Ask a question; `more` shows the next rows, and Ctrl-D leaves. For example:", file=sys.stderr)
        print(*(f"  {one_line(example)}" for example in agent.suggestions[:3]), sep="\n", file=sys.stderr)
        _prompt(conversation, domain_outputs(domain, outputs) / HISTORY_FILE, limit)
    elif not _answer_each(conversation, input_lines()):
        raise typer.Exit(1)


def _answer_each(conversation: Conversation, lines: Iterable[str]) -> bool:
    """Whether every question could be asked. One that can't doesn't cost the others. An empty line starts afresh."""
    succeeded = True
    for line in lines:
        if line:
            succeeded &= conversation.say(line)
        else:
            conversation.previous = None
    return succeeded


def _prompt(conversation: Conversation, history: Path, limit: int) -> None:
    _recall(history)
    question, followed, offset = "", conversation.previous, 0
    while True:
        try:
            line = input("> ").strip()
        except KeyboardInterrupt:
            print()
            continue
        except EOFError:
            return
        if line.lower() in ("exit", "quit"):
            return
        if not line:
            conversation.previous = None
            continue
        if question and line.lower() == "more":  # the same question, after the same turn
            conversation.previous, offset = followed, offset + limit
        else:
            question, followed, offset = line, conversation.previous, 0
            with suppress(OSError), history.open("a", encoding="utf-8", errors="replace") as file:
                print(HISTORY_MARK + line, file=file)
        conversation.say(question, offset)


def _recall(history: Path) -> None:
    """Turn on line editing, with the earlier questions under the up arrow. Windows' console has its own."""
    with suppress(ImportError, OSError):
        import readline

        for line in history.read_text("utf-8", "replace").splitlines():
            if line.startswith(HISTORY_MARK):
                readline.add_history(line.removeprefix(HISTORY_MARK))
