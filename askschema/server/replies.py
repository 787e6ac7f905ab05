"""The replies of the JSON API, with each field described. They are for the OpenAPI document, and check nothing."""

from typing import Any

from pydantic import BaseModel, Field

from askschema.answers.answer import Status


class Column(BaseModel):
    key: str = Field(description="Its name in each of `rows` and `display`.")
    label: str = Field(description="A heading for it.")
    kind: str = Field(description="Its type, such as money, rating, date or text.")
    unit: str | None = Field(description="The unit of a measure's numbers.")


class Alternative(BaseModel):
    understood: str = Field(description="The reading in words.")
    program: str = Field(description="The reading in ThingTalk, for `/api/query`.")


class Answer(BaseModel):
    status: Status = Field(description="How the question fared. With `needs_location`, ask again with `near`.")
    text: str = Field(description="The answer as a sentence. It is the same on every page.")
    understood: str = Field(description="The question as it was read, in words.")
    program: str = Field(description="The question in ThingTalk. Send it as `previous` with a follow-up.")
    confidence: float = Field(description="The parser's, from 0 to 1.")
    total: int = Field(description="How many rows there are, on all pages.")
    value: float | str | None = Field(description="The result of a count, an average or the like.")
    rows: list[dict[str, Any]] = Field(description="One page of rows: `name`, `url`, and each column as data.")
    columns: list[Column] = Field(description="The properties that the rows have, `name` first.")
    display: list[dict[str, str]] = Field(description="For each row, each column as text to show.")
    offset: int = Field(description="How many rows come before this page.")
    limit: int = Field(description="How many rows a page has at most.")
    notes: list[str] = Field(description="What else a reader should know, such as a radius, or rows left out.")
    reason: str | None = Field(description="Why there is no answer.")
    suggestions: list[str] = Field(description="When unsure: questions that can be answered.")
    alternatives: list[Alternative] = Field(description="Other readings, or a wider search that finds something.")
    feed: str | None = Field(description="The address of an Atom feed of these rows, relative to the server's root.")
    related: list[dict[str, Any]] = Field(description="Near misses, shaped like `rows`. They are not in `total`.")
    related_display: list[dict[str, str]] = Field(description="The near misses, shaped like `display`.")


class Suggestion(BaseModel):
    text: str = Field(description="What to put in the box.")
    kind: str = Field(description="What it is, such as a brand; empty for words and questions.")
    program: str | None = Field(description="For a name or a value: its exact meaning, for `/api/query`.")


class Suggestions(BaseModel):
    suggestions: list[Suggestion] = Field(description="Up to eight, the best first.")


class Refinement(BaseModel):
    label: str = Field(description="The added condition, in a few words.")
    count: int = Field(description="How many rows it leaves.")
    program: str = Field(description="The program with that condition, for `/api/query`.")


class Refinements(BaseModel):
    refinements: list[Refinement] = Field(description="Up to eight. A list of under four rows has none.")


class Table(BaseModel):
    name: str = Field(description="Its schema.org class, as programs write it.")
    label: str = Field(description="What one row is called.")
    plural: str = Field(description="What several are called.")
    rows: int = Field(description="How many there are.")


class Site(BaseModel):
    name: str = Field(description="What to give as `site`.")
    build: str = Field(description="An id that changes with each build.")
    tables: list[Table] = Field(description="What can be asked about, the main table first.")
    suggestions: list[str] = Field(description="Example questions.")


class Sites(BaseModel):
    sites: list[Site] = Field(description="Those that this caller may ask.")


class Health(BaseModel):
    status: str = Field(description="Always “ok”.")
    sites: dict[str, str] = Field(description="Each site's build id.")
