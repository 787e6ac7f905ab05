"""What a crawl fetched and what it did not, as summary.json records it."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from askschema.english import counted
from schemaorg.crawl.frontier import Frontier, State
from schemaorg.crawl.scope import CrawlPlan

SUMMARY_FILE = "summary.json"
VERSION = 1
OVER_LIMIT = "over the page limit"  # a reason for skipping


@dataclass(frozen=True)
class CrawlSummary:
    coverage: list[Any]  # the plan's
    fetched: int
    unchanged: int  # the site answered a conditional request with 304
    kept: int  # they can't be read now, so the last crawl's copy stays
    sitemaps: int
    skipped: dict[str, int]  # URLs by reason, commonest first
    failed: dict[str, int]
    examples: dict[str, str]  # a URL for each reason
    unreadable: dict[str, int] = field(default_factory=dict)  # the kept pages
    dropped: dict[str, int] = field(default_factory=dict)  # the last crawl's pages that are gone
    keep_days: float = CrawlPlan.keep_days
    version: int = VERSION

    @classmethod
    def of(cls, plan: CrawlPlan, frontier: Frontier) -> "CrawlSummary":
        examples: dict[str, str] = {}

        def reasons(*states: State) -> dict[str, int]:
            outcomes = frontier.outcomes(*states)
            examples.update((outcome.reason, outcome.example) for outcome in outcomes)
            return {outcome.reason: outcome.urls for outcome in outcomes}

        return cls(
            plan.coverage(),
            fetched=frontier.count(State.FETCHED),
            unchanged=frontier.count(State.UNCHANGED),
            kept=frontier.count(State.KEPT),
            sitemaps=frontier.count(State.SITEMAP),
            skipped=reasons(State.SKIPPED),
            failed=reasons(State.FAILED, State.FAILED_FOR_NOW),
            unreadable=reasons(State.KEPT),
            dropped=reasons(State.DROPPED),
            examples=examples,
            keep_days=plan.keep_days,
        )

    @property
    def pages(self) -> int:
        """Those that the site served or confirmed."""
        return self.fetched + self.unchanged

    def describe(self) -> list[str]:
        unchanged = f"; {self.unchanged:,} were unchanged" if self.unchanged else ""
        lines = [f"Fetched {counted(self.fetched, 'page')}{unchanged}."]
        if self.kept:
            kept = counted(self.kept, "page")
            lines.append(f"Kept the last copy of {kept} that can't be read, for up to {self.keep_days:g} days.")
        return lines + self.describe_problems()

    def describe_problems(self) -> list[str]:
        """A line for each reason why a URL gave no page."""
        groups = {
            "Unreadable": self.unreadable,
            "Dropped": self.dropped,
            "Failed": self.failed,
            "Skipped": self.skipped,
        }
        return [
            f"{verb} {count:,} ({reason}), such as {self.examples[reason]}"
            for verb, reasons in groups.items()
            for reason, count in reasons.items()
        ]

    def write(self, folder: Path) -> None:
        (folder / SUMMARY_FILE).write_text(json.dumps(asdict(self), indent=1), "utf-8")

    @classmethod
    def read(cls, folder: Path) -> "CrawlSummary | None":
        try:
            summary = cls(**json.loads((folder / SUMMARY_FILE).read_bytes()))
        except (OSError, ValueError, TypeError):
            return None
        return summary if summary.version == VERSION else None
