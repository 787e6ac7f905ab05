"""The stage that tells each watch's target which rows newly match."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from askschema.errors import AskSchemaError
from pipeline.tasks.agent import Agent
from pipeline.tasks.base import Stage
from pipeline.watching.ledger import Ledger
from pipeline.watching.watch_file import WATCH_FILE, read_watches


class Notify(Stage):
    """It fails, and so runs again at the next build, while a message is undelivered."""

    reruns_for_new_code = False

    def requires(self) -> list[Stage]:
        return [self.clone(Agent)]

    def inputs(self) -> Iterable[Path]:
        return [self.folder / "agent" / "manifest.json", self.folder / WATCH_FILE]

    def forced(self) -> bool:
        return self.refresh

    def is_current(self) -> bool:
        try:
            watched = {watch.id for watch in read_watches(self.folder)}
            if not watched:
                return True
            is_waiting = any(message.watch in watched for message in Ledger.read(self.folder).waiting)
        except AskSchemaError:  # `build` says what is wrong, once the agent is up to date
            return False
        return not is_waiting and super().is_current()

    def build(self, scratch: Path) -> None:
        import askschema
        from pipeline.watching.watcher import watcher_of

        with closing(askschema.Agent.load(self.folder / "agent")) as agent, watcher_of(agent) as watcher:
            problems = watcher.tell(self.say, is_refresh=self.refresh)
        if problems:
            raise AskSchemaError("\n".join((*problems, f"The agent of {self.spec.name} is built, and up to date.")))
