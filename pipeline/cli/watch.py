"""`askschema watch`: have each refresh tell a webhook or a mailbox which rows newly match a question."""

from typing import TYPE_CHECKING, Annotated

import typer

from askschema.errors import AskSchemaError
from pipeline.cli.installation import require_build_extra
from pipeline.cli.options import DomainArgument, Near, Outputs, load_agent
from pipeline.cli.terminal import one_line, print_table

if TYPE_CHECKING:
    from pipeline.watching.watcher import Watcher

Target = Annotated[
    str | None,
    typer.Option(metavar="TARGET", envvar="ASKSCHEMA_NOTIFY", help="A webhook's address, or a mailtos:// URL."),
]


def watch(
    domain: DomainArgument,
    question: Annotated[str | None, typer.Argument(help='Such as "tell me when a jazz concert is added".')] = None,
    notify: Target = None,
    program: Annotated[str | None, typer.Option(metavar="THINGTALK", help="The question's program.")] = None,
    near: Near = None,
    show: Annotated[bool, typer.Option("--list", help="List the watches.")] = False,
    remove: Annotated[list[str] | None, typer.Option(metavar="ID", help="Remove a watch, by id or question.")] = None,
    outputs: Outputs = None,
) -> None:
    """Save a standing question. Each later build tells its target which rows have come to match."""
    require_build_extra()
    from askschema.english import counted
    from pipeline.watching.delivery import shown_target
    from pipeline.watching.watcher import watcher_of

    if sum(map(bool, (question, show, remove))) != 1 or (question and not notify) or (program and not question):
        raise AskSchemaError("Give a QUESTION with --notify; or else one of --list and --remove.")
    agent = load_agent(domain, outputs)
    with watcher_of(agent) as watcher:
        if question and notify:
            added, standing = watcher.add(question, program or agent.program_for(question, near), notify, near)
            print(one_line(f"Watch {added.id}: {added.question}"))
            print(one_line(f"Understood as: {standing.understood}"))
            today = counted(len(standing.matches), "row matches", "rows match")
            print(f"{today} today. Each build will tell {shown_target(notify)} of any that come to match.")
        elif remove:
            for removed in watcher.remove(remove):
                print(one_line(f"Removed watch {removed.id}: {removed.question}"))
        else:
            _list(watcher)


def _list(watcher: "Watcher") -> None:
    from pipeline.watching.delivery import shown_target

    rows = []
    for each in watcher.watches:
        waiting = sum(message.total for message in watcher.ledger.waiting if message.watch == each.id)
        rows.append((each.id, each.question, shown_target(each.notify), str(waiting)))
    print_table(("Id", "Question", "Tells", "Rows waiting"), rows)
