"""The few things most worth doing for a build, each with its command. In their texts, backticks set code apart."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from askschema.browsing.properties import card_fields
from askschema.english import counted, listed
from askschema.question_file import DECLINE
from askschema.schema import Kind
from pipeline.report.build import Build
from pipeline.report.junk import junk_properties
from pipeline.report.owner import Owner
from schemaorg.crawl.summary import OVER_LIMIT
from schemaorg.inference.findings import shortcomings

MOST = 4
_NOTABLE = 0.1  # the share of pages or rows from which a fault is worth a line
_WELL_FILLED = 0.5
_NAMED = 4  # properties in a sentence
_UNSPOKEN = (Kind.NAME, Kind.URL, Kind.IMAGE, Kind.CODE)


@dataclass(frozen=True)
class Advice:
    title: str
    text: str
    command: str


def advice_for(build: Build, owner: Owner) -> list[Advice]:
    """Missing data comes first, since no wording makes up for it."""
    steps = (_data, _properties, _wording, _markup, _accuracy)
    return list(islice((advice for step in steps for advice in step(build, owner)), MOST))


def _data(build: Build, owner: Owner) -> Iterator[Advice]:
    crawl, ingest, again = build.crawl, build.ingest, owner.command("build", "--refresh")
    for fault in shortcomings(build.schema.tables[0]):
        yield Advice("Check what the site is taken to be about", f"{fault} {owner.how_to_make('domain.yaml')}", again)
    if crawl and (unread := crawl.skipped.get(OVER_LIMIT)):
        text = f"The crawl left {counted(unread, 'address')} unread. Raise `max_pages` under `crawl` in `domain.yaml`."
        yield Advice("Crawl the whole site", f"{text} {owner.how_to_make('domain.yaml')}", again)
    if crawl and (failed := sum(crawl.failed.values()) + crawl.kept):
        text = "Sources gives the reasons. Once the site serves them, fetch it again."
        yield Advice(f"Mend {counted(failed, 'page')} that can't be read", text, again)
    if ingest["without_markup"] > _NOTABLE * ingest["documents"]:
        text = "Visitors can't find what is on them. Sources lists them: add JSON-LD to those that matter."
        yield Advice(f"Add markup to {counted(ingest['without_markup'], 'page')}", text, again)


def _properties(build: Build, owner: Owner) -> Iterator[Advice]:
    table = build.schema.tables[0]
    data = build.profile.tables[table.name].fields
    shown = [*card_fields(table)[:1], *(field for field in table.fields if field.name == "image")]
    if gaps := [f"{1 - data[f.name].fill:.0%} have no `{f.name}`" for f in shown if data[f.name].fill < 1 - _NOTABLE]:
        text = f"Of the {table.plural}, {listed(gaps)}. Their cards lack that, and searches by it can't find them."
        yield Advice("Fill in what visitors look at first", text, owner.command("build", "--refresh"))
    if junk := junk_properties(build.schema, build.profile):
        text = f"Properties says why. To leave them out, put `drop: [{', '.join(junk)}]` in `domain.yaml`."
        title = f"Drop {counted(len(junk), 'property')} that visitors won't ask about"
        yield Advice(title, f"{text} {owner.how_to_make('domain.yaml')}", owner.command("build"))


def _wording(build: Build, owner: Owner) -> Iterator[Advice]:
    table = build.schema.tables[0]
    data, known = build.profile.tables[table.name].fields, {"lexicon", "domain"}
    said = {phrase.subject[:2] for phrase in build.phrases if phrase.origin in known}
    if not said:
        text = "This build guessed every phrase from the properties' names, which leaves many questions misread."
        yield Advice("Use the lexicon", text, owner.command("build", "--wording", "full"))
        return
    asked_about = (f for f in table.fields if f.kind not in _UNSPOKEN and data[f.name].fill >= _WELL_FILLED)
    if guessed := [field.name for field in asked_about if (table.name, field.name) not in said]:
        names = listed([f"`{name}`" for name in guessed[:_NAMED]])
        text = f"All the phrases for {names} are guesses. See what they make, and add yours to `phrases.txt`."
        command = owner.command("preview", "--property", guessed[0])
        yield Advice("Say how visitors put it", f"{text} {owner.how_to_make('phrases.txt')}", command)


def _markup(build: Build, owner: Owner) -> Iterator[Advice]:
    ingest, again = build.ingest, owner.command("build", "--refresh")
    if (unread := sum(ingest["reasons"].values())) > _NOTABLE * ingest["documents"]:
        text = f"The commonest reason is “{next(iter(ingest['reasons']))}”. Sources has examples, with their pages."
        yield Advice(f"Mend {counted(unread, 'piece')} of markup that can't be read", text, again)


def _accuracy(build: Build, owner: Owner) -> Iterator[Advice]:
    wrong = [miss for miss in build.evaluation.misses if miss.answered and not miss.expected.startswith(DECLINE)]
    if wrong and not build.evaluation.is_synthetic:
        command = owner.command("teach", wrong[0].question, "--program", wrong[0].expected)
        text = "Accuracy lists them, and this teaches the first. A taught question no longer measures accuracy."
        yield Advice(f"Teach {counted(len(wrong), 'question')} that got a wrong answer", text, command)
    text = "This prints a link to a page on which you see the questions that went wrong, and teach what they meant."
    yield Advice("See what visitors really ask", text, owner.command("serve", "--teach", "--record"))
