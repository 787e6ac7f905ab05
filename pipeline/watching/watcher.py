"""Add and remove watches, find the rows that newly match them, and deliver that news."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from uuid import uuid4

from filelock import FileLock

from askschema import Agent
from askschema.english import counted
from askschema.errors import AskSchemaError
from askschema.standing import Entry, StandingQuestion
from askschema.thingtalk import read_program
from pipeline.watching.delivery import DeliveryError, check_target, deliver, shown_target
from pipeline.watching.ledger import Ledger, Look, Message
from pipeline.watching.watch_file import Watch, read_watches, write_watches

MAX_ROWS = 1_000  # in one message; more rows make more messages


@contextmanager
def watcher_of(agent: Agent) -> Iterator["Watcher"]:
    """Its files are beside the agent's folder, and one process at a time has them."""
    folder = agent.folder.resolve().parent
    with FileLock(folder / ".watches.lock"):
        yield Watcher(agent, folder)


class Watcher:
    def __init__(self, agent: Agent, folder: Path) -> None:
        self._agent, self._folder, self._site = agent, folder, agent.manifest["domain"]
        self.watches, self.ledger = read_watches(folder), Ledger.read(folder)

    def add(self, question: str, program: str, target: str, near: str | None) -> tuple[Watch, StandingQuestion]:
        """What matches today is not news. The same watch is kept only once."""
        check_target(target)
        taken = {watch.id for watch in self.watches}
        number = next(str(number) for number in count(1) if str(number) not in taken)
        watch = Watch(id=number, question=question, program=program, notify=target, near=near)
        standing = self._standing(watch)
        for other in self.watches:
            if (other.program, other.notify, other.near) == (program, target, near):
                return other, standing
        self.ledger.forget(watch.id)
        self.ledger.looks[watch.id] = self._look(watch, standing)
        self.ledger.write(self._folder)
        self.watches.append(watch)
        write_watches(self._folder, self.watches)
        return watch, standing

    def remove(self, names: Sequence[str]) -> list[Watch]:
        """By id or by question, with the messages that wait for them."""
        for name in names:
            if not any(name in (watch.id, watch.question) for watch in self.watches):
                raise AskSchemaError(f"There is no watch {name!r}. `askschema watch DOMAIN --list` shows them.")
        removed = [watch for watch in self.watches if watch.id in names or watch.question in names]
        self.watches = [watch for watch in self.watches if watch not in removed]
        write_watches(self._folder, self.watches)
        for watch in removed:
            self.ledger.forget(watch.id)
        self.ledger.write(self._folder)
        return removed

    def tell(self, say: Callable[[str], None], *, is_refresh: bool) -> list[str]:
        """Deliver all that is new or still waits, and return what went wrong.

        A message is on the disk before it is sent, and stays there until it has arrived.
        """
        problems = []
        for watch in self.watches:
            try:
                self._look_again(watch, is_refresh)
            except AskSchemaError as error:
                problems.append(f"Watch {watch.id} can't run: {error}")
            try:
                self._deliver(watch, say)
            except DeliveryError as error:
                problems.append(
                    f"Watch {watch.id} could not tell {shown_target(watch.notify)}: {str(error).removesuffix('.')}."
                    " The message is kept, and the next build tries again."
                )
        return problems

    def _standing(self, watch: Watch) -> StandingQuestion:
        return StandingQuestion(self._agent.store, self._site, read_program(watch.program), near=watch.near)

    def _look(self, watch: Watch, standing: StandingQuestion) -> Look:
        assert self._agent.store.history
        matched = [match.id for match in standing.matches]
        return Look(asked=(watch.program, watch.near), data=self._agent.store.history.data, matched=matched)

    def _look_again(self, watch: Watch, is_refresh: bool) -> None:
        standing = self._standing(watch)
        last, look = self.ledger.looks.get(watch.id), self._look(watch, standing)
        if last and last.asked == look.asked:  # otherwise the owner has just written or changed it
            if last.data == look.data and not is_refresh:
                return
            known = set(last.matched)
            new = [match for match in standing.matches if match.id not in known]
            for start in range(0, len(new), MAX_ROWS):
                self.ledger.waiting.append(self._message(watch, standing.entries(new[start : start + MAX_ROWS])))
        self.ledger.looks[watch.id] = look
        self.ledger.write(self._folder)

    def _message(self, watch: Watch, entries: Sequence[Entry]) -> Message:
        title = _one_line(f"{self._site}: {counted(len(entries), 'new match', 'new matches')} for “{watch.question}”")
        parts = ((entry.name, entry.facts, entry.url) for entry in entries)
        text = "\n\n".join("\n".join(map(_one_line, filter(None, lines))) for lines in parts)
        rows = [entry.row | {"id": entry.id} for entry in entries]
        about = {"site": self._site, "watch": watch.id, "question": watch.question}
        return Message(id=uuid4().urn, title=title, message=text, total=len(rows), rows=rows, **about)

    def _deliver(self, watch: Watch, say: Callable[[str], None]) -> None:
        for message in [message for message in self.ledger.waiting if message.watch == watch.id]:
            deliver(message, watch.notify)
            self.ledger.waiting.remove(message)
            self.ledger.write(self._folder)
            say(f"Watch {watch.id} told {shown_target(watch.notify)} of {counted(message.total, 'row')}.")


def _one_line(text: str) -> str:
    return " ".join(text.split())
