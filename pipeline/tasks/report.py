"""The stage that writes report.html."""

from collections.abc import Iterable
from pathlib import Path

from pipeline.domain.domain import is_url
from pipeline.tasks.agent import Evaluate
from pipeline.tasks.base import Stage
from pipeline.tasks.crawl import CRAWL_FOLDER
from pipeline.tasks.stamps import stage_times
from schemaorg.crawl.summary import SUMMARY_FILE, CrawlSummary

READS = (
    "ingest.json",
    "inference.json",
    "schema.json",
    "profile.json",
    "annotations.txt",
    "synthesized.tsv",
    "parser/training.json",
    "evaluation.json",
)


class Report(Stage):
    """Describe the build in one page."""

    artifacts = ("report.html",)

    def requires(self) -> list[Stage]:
        return [self.clone(Evaluate)]

    def inputs(self) -> Iterable[Path]:
        return [self.folder / name for name in (*READS, f"{CRAWL_FOLDER}/{SUMMARY_FILE}")]

    def build(self, scratch: Path) -> None:
        from pipeline.report.report import render_report

        crawl = CrawlSummary.read(self.folder / CRAWL_FOLDER) if any(map(is_url, self.spec.sources)) else None
        earlier = {stage.name for stage in self.with_prerequisites().values()} - {
            self.name
        }  # an old stamp may outlive its stage
        times = {name: seconds for name, seconds in stage_times(self.folder).items() if name in earlier}
        report = render_report(self.folder, crawl, times, self.spec.origin.folder)
        (scratch / "report.html").write_text(report, "utf-8", "replace")
