"""The questions that wait for the owner's review. Nothing about who asked, or from where, is kept."""

import json
import logging
import sqlite3
import threading
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from askschema.errors import AskSchemaError
from askschema.migrations import upgrade_recorded_questions

FILE = "review.sqlite"
FORMAT = 2
MAX_QUESTIONS = 1_000  # for each site; the one that was asked longest ago goes first

_TABLE = """CREATE TABLE IF NOT EXISTS questions (
    site TEXT, key TEXT, question TEXT, unsure INTEGER, downvotes INTEGER, last_seen REAL, vote TEXT,
    PRIMARY KEY (site, key))"""
_NOTE = """INSERT INTO questions VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
    unsure = unsure + excluded.unsure, downvotes = downvotes + excluded.downvotes, last_seen = excluded.last_seen,
    vote = coalesce(excluded.vote, vote)"""
_TRIM = """DELETE FROM questions WHERE rowid IN (
    SELECT rowid FROM questions WHERE site = ? ORDER BY last_seen DESC LIMIT -1 OFFSET ?)"""
_SELECT = "SELECT question, unsure, downvotes, vote FROM questions WHERE site = ?"

log = logging.getLogger("askschema.server")


@dataclass(frozen=True)
class Vote:
    """The answer that was last voted down."""

    program: str
    text: str
    previous: str | None  # the program that the question followed up
    is_taught: bool  # whether a lesson gave it


@dataclass(frozen=True)
class Recorded:
    question: str
    unsure: int = 0  # how many times
    downvotes: int = 0
    vote: Vote | None = None  # release 0.3.0 kept none


class RecordedQuestions:
    """One site's, in a file beside its agent's folder, so that they outlive rebuilds. Safe to share between threads."""

    def __init__(self, agent_folder: Path, site: str) -> None:
        self.path, self._site, self._lock = agent_folder.resolve().parent / FILE, site, threading.Lock()
        try:
            self.path.touch(0o600)
            self._connection = sqlite3.connect(self.path, check_same_thread=False, isolation_level=None)
            upgrade_recorded_questions(self._connection)
            if self._run("PRAGMA user_version")[0][0] not in (0, FORMAT):
                raise AskSchemaError(f"{self.path} was written by another release. Upgrade askschema, or move it away.")
            self._connection.executescript(f"PRAGMA secure_delete = ON; PRAGMA user_version = {FORMAT}; {_TABLE}")
        except (OSError, sqlite3.Error) as error:
            raise AskSchemaError(f"Questions can't be kept in {self.path}: {error}. Mend or move it.") from None

    def note(self, question: str, vote: Vote | None = None) -> None:
        """Record a down-vote, or else that the agent was unsure. A full disk costs the record, and not the answer."""
        counts, voted = ((0, 1), json.dumps(asdict(vote))) if vote else ((1, 0), None)
        try:
            self._run(_NOTE, self._site, key_of(question), " ".join(question.split()), *counts, time.time(), voted)
            self._run(_TRIM, self._site, MAX_QUESTIONS)
        except sqlite3.Error as error:
            log.warning("[%s] A question was not recorded in %s: %s", self._site, self.path, error)

    def waiting(self) -> list[Recorded]:
        """The most pressing first."""
        return self._read(f"{_SELECT} ORDER BY unsure + 3 * downvotes DESC, last_seen DESC")

    def find(self, question: str) -> Recorded:
        """A question's record, which is empty if it has none."""
        found = self._read(f"{_SELECT} AND key = ?", key_of(question))
        return found[0] if found else Recorded(" ".join(question.split()))

    def forget(self, question: str) -> None:
        self._run("DELETE FROM questions WHERE site = ? AND key = ?", self._site, key_of(question))

    def _read(self, sql: str, *parameters: object) -> list[Recorded]:
        rows = self._run(sql, self._site, *parameters)
        return [Recorded(row[0], row[1], row[2], Vote(**json.loads(row[3])) if row[3] else None) for row in rows]

    def _run(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(sql, parameters).fetchall()


def key_of(question: str) -> str:
    return " ".join(question.casefold().split()).rstrip("?!. ")
