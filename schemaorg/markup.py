"""A document's markup, as extraction hands it to normalising."""

from typing import Any, NamedTuple


class Head(NamedTuple):
    """What a page says of itself."""

    url: str | None = None
    base: str | None = None  # what relative URLs are resolved against
    canonical: str | None = None  # the URL that the site prefers for it
    language: str | None = None  # without its region: "en"
    alternates: tuple[tuple[str, str], ...] = ()  # each hreflang with its URL, usually the page's own too


class Markup(NamedTuple):
    blocks: list[Any]  # JSON-LD values; Microdata and RDFa are turned into the same shape
    head: Head = Head()
    is_page: bool = False

    @property
    def url(self) -> str | None:
        return self.head.url

    @property
    def base(self) -> str | None:
        return self.head.base
