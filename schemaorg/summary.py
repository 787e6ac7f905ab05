"""What reading counted, and what it left out."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

EXAMPLES_PER_REASON = 20
LISTED_BARE_PAGES = 1000


class Dropped(NamedTuple):
    document: int  # its number among all the sources' documents
    page: str  # a URL, or a file and line
    property: str | None  # None for a whole block or page
    value: str
    reason: str


@dataclass(frozen=True)
class IngestSummary:
    documents: int  # pages, and lines of dumps
    without_markup: int
    entities: int
    merged: int  # mentions that joined another mention of the same entity
    types: dict[str, int]  # top-level entities by type, commonest first
    reasons: dict[str, int]  # values, blocks and pages left out, commonest reason first
    dropped: tuple[Dropped, ...]  # the first EXAMPLES_PER_REASON of each reason
    pages_without_markup: tuple[str, ...]  # the first LISTED_BARE_PAGES

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"dropped": [example._asdict() for example in self.dropped]}

    def describe(self) -> list[str]:
        """A line for the whole, then one for each reason with its first example."""
        lines = [f"Read {self.entities:,} entities from {self.documents:,} pages or records."]
        for reason, count in self.reasons.items():
            example = next(example for example in self.dropped if example.reason == reason)
            what = f"{example.property} {example.value!r} in " if example.property else ""
            lines.append(f"Left out {count:,} ({reason}), such as {what}{example.page}")
        return lines


@dataclass
class Tally:
    """A summary in the making. Tallies of shards add up to the same result however the work was divided."""

    counts: Counter[str] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)
    examples: list[Dropped] = field(default_factory=list)
    bare_pages: list[tuple[int, str]] = field(default_factory=list)  # each with its document's number
    document: int = 0  # where reading is now
    page: str = ""

    def drop(self, reason: str, prop: str | None = None, value: object = "") -> None:
        self.reasons[reason] += 1
        if self.reasons[reason] <= EXAMPLES_PER_REASON:
            shown = "…" if isinstance(value, dict | list) else str(value)[:120]
            self.examples.append(Dropped(self.document, self.page, prop, shown, reason))

    def note_no_markup(self) -> None:
        self.counts["bare"] += 1
        if self.counts["bare"] <= LISTED_BARE_PAGES:
            self.bare_pages.append((self.document, self.page))

    def to_json(self) -> dict[str, Any]:
        examples = [list(example) for example in self.examples]
        return {"counts": self.counts, "reasons": self.reasons, "examples": examples, "bare": self.bare_pages}

    def add(self, other: dict[str, Any]) -> None:
        self.counts.update(other["counts"])
        self.reasons.update(other["reasons"])
        self.examples += [Dropped(*example) for example in other["examples"]]
        self.bare_pages += map(tuple, other["bare"])

    def summarise(self, types: Counter[str]) -> IngestSummary:
        shown: Counter[str] = Counter()
        dropped = []
        for example in sorted(self.examples, key=lambda example: example.document):
            shown[example.reason] += 1
            if shown[example.reason] <= EXAMPLES_PER_REASON:
                dropped.append(example)
        documents, bare, entities, merged = (self.counts[key] for key in ("documents", "bare", "entities", "merged"))
        pages = tuple(page for _, page in sorted(self.bare_pages)[:LISTED_BARE_PAGES])
        return IngestSummary(
            documents, bare, entities, merged, _ranked(types), _ranked(self.reasons), tuple(dropped), pages
        )


def _ranked(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
