"""The stage that fetches a domain's URLs."""

from pathlib import Path

from askschema.errors import AskSchemaError
from pipeline.domain.domain import is_url
from pipeline.tasks.base import Stage
from pipeline.tasks.stamps import STATE, digest_path
from schemaorg.crawl.crawl import crawl
from schemaorg.crawl.scope import CrawlPlan, start_url
from schemaorg.sources.files import CRAWL_INDEX

CRAWL_FOLDER = "crawl"


class Crawl(Stage):
    """Crawl the sources that are URLs. Only `refresh`, or a change in what is to be fetched, crawls them again."""

    artifacts = (CRAWL_FOLDER,)
    reruns_for_new_code = False  # an upgrade is no reason to fetch a site again

    def plan(self) -> CrawlPlan:
        urls = tuple(start_url(source) for source in self.spec.sources if is_url(source))
        return CrawlPlan(urls, **self.spec.settings.crawl.model_dump(exclude={"min_kept"}))

    def settings(self) -> object:
        return self.plan().coverage()

    def forced(self) -> bool:
        return self.refresh

    def build(self, scratch: Path) -> None:
        if not self.plan().urls:
            raise AskSchemaError(f"No source of {self.spec.name} is a URL, so there is nothing to crawl.")
        work, previous = self.folder / STATE / "crawl.partial", self.folder / CRAWL_FOLDER
        summary = crawl(self.plan(), scratch / CRAWL_FOLDER, work, previous, self.spec.settings.crawl.min_kept)
        for line in summary.describe():
            self.say(line)

    def _artifact_digests(self) -> dict[str, str]:
        """The index names each page by its content, so it stands for them all."""
        return {CRAWL_FOLDER: digest_path(self.folder / CRAWL_FOLDER / CRAWL_INDEX, self.folder)}
