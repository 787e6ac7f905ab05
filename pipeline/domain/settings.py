"""The settings of a domain, as domain.yaml gives them."""

from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from annotations.settings import Level, MiningSettings

MIN_EXAMPLES, MAX_EXAMPLES = 100, 5_000_000


def _origin(text: str) -> str:
    """An origin as a browser sends it."""
    url = urlsplit(text.strip().lower())
    if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/") or url.query or url.username:
        raise ValueError(f"{text!r} is not an origin. Write it like https://www.example.com, with no path")
    return f"{url.scheme}://{url.netloc}".removesuffix(":80" if url.scheme == "http" else ":443")


OneOrMany = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Texts = Annotated[tuple[str, ...], OneOrMany]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Crawl(Section):
    include: Texts = ()
    exclude: Texts = ()
    max_pages: int = Field(default=10_000, ge=1)
    delay: float = Field(default=0, ge=0, le=600)  # the least time between two requests, in seconds
    timeout: float = Field(default=30, gt=0, le=600)
    keep_days: float = Field(default=14, ge=0, le=3650)  # how long a page that can't be read keeps its last copy
    min_kept: float = Field(default=0.5, ge=0, le=1)  # a rebuild with a smaller share of the last one's data is refused


class Models(Section):
    encoder: str | None = None
    embedding: str = "sentence-transformers/all-MiniLM-L6-v2"


class Settings(Section):
    sources: Texts = ()
    crawl: Crawl = Crawl()
    vocabulary: str | None = None  # another schema.org release's file
    tables: Texts = ()
    pin: Texts = ()
    drop: Texts = ()
    wording: Annotated[Level, BeforeValidator(lambda value: str(value).lower())] = Level.FULL
    mining: MiningSettings = MiningSettings()
    models: Models = Models()
    examples: int | None = Field(default=None, ge=MIN_EXAMPLES, le=MAX_EXAMPLES)
    seed: int = Field(default=0, ge=0, lt=2**32)
    evaluation: str | None = None  # a file of real questions
    origins: Annotated[tuple[Annotated[str, AfterValidator(_origin)], ...], OneOrMany] = ()
