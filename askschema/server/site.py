"""One served agent, which is exchanged for its rebuilt self while questions go on."""

import logging
import re
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from askschema.agent import Agent
from askschema.errors import AskSchemaError

LOAD_ATTEMPTS = 5
RETRY_SECONDS = 30  # before a folder that failed to load, and has not changed since, is tried again
_ORIGIN = re.compile(r"https?://([a-z0-9_.-]+|\[[0-9a-f:]+\])(:\d+)?")

Signature = frozenset[tuple[Path, int, int, int]]
log = logging.getLogger("askschema.server")


@dataclass(frozen=True)
class TableSummary:
    name: str
    label: str
    plural: str
    rows: int


@dataclass(frozen=True)
class About:
    """What a visitor may know of a site."""

    name: str
    build: str
    tables: tuple[TableSummary, ...]
    suggestions: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class _Loaded:
    agent: Agent
    about: About
    origins: frozenset[str]
    signature: Signature


class Site:
    """Safe to share between threads."""

    def __init__(self, folder: Path, origins: Iterable[str] = ()) -> None:
        self.folder, self._origins = folder, tuple(origins)
        self._loaded = self._load(None)
        self.name = self._loaded.about.name
        self._borrowers: Counter[_Loaded] = Counter()
        self._lending, self._refreshing = threading.Lock(), threading.Lock()
        self._failed: tuple[Signature | None, float] = (None, 0)

    @property
    def about(self) -> About:
        return self._loaded.about

    @property
    def origins(self) -> frozenset[str]:
        """Those whose pages may embed the question box, and call the API."""
        return self._loaded.origins

    @contextmanager
    def agent(self) -> Iterator[Agent]:
        """The current agent. One that is replaced meanwhile stays open until its last borrower is done."""
        with self._lending:
            loaded = self._loaded
            self._borrowers[loaded] += 1
        try:
            yield loaded.agent
        finally:
            with self._lending:
                self._borrowers[loaded] -= 1
                self._close_if_idle(loaded)

    def refresh(self) -> None:
        """Take up a rebuild or a new lesson. While the folder can't be loaded, the last good agent answers."""
        with self._refreshing:
            signature, (failed, retry_at) = _signature(self.folder), self._failed
            if signature == self._loaded.signature or (signature == failed and time.monotonic() < retry_at):
                return
            try:
                fresh = self._load(self.name)
            except AskSchemaError as error:
                if signature != failed:
                    log.warning("[%s] Still serving the last good agent. %s", self.name, error)
                self._failed = (signature, time.monotonic() + RETRY_SECONDS)
                return
            with self._lending:
                old, self._loaded = self._loaded, fresh
                self._close_if_idle(old)
            log.info("[%s] Reloaded build %s.", self.name, fresh.about.build)

    def _close_if_idle(self, loaded: _Loaded) -> None:
        if loaded is not self._loaded and not self._borrowers[loaded]:
            del self._borrowers[loaded]
            loaded.agent.close()

    def _load(self, name: str | None) -> _Loaded:
        """An agent opens its files one by one, so it is of one build only if none changed until all were open."""
        for _ in range(LOAD_ATTEMPTS):
            signature, agent, fault = _signature(self.folder), None, None
            try:
                agent = Agent.load(self.folder)
                loaded = self._warm(agent, name, signature)
                if signature == _signature(self.folder):
                    return loaded
            except AskSchemaError as error:
                fault = error
            except Exception as error:  # ONNX Runtime and tokenizers raise bare Exceptions for a damaged file
                fault = AskSchemaError(f"The agent in {self.folder} can't be read ({error}). Build it again.")
            if agent:
                agent.close()
            if fault and signature == _signature(self.folder):
                raise fault
        raise AskSchemaError(f"{self.folder} keeps changing as it is read. Wait for the build or the copy to finish.")

    def _warm(self, agent: Agent, name: str | None, signature: Signature) -> _Loaded:
        manifest: dict[str, Any] = agent.manifest
        tables = tuple(TableSummary(t.name, t.label, t.plural, agent.store.size(t.name)) for t in agent.schema.tables)
        agent.ask(f"show me {tables[0].plural}")
        agent.completer.complete(tables[0].plural)
        about = About(name or manifest["domain"], manifest["build"], tables, tuple(agent.suggestions))
        origins = frozenset((*self._origins, *manifest.get("origins", ())))
        if wrong := [origin for origin in origins if not _ORIGIN.fullmatch(origin)]:
            raise AskSchemaError(
                f"{wrong[0]!r} is not an origin as a browser sends it. "
                "Write it like https://www.example.com: in ASCII (xn--), with no wildcard."
            )
        return _Loaded(agent, about, origins, signature)


def _signature(folder: Path) -> Signature:
    try:
        statuses = [(path, path.stat()) for path in folder.rglob("*") if path.is_file()]
    except OSError:  # it is being replaced
        return frozenset()
    return frozenset((path, status.st_ino, status.st_size, status.st_mtime_ns) for path, status in statuses)
