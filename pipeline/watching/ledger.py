"""watched.json: for each watch, the rows that matched at the last look, and the messages that wait to be delivered."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from askschema.errors import AskSchemaError
from askschema.textfile import replace_file

LEDGER_FILE = "watched.json"
FORMAT = 1


class Message(BaseModel):
    """What a webhook is sent. A mail has its `title` and its `message`."""

    id: str  # the same each time that it is tried
    site: str
    watch: str
    question: str
    title: str
    message: str
    total: int
    rows: list[dict[str, Any]]


class Look(BaseModel):
    asked: tuple[str, str | None]  # the program and the place
    data: str  # the digest of the site's data
    matched: list[int]


class Ledger(BaseModel):
    format: int = FORMAT
    looks: dict[str, Look] = {}  # by watch
    waiting: list[Message] = []  # the oldest first

    @classmethod
    def read(cls, folder: Path) -> "Ledger":
        path = folder / LEDGER_FILE
        try:
            ledger = cls.model_validate_json(path.read_bytes()) if path.exists() else cls()
        except ValidationError:
            raise AskSchemaError(
                f"{path} can't be read. Restore it, or delete it to drop the messages that wait and watch from now on."
            ) from None
        if ledger.format > FORMAT:
            raise AskSchemaError(f"{path} was written by a later release. Upgrade askschema.")
        return ledger

    def write(self, folder: Path) -> None:
        replace_file(folder / LEDGER_FILE, self.model_dump_json())

    def forget(self, watch: str) -> None:
        self.looks.pop(watch, None)
        self.waiting = [message for message in self.waiting if message.watch != watch]
