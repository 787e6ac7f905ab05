"""What every protocol shares: the sites, the threads that answer, and the watch for rebuilds."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from askschema.agent import Agent
from askschema.answers import Answer
from askschema.conversation import fits, replay
from askschema.cores import usable_cores
from askschema.errors import AskSchemaError, nearest_name
from askschema.server.limits import ANSWER_SECONDS, MAX_WAITING, REQUESTS_PER_MINUTE, RateLimit, Refusal
from askschema.server.recorded import RecordedQuestions
from askschema.server.site import Site

WATCH_SECONDS = 0.5
# ONNX Runtime and DuckDB release the GIL. Two threads at least, so that one slow query doesn't hold up the rest.
FEWEST_THREADS, MOST_THREADS = 2, 4
Result = TypeVar("Result")


@dataclass(frozen=True)
class Options:
    origins: tuple[str, ...] = ()  # for every site, besides those in its manifest
    hosts: tuple[str, ...] = ()  # the names that the server is reached by, besides localhost and addresses
    rate_limit: RateLimit = field(default_factory=lambda: RateLimit(REQUESTS_PER_MINUTE))
    record: bool = False
    owner_token: str | None = None  # turns the review page on
    pictures: bool = True  # whether the page shows those that a site's markup names
    workers: int = 1  # processes, each with a Service of its own


class Service:
    def __init__(self, folders: Sequence[Path], options: Options) -> None:
        self.options = options
        self.sites: dict[str, Site] = {}
        for site in (Site(folder, options.origins) for folder in dict.fromkeys(folders)):
            if self.sites.setdefault(site.name, site) is not site:
                raise AskSchemaError(f"Two of these agents are called {site.name}. Serve one, or rebuild it renamed.")
        keeping = self.sites.values() if options.record or options.owner_token else ()
        self.recorded = {site.name: RecordedQuestions(site.folder, site.name) for site in keeping}
        threads = max(FEWEST_THREADS, min(usable_cores() // options.workers, MOST_THREADS))
        self._threads = ThreadPoolExecutor(threads, "answer")
        self._waiting = 0

    def site(self, name: str | None, origin: str | None = None) -> Site:
        """The only site needs no name. `origin` is that of another site's page that is asking."""
        if not name and len(self.sites) > 1:
            raise AskSchemaError(f"Say which site to ask, with `site`: {', '.join(self.sites)}.")
        site = self.sites.get(name) if name else next(iter(self.sites.values()))
        if site is None:
            raise Refusal(404, f"There is no site called {name!r}. {nearest_name(name or '', self.sites)}")
        if origin and origin not in site.origins:
            raise Refusal(403, f"Pages at {origin} may not ask {site.name}. Its owner can list them with --origin.")
        return site

    def open_to(self, origin: str | None) -> list[Site]:
        return [site for site in self.sites.values() if not origin or origin in site.origins]

    async def ask(self, site: Site, question: str, **settings: Any) -> Answer:
        return await self.run(site, lambda agent: self.answer(site, agent, question, **settings))

    def answer(
        self,
        site: Site,
        agent: Agent,
        question: str,
        *,
        previous: str | None = None,
        earlier: Sequence[str] = (),
        record: bool = True,
        **asker: Any,
    ) -> Answer:
        """Work for `run`. A follow-up comes with the `previous` answer's program, or with the `earlier` questions."""
        followed = previous if previous and fits(agent, previous) else replay(agent, earlier)
        answer = agent.ask(question, previous=followed, **asker)
        if record and self.options.record and answer.status == "unsure":
            self.recorded[site.name].note(question)
        return answer

    async def run(self, site: Site, work: Callable[[Agent], Result]) -> Result:
        """Do work with a site's agent, off the event loop, within the limits of queue and time."""

        def borrow() -> Result:
            with site.agent() as agent:
                return work(agent)

        if self._waiting >= MAX_WAITING:
            raise Refusal(503, "The server is busy. Ask again in a moment.", retry_after=1)
        self._waiting += 1
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                return await asyncio.wrap_future(self._threads.submit(borrow))
        except TimeoutError:
            message = f"There was no answer within {ANSWER_SECONDS:g} seconds. Ask again, or ask a narrower question."
            raise Refusal(503, message, retry_after=1) from None
        finally:
            self._waiting -= 1

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """While this is open, rebuilt agents are picked up."""
        watcher = asyncio.create_task(self._watch())
        try:
            yield
        finally:
            watcher.cancel()
            self._threads.shutdown(cancel_futures=True)

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            for site in self.sites.values():
                await asyncio.to_thread(site.refresh)
